"""Turns a DMRS into an MRS, mending what DMRS or PyDelphin's conversion loses."""

from collections.abc import Iterator

from delphin import mrs as pydelphin
from delphin import variable
from delphin.dmrs import DMRS, Link, Node

from qtreebank.errors import InputError

_POSTS = ("EQ", "NEQ", "H", "HEQ")


def to_mrs(dmrs: DMRS) -> pydelphin.MRS:
    """Unexpressed arguments stay absent, but for the agent of an evident passive."""
    _check(dmrs)
    mrs = pydelphin.from_dmrs(_completed(dmrs))
    eps = {node.id: ep for node, ep in zip(dmrs.nodes, mrs.rels, strict=True)}
    if dmrs.top is not None:
        # PyDelphin takes the first node that equals the top, as in "I know that you know".
        others = [hcons for hcons in mrs.hcons if hcons.hi != mrs.top]
        mrs.hcons = [pydelphin.HCons.qeq(mrs.top, eps[dmrs.top].label), *others]
        mrs.index = mrs.index or _index(mrs, eps[dmrs.top])
    _rebind(mrs)
    unused = max(map(variable.id, mrs.variables), default=0) + 1
    for number, verb in enumerate(list(_passives(mrs)), unused):
        verb.args.setdefault("ARG1", f"i{number}")
        mrs.icons.append(pydelphin.ICons(verb.iv, "topic", verb.args["ARG2"]))
    return mrs


def _check(dmrs: DMRS) -> None:
    ids = {node.id for node in dmrs.nodes}
    if len(ids) < len(dmrs.nodes):
        raise InputError("this DMRS is malformed: two nodes have the same id")
    ends = (end for link in dmrs.links for end in (link.start, link.end))
    for id in (dmrs.top, dmrs.index, *ends):
        if id is not None and id not in ids:
            raise InputError(f"this DMRS is malformed: it has no node {id}")
    for link in dmrs.links:
        if link.post not in _POSTS:
            reason = f"a link ends in '{link.post}', not in one of {', '.join(_POSTS)}"
            raise InputError(f"this DMRS is malformed: {reason}")


def _completed(dmrs: DMRS) -> DMRS:
    """Give every node a type, or PyDelphin drops the links to it; and every link a role."""
    bound = {link.end for link in dmrs.links if link.role == "RSTR"}

    def typed(node: Node) -> Node:
        type = node.type or ("x" if node.id in bound else "u")
        return Node(node.id, node.predicate, type, node.properties, node.carg, node.lnk)

    nodes = list(map(typed, dmrs.nodes))
    links = [Link(each.start, each.end, _role(each), each.post) for each in dmrs.links]
    return DMRS(dmrs.top, dmrs.index, nodes, links, dmrs.lnk, dmrs.surface)


def _role(link: Link) -> str:
    """Older DMRSs leave MOD/EQ without a name."""
    return "MOD" if link.post == "EQ" and link.role in (None, "", "NIL") else link.role


def _below(mrs: pydelphin.MRS, handle: str | None) -> list[pydelphin.EP]:
    label = next((hcons.lo for hcons in mrs.hcons if hcons.hi == handle), handle)
    return [ep for ep in mrs.rels if ep.label == label]


def _is_tensed(mrs: pydelphin.MRS, ep: pydelphin.EP) -> bool:
    return mrs.variables[ep.iv].get("TENSE", "untensed") != "untensed"


def _index(mrs: pydelphin.MRS, top: pydelphin.EP) -> str:
    """Older DMRSs have no index: take the highest conjunction, subordinator or tensed event."""
    ep = top
    for _ in mrs.rels:
        joining = [
            each for each in _below(mrs, ep.label) if each.predicate.endswith(("_c", "_conj"))
        ]
        joined = {value for each in joining for role, value in each.args.items() if role != "ARG0"}
        ep = next((each for each in joining if each.iv not in joined), ep)
        if _is_tensed(mrs, ep) or _below(mrs, ep.args.get("ARG2")):
            return ep.iv
        lower = _below(mrs, ep.args.get("ARG1"))
        if not lower:
            break
        ep = next((each for each in lower if _is_tensed(mrs, each)), lower[0])
    return top.iv


def _rebind(mrs: pydelphin.MRS) -> None:
    """Have each quantifier bind an instance: its link may end at a part, such as a quoted word."""
    for quantifier in mrs.rels:
        if quantifier.is_quantifier() and variable.type(quantifier.iv) != "x":
            instances = (ep.iv for ep in _below(mrs, quantifier.args["RSTR"]) if ep.type == "x")
            quantifier.args["ARG0"] = next(instances, quantifier.iv)


def _passives(mrs: pydelphin.MRS) -> Iterator[pydelphin.EP]:
    """Yield the participles, and the verbs without a subject that are no infinitives or gerunds."""
    nouns = {ep.iv: ep for ep in mrs.rels if ep.type == "x"}
    modalised = {ep.iv for modal in mrs.rels for ep in _modalised(mrs, modal)}
    has_aspect = any("PROG" in properties for properties in mrs.variables.values())
    for ep in mrs.rels:
        if "_v_" not in ep.predicate or ep.args.get("ARG2") not in nouns:
            continue
        modifies = nouns[ep.args["ARG2"]].label == ep.label
        evident = modifies or _is_tensed(mrs, ep) or ep.iv in modalised
        properties = mrs.variables[ep.iv]
        # The ERG leaves the aspect of a passive participle open.
        open_aspect = has_aspect and properties.get("PROG", "bool") == "bool"
        participle = open_aspect and properties.get("TENSE") == "untensed"
        if participle or (evident and "ARG1" not in ep.args):
            yield ep


def _modalised(mrs: pydelphin.MRS, modal: pydelphin.EP) -> Iterator[pydelphin.EP]:
    """Yield what stands under a modal, through negation, adverbs and subordinators."""
    level = [modal] if "_v_modal" in modal.predicate or "_v_qmodal" in modal.predicate else []
    for _ in mrs.rels:
        labels = {ep.args.get("ARG1") for ep in level}
        level = [ep for label in labels for ep in _below(mrs, label)]
        if not level:
            return
        yield from level
