"""Makes new graphs from old ones, and keeps them well-formed."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from qtreebank.mrs import traversal
from qtreebank.mrs.graph import Graph, Predication
from qtreebank.mrs.traversal import handles, head, is_conjunction, is_handle, is_noun, is_operator

UNTENSED = {"SF": "prop", "TENSE": "untensed", "MOOD": "indicative", "PROG": "-", "PERF": "-"}
SINGULAR = {"PERS": "3", "NUM": "sg"}


class Names:
    """Gives variables and handles that a graph does not have yet."""

    def __init__(self, graph: Graph, taken: Iterable[str] = ()) -> None:
        used = [
            graph.top,
            *taken,
            *graph.variables,
            *graph.qeq,
            *(node.label for node in graph.nodes),
        ]
        used += (value for node in graph.nodes for value in node.args.values())
        self._last = max(map(int, re.findall("[0-9]+", " ".join(used))), default=0)

    def new(self, sort: str) -> str:
        self._last += 1
        return f"{sort}{self._last}"


def with_properties(graph: Graph, variable: str, **values: str) -> Graph:
    changed = {**graph.properties(variable), **values}
    return replace(graph, variables={**graph.variables, variable: changed})


def swapped(graph: Graph, changes: Mapping[Predication, Predication | None]) -> Graph:
    """Replace some predications, or leave them out. Nothing is repaired."""
    nodes = (changes.get(node, node) for node in graph.nodes)
    return replace(graph, nodes=tuple(filter(None, nodes)))


def redirected(graph: Graph, old: str, new: str, users: Iterable[Predication]) -> Graph:
    """Make these predications take another variable as their argument."""

    def changed(node: Predication) -> Predication:
        args = {r: new if v == old and r != "ARG0" else v for r, v in node.args.items()}
        return replace(node, args=args)

    graph = swapped(graph, {node: changed(node) for node in users if old in node.args.values()})
    icons = tuple(
        (new if left == old else left, relation, new if right == old else right)
        for left, relation, right in graph.icons
    )
    return replace(graph, index=new if graph.index == old else graph.index, icons=icons)


def relabelled(graph: Graph, nodes: Iterable[Predication], label: str) -> Graph:
    return swapped(graph, {node: replace(node, label=label) for node in nodes})


def with_own_events(graph: Graph) -> Graph:
    """Give a variable of its own to a prefix such as "un-", which the ERG lets share its stem's."""
    names = Names(graph)
    prefixes = (node for node in graph.nodes if node.args.get("ARG1") == node.variable)
    own = {node: replace(node, args={**node.args, "ARG0": names.new("i")}) for node in prefixes}
    return swapped(graph, own)


def only(graph: Graph, kept: Collection[Predication]) -> Graph:
    """Keep these predications, and the constraints that still have both their ends."""
    nodes = tuple(node for node in graph.nodes if node in kept)
    used = {graph.top, *(value for node in nodes for value in node.args.values())}
    own = {node.variable for node in nodes}
    qeq = {hole: label for hole, label in graph.qeq.items() if hole in used}
    icons = tuple(each for each in graph.icons if each[0] in own and each[2] in used)
    return replace(graph, nodes=nodes, qeq=qeq, icons=icons)


def tidied(graph: Graph) -> Graph | None:
    """Leave out what can no longer be reached from the top; None if nothing is there."""
    top = head(graph, graph.top)
    return only(graph, traversal.related(graph, [top])) if top else None


def lifted(graph: Graph, top: Predication, kept: Collection[Predication]) -> Graph:
    """Make a graph of some predications, with `top` as its main clause under a label of its own."""
    names = Names(graph)
    hole, label = names.new("h"), names.new("h")
    nouns = [node for node in kept if is_noun(node) and node.label == top.label]
    clause = traversal.related(graph, [top], {*graph.nodes} - {*kept} | {*nouns})
    index = traversal.index_of(graph, top)
    graph = only(replace(graph, top=hole, index=index, qeq={**graph.qeq, hole: label}), kept)
    graph = relabelled(graph, (node for node in clause if node.label == top.label), label)
    return with_properties(graph, index, SF="prop")


