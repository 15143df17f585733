"""Reads a graph as heads, arguments and modifiers, in an order that depends on content alone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from zlib import crc32

from qtreebank.erg.markup import without_markup
from qtreebank.mrs.graph import Graph, Predication, Properties
from qtreebank.mrs.realizer.tables import listed, mapping

_FINITE = ("pres", "past", "fut", "tensed")
_MOST_ROUNDS = 12  # of telling like predications apart by their neighbours


class Unrealizable(Exception):
    """A graph cannot be put into words; the message says why."""


class Node:
    """A predication with what hangs on it. An unknown word has its tagger's guess as `tag`."""

    def __init__(self, position: int, source: Predication, properties: Properties) -> None:
        self.position, self.properties = position, properties
        self.predicate, self.label = source.predicate, source.label
        self.carg, self.span, self.variable = source.carg, source.span, source.variable
        self.lemma, self.pos, self.sense, self.tag = source.lemma, source.pos, source.sense, ""
        self.is_quantifier = source.is_quantifier
        self.args = {
            role: source.args[role]
            for role in sorted(source.args)
            if role not in ("ARG0", "RSTR", "BODY")
        }
        if self.pos == "u":
            word, _, tag = without_markup(self.lemma).rpartition("/")
            self.lemma, self.tag, self.sense = word or tag, tag.upper() if word else "NN", ""
            guess = "v" if self.tag.startswith("V") else "a"
            self.pos = "n" if self.variable.startswith("x") else guess
        self.pos = mapping("parts of speech").get(self.predicate, self.pos)
        self.is_nominal = (
            self.variable.startswith("x") and self.pos != "x" and not self.is_quantifier
        )
        self.is_finite = properties.get("TENSE") in _FINITE
        self.start = self.span[0] if self.span else None
        self.end = self.span[1] if self.span else None
        self.first = self.args.get("ARG1", "")
        self.modifiers: list[Node] = []
        self.quantifier: Node | None = None

    @property
    def has_word(self) -> bool:
        if self.lemma:
            return self.lemma != "colon"
        if self.carg in listed("names of marks"):
            return False
        return self.carg is not None or self.predicate in listed("abstract content")

    def has(self, feature: str) -> bool:
        return self.properties.get(feature) == "+"

    def __str__(self) -> str:
        return self.predicate + (f'("{self.carg}")' if self.carg else "")


