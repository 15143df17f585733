"""An MRS as a graph: its predications, indexed by the variables and labels that link them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from delphin import mrs as pydelphin
from delphin.lnk import Lnk

Properties = Mapping[str, str]


@dataclass(frozen=True, eq=False, slots=True)
class Predication:
    """One node. `args` hold variables, `ARG0` among them; the constant is apart, as `carg`.

    >>> node = Predication("_look_v_up", "h1", {"ARG0": "e2"})
    >>> node.lemma, node.pos, node.sense, node.variable
    ('look', 'v', 'up', 'e2')
    """

    predicate: str
    label: str
    args: Mapping[str, str]
    carg: str | None = None
    span: tuple[int, int] | None = None  # characters of the source text

    @property
    def variable(self) -> str:
        return self.args.get("ARG0", "")

    @property
    def is_quantifier(self) -> bool:
        return "RSTR" in self.args

    @property
    def lemma(self) -> str:
        """The word of a surface predicate; "" for an abstract one, as are `pos` and `sense`."""
        return _parts(self.predicate)[0]

    @property
    def pos(self) -> str:
        return _parts(self.predicate)[1]

    @property
    def sense(self) -> str:
        return _parts(self.predicate)[2]


@cache
def _parts(predicate: str) -> tuple[str, str, str]:
    if not predicate.startswith("_"):
        return "", "", ""
    if predicate.endswith("_u_unknown"):
        return predicate[1 : -len("_u_unknown")], "u", "unknown"
    lemma, pos, sense = [*predicate[1:].split("_", 2), "", ""][:3]
    return lemma, pos, sense


@dataclass(frozen=True, eq=False)
class Graph:
    """Nothing in it is changed once made: `dataclasses.replace` gives a new graph."""

    top: str
    index: str
    nodes: tuple[Predication, ...]
    qeq: Mapping[str, str]  # from a hole to a label
    variables: Mapping[str, Properties] = field(default_factory=dict)
    icons: tuple[tuple[str, str, str], ...] = ()  # such as ("e2", "topic", "x3")

    @classmethod
    def of(cls, mrs: pydelphin.MRS) -> "Graph":
        def node(ep: pydelphin.EP) -> Predication:
            args = {role: value for role, value in ep.args.items() if role != "CARG"}
            span = (ep.cfrom, ep.cto) if 0 <= ep.cfrom < ep.cto else None
            return Predication(ep.predicate, ep.label, args, ep.carg, span)

        qeq = {hcons.hi: hcons.lo for hcons in mrs.hcons}
        icons = tuple((each.left, each.relation, each.right) for each in mrs.icons)
        nodes = tuple(map(node, mrs.rels))
        return cls(mrs.top or "", mrs.index or "", nodes, qeq, mrs.variables, icons)

    def to_mrs(self) -> pydelphin.MRS:
        def ep(node: Predication) -> pydelphin.EP:
            args = {**node.args, **({} if node.carg is None else {"CARG": node.carg})}
            lnk = Lnk.charspan(*node.span) if node.span else None
            return pydelphin.EP(node.predicate, node.label, args, lnk)

        used = {self.index, *(value for node in self.nodes for value in node.args.values())}
        return pydelphin.MRS(
            self.top or None,
            self.index or None,
            list(map(ep, self.nodes)),
            [pydelphin.HCons.qeq(*pair) for pair in self.qeq.items()],
            [pydelphin.ICons(*each) for each in self.icons],
            {name: dict(values) for name, values in self.variables.items() if name in used},
        )

    @cached_property
    def heads(self) -> dict[str, Predication]:
        """For each variable, the predication that introduces it."""
        return {node.variable: node for node in self.nodes if not node.is_quantifier}

    @cached_property
    def quantifiers(self) -> dict[str, Predication]:
        return {node.variable: node for node in self.nodes if node.is_quantifier}

    @cached_property
    def _labelled(self) -> dict[str, list[Predication]]:
        groups = defaultdict(list)
        for node in self.nodes:
            groups[node.label].append(node)
        return groups

    @cached_property
    def _users(self) -> dict[str, list[tuple[Predication, str]]]:
        users = defaultdict(list)
        for node in self.nodes:
            for role, value in node.args.items():
                if role != "ARG0":
                    users[self.qeq.get(value, value)].append((node, role))
        return users

    def labelled(self, handle: str) -> Iterable[Predication]:
        """Return the predications with this label, or with the label that this hole is tied to."""
        return self._labelled.get(self.qeq.get(handle, handle), ())

    def users(self, variable: str) -> Iterable[tuple[Predication, str]]:
        """Return the predications that take a variable or a label as an argument, with its role."""
        return self._users.get(variable, ())

    def argument(self, node: Predication, role: str) -> Predication | None:
        """Return the predication that introduces a node's non-scopal argument, if there is one."""
        return self.heads.get(node.args.get(role, ""))

    def properties(self, variable: str) -> Properties:
        return self.variables.get(variable, {})