def spliced(graph: Graph, operator: Predication) -> Graph:
    """Put an operator's first clause in its place."""
    inner = head(graph, operator.args["ARG1"])
    if inner is None:
        return swapped(graph, {operator: None})
    event = traversal.index_of(graph, inner)
    outer = graph.properties(operator.variable)
    if traversal.is_tensed(graph, operator) and not traversal.is_tensed(graph, graph.heads[event]):
        graph = with_properties(graph, event, TENSE=outer["TENSE"])
    graph = relabelled(
        swapped(graph, {operator: None}), graph.labelled(inner.label), operator.label
    )
    return redirected(graph, operator.variable, event, graph.nodes)


def without(graph: Graph, gone: Collection[Predication]) -> Graph | None:
    """Leave out predications, and all that only they needed; None if the main clause goes.

    An operator gives way to its clause, and a conjunction to the conjunct that is left. A verb,
    noun or adjective that loses an argument leaves it unexpressed.
    """
    dead = {node for node in gone if not is_conjunction(node)}  # which falls with its conjuncts
    while new := {node for node in graph.nodes if node not in dead and _falls(graph, node, dead)}:
        dead |= new
    holes = {h for node in graph.nodes for h in handles(node) if _is_empty(graph, h, dead)}
    passing = {node.variable for node in graph.nodes if _gives_way(graph, node, dead)}
    dropped = {node for node in dead if node.is_quantifier or node.variable not in passing}
    missing = holes | {node.variable for node in dropped if not node.is_quantifier}
    halved = [n.variable for n in graph.nodes if _is_halved(n, missing) and n not in dropped]
    graph = swapped(graph, dict.fromkeys(dropped))
    for variable in sorted(passing):
        graph = spliced(graph, graph.heads[variable])
    for variable in halved:
        graph = _one_conjunct(graph, graph.heads[variable], missing)
    return tidied(_unexpressed(graph, missing))


def _is_empty(graph: Graph, handle: str, dead: Collection[Predication]) -> bool:
    top = head(graph, handle)
    return top is None or traversal.chain(graph, top)[-1] in dead


def _gives_way(graph: Graph, node: Predication, dead: Collection[Predication]) -> bool:
    """Tell whether a node is an operator that goes, while its first clause stays."""
    if not is_operator(node) or _is_empty(graph, node.args["ARG1"], dead):
        return False
    return node in dead or any(_is_empty(graph, handle, dead) for handle in handles(node))


def _falls(graph: Graph, node: Predication, dead: Collection[Predication]) -> bool:
    """Tell whether a predication makes no sense without the dead ones."""
    if node.is_quantifier:
        return graph.heads.get(node.variable) in dead
    lost = [role for role in node.args if role != "ARG0" and graph.argument(node, role) in dead]
    lost = [role for role in lost if not _gives_way(graph, graph.heads[node.args[role]], dead)]
    if is_operator(node):
        return _is_empty(graph, node.args["ARG1"], dead)
    if is_conjunction(node):
        return len(lost) == sum(bool(graph.argument(node, role)) for role in ("ARG1", "ARG2"))
    if node.pos in ("v", "n", "a", "u"):
        return any(graph.heads[node.args[role]].label == node.label for role in lost)
    return bool(lost) or (is_noun(node) and any(_is_empty(graph, h, dead) for h in handles(node)))


def _is_halved(node: Predication, missing: Collection[str]) -> bool:
    return is_conjunction(node) and any(value in missing for value in node.args.values())


def _one_conjunct(graph: Graph, conjunction: Predication, missing: Collection[str]) -> Graph:
    first, second = (conjunction.args.get(role, "") for role in ("ARG1", "ARG2"))
    left = second if first in missing else first
    if is_noun(conjunction) and left in graph.heads:
        graph = relabelled(graph, graph.labelled(conjunction.label), graph.heads[left].label)
    own = (node for node in graph.nodes if node.variable == conjunction.variable)
    graph = swapped(graph, dict.fromkeys(own))
    return redirected(graph, conjunction.variable, left, graph.nodes)


def _unexpressed(graph: Graph, missing: set[str]) -> Graph:
    names = Names(graph)
    for variable in sorted(missing):
        if any(variable in node.args.values() for node in graph.nodes):
            unbound = names.new("u" if is_handle(variable) else "i")
            graph = redirected(graph, variable, unbound, graph.nodes)
    return graph