class Links:
    """Gives each predication one place: as an argument, a conjunct, or a modifier of its host."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.nodes = [
            Node(position, node, graph.properties(node.variable))
            for position, node in enumerate(graph.nodes)
        ]
        self.topics: dict[str, list[str]] = defaultdict(list)
        for left, relation, right in graph.icons:
            if relation == "topic":
                self.topics[left].append(right)
        self.focused = {right for _, relation, right in graph.icons if relation == "focus"}
        self.heads: dict[str, Node] = {}
        self.groups: dict[str, list[Node]] = defaultdict(list)
        self.scopers: dict[str, Node] = {}  # for a label, the predication that takes it
        self.conjuncts: dict[tuple[Node, str], Node] = {}
        self.tops: dict[str, Node] = {}
        self._taken: set[Node] = set()
        self._referred = {value for node in self.nodes for value in node.args.values()}
        self.compounded = {n.args.get("ARG2") for n in self.nodes if n.predicate == "compound"}
        self.nodes = self._ordered(self.nodes)
        self._index()
        self._take_arguments()
        self._attach()

    def target(self, value: str) -> Node | None:
        """Return the predication that a variable or a handle stands for."""
        return self.heads.get(value) or self.tops.get(self.graph.qeq.get(value, value))

    def argument(self, node: Node, role: str) -> Node | None:
        return self.conjuncts.get((node, role)) or self.target(node.args.get(role, ""))

    def root(self) -> Node:
        found = self.target(self.graph.top) or self.target(self.graph.index)
        if not found:
            raise Unrealizable("the MRS is ill-formed: neither TOP nor INDEX leads to a predicate")
        seen = set()
        while found not in seen and (above := self.scopers.get(found.label)):
            seen.add(found)
            found = self.tops.get(above.label, found)
        return found

    def scope(self, node: Node) -> Node | None:
        """Return ARG1 if it is a clause; of a conjunction, the one that its conjuncts share."""
        if node.pos != "c":
            return self.target(node.first) if node.first.startswith("h") else None
        first, second = (self.conjuncts.get((node, role)) for role in ("ARG1", "ARG2"))
        if not first or not second or first.pos == "c" or not (inner := self.scope(first)):
            return None
        second = self.conjuncts.get((second, "ARG1"), second)
        return inner if inner is self.target(second.first) else None

    def _ordered(self, nodes: Iterable[Node]) -> list[Node]:
        colours = self._colours
        return sorted(nodes, key=lambda node: (node.span or (-1, -1), colours[node.position]))

    @cached_property
    def _colours(self) -> list[int]:
        """A number for each node that tells it from any node with other words around it."""
        graph = self.graph
        ports: list[list[tuple[int, str]]] = []
        colours = []
        for node, source in zip(self.nodes, graph.nodes, strict=True):
            content = node.predicate, node.carg, sorted(node.properties.items())
            marks = node.variable in self.topics, node.variable in self.focused
            colours.append(crc32(repr((content, marks, node.variable == graph.index)).encode()))
            ends = [(crc32(r.encode()), graph.qeq.get(v, v)) for r, v in source.args.items()]
            ports.append([(0, node.label), *ends])
        distinct = len(set(colours))
        for _ in range(_MOST_ROUNDS):
            if distinct == len(colours):
                break
            around: dict[str, int] = defaultdict(int)
            for colour, ends in zip(colours, ports, strict=True):
                for role, value in ends:
                    around[value] += hash((role, colour)) ** 2
            colours = [
                hash((colour, sum(hash((role, around[value])) ** 2 for role, value in ends)))
                for colour, ends in zip(colours, ports, strict=True)
            ]
            before, distinct = distinct, len(set(colours))
            if distinct == before:
                break
        return colours

    def _index(self) -> None:
        for node in self.nodes:
            self.groups[node.label].append(node)
            if node.is_quantifier:
                continue
            if node.variable and node.variable != node.first:
                self.heads.setdefault(node.variable, node)
            for value in node.args.values():
                if value.startswith("h"):
                    self.scopers.setdefault(self.graph.qeq.get(value, value), node)
        for node in self.nodes:
            is_colon = node.lemma == "colon" and len(node.args) == 1 and not node.is_finite
            if (node.lemma.endswith("-") or is_colon) and (stem := self.heads.get(node.first)):
                self.heads[node.variable] = stem  # what is said of "re-" is said of its verb
                if topics := self.topics.get(node.variable):
                    self.topics[stem.variable] = topics
            if node.is_quantifier and (noun := self.heads.get(node.variable)):
                noun.quantifier = noun.quantifier or node

    def _take_arguments(self) -> None:
        """Set aside the events that are conjuncts or complements: they modify nothing."""
        for node in self.nodes:
            takes_all = node.pos == "c" or node.is_nominal or node.predicate in listed("sequences")
            for role, value in node.args.items():
                other = self.heads.get(value)
                if not other or other.is_nominal or node.predicate in listed("hosted by ARG2"):
                    continue
                if node.pos == "c":
                    other = self.conjuncts[node, role] = self._scoping(other, node)
                if takes_all or role != "ARG1":
                    self._taken.add(other)

    def _scoping(self, event: Node, conjunction: Node) -> Node:
        """Climb from a conjunct's event to the negation or modal that stands for it."""
        node, seen = event, {event}
        while node.label != conjunction.label:
            above = self.scopers.get(node.label)
            if not above or above in seen or above is conjunction:
                return event
            seen.add(node := above)
        return node

    def _host(self, node: Node) -> Node | None:
        """Return what a node says that it modifies; a conjunction, what its conjuncts do."""
        if node.predicate in listed("hosted by ARG2"):
            return self.heads.get(node.args.get("ARG2", ""))
        if node.variable and self.heads.get(node.variable) is not node:
            return self.heads.get(node.variable)
        speaker = node
        if node.pos == "c":
            sides = (self.conjuncts.get((node, role)) for role in ("ARG1", "ARG2"))
            speaker = next((side for side in sides if side and side.pos != "c"), node)
        host = self.heads.get(speaker.first)
        if not host or speaker.pos == "c" or speaker.predicate in listed("sequences"):
            return None
        if not host.is_nominal or node.predicate in listed("hosted by ARG1"):
            return host
        is_loose = node.is_nominal or node.pos == "x"
        return host if host.label == speaker.label or is_loose else None

    def _is_free(self, node: Node) -> bool:
        if node.is_nominal:  # as in "nuclear and particle physics"
            return (node, "ARG1") in self.conjuncts and node.variable not in self._referred
        return not node.is_quantifier and node not in self._taken

    def _rank(self, node: Node) -> tuple[bool, ...]:
        scopal = any(value.startswith("h") for value in node.args.values())
        weak = node.predicate in listed("never heads")
        is_index = node.variable == self.graph.index
        fragment = node.predicate == "unknown"
        return not weak, fragment, is_index, node.is_finite, node.pos in "vc", scopal

    def _attach(self) -> None:
        top = self.graph.qeq.get(self.graph.top, self.graph.top)
        for label, group in self.groups.items():
            hosts = {node: self._host(node) for node in group if self._is_free(node)}
            roots = [node for node, host in hosts.items() if not host]
            nouns = [node for node in group if node.is_nominal and node not in hosts]
            bound = [self.heads.get(node.variable) for node in group if node.is_quantifier]
            nouns += filter(None, bound)
            is_wanted = label in self.scopers or label == top
            if is_wanted and not roots:
                roots = [node for node, host in hosts.items() if host and host.label != label]
            head = nouns[0] if nouns else max(roots, key=self._rank, default=None)
            if head and not nouns and not is_wanted:
                head = self._stray_host(head) or head
            if head := head or next((node for node in group if node in self._taken), None):
                self.tops[label] = head
            for node, host in hosts.items():
                if node is not head and (host := host or head):
                    host.modifiers.append(node)
        for node in self.nodes:
            if len(node.modifiers) > 1:
                node.modifiers = self._ordered(node.modifiers)

    def _stray_host(self, node: Node) -> Node | None:
        """Find a place for a predication whose label nothing leads to."""
        if node.variable == self.graph.index:
            return None
        taken = [other for other in self.groups[node.label] if other in self._taken]
        if taken and node.pos != "c":
            return taken[0]
        for _ in range(_MOST_ROUNDS):  # "not only" may scope over a noun
            group = self.groups.get(self.graph.qeq.get(node.first, node.first))
            if not group:
                break
            if nouns := [other for other in group if other.is_nominal]:
                return nouns[0]
            node = group[0]
        return next(filter(None, map(self.heads.get, node.args.values())), None)
