"""Finds the head of a clause, and all that belongs to a predication."""

from collections.abc import Collection, Iterable

from qtreebank.mrs.graph import Graph, Predication

# They share a label with a clause, but relate two other things.
_FLOATING = frozenset({"appos", "parenthetical", "relative_mod", "id"})


def is_handle(variable: str) -> bool:
    return variable.startswith("h")


def handles(node: Predication) -> list[str]:
    """Return a node's scopal arguments, in the order of their roles."""
    roles = () if node.is_quantifier else sorted(node.args)
    return [node.args[role] for role in roles if is_handle(node.args[role])]


def is_conjunction(node: Predication) -> bool:
    return node.pos == "c" or node.predicate == "implicit_conj"


def is_noun(node: Predication) -> bool:
    return node.variable.startswith("x") and not node.is_quantifier


def is_operator(node: Predication) -> bool:
    """Tell whether a node only takes clauses, as "not", "also", "if" and modals do."""
    return is_handle(node.args.get("ARG1", "")) and not is_noun(node)


def is_subordinator(node: Predication) -> bool:
    return is_operator(node) and node.pos != "v" and len(handles(node)) == 2


def is_tensed(graph: Graph, node: Predication) -> bool:
    return graph.properties(node.variable).get("TENSE", "untensed") not in ("untensed", "tense")


def conjuncts(graph: Graph, conjunction: Predication) -> list[Predication]:
    """Return the top of each conjunct: an operator may stand over the event that is named."""
    tops = []
    for role in ("ARG1", "ARG2"):
        node = graph.argument(conjunction, role)
        for _ in graph.nodes:
            if node is None or is_noun(node) or node.label == conjunction.label:
                break
            above = [user for user, _ in graph.users(node.label) if not user.is_quantifier]
            if not above:
                break
            node = above[0]
        if node:
            tops.append(node)
    return tops


def head(graph: Graph, handle: str) -> Predication | None:
    """Return the predication under a handle that the others there depend on."""
    group = [node for node in graph.labelled(handle) if node.predicate not in _FLOATING]
    own = {node.variable for node in group}
    sinks = [
        node
        for node in group
        if not is_conjunction(node)
        and own.isdisjoint(value for role, value in node.args.items() if role != "ARG0")
    ]
    found = min(sinks or group, default=None, key=lambda node: _precedence(graph, node))
    above = {
        part: node for node in group if is_conjunction(node) for part in conjuncts(graph, node)
    }
    while found in above:
        found = above.pop(found)
    return found


def _precedence(graph: Graph, node: Predication) -> tuple[bool, bool, bool, str]:
    """Put nouns first, then finite predicates, and last what modifies an event elsewhere."""
    modifies = node.args.get("ARG1", "").startswith("e")
    return not is_noun(node), not is_tensed(graph, node), modifies, node.predicate


def chain(graph: Graph, top: Predication) -> list[Predication]:
    """Return the operators from the top of a clause down, and last its main predicate.

    A finite adjective is one, even if a clause is its subject: "it is hard to row".
    """
    nodes = [top]
    while is_operator(nodes[-1]) and not (nodes[-1].pos == "a" and is_tensed(graph, nodes[-1])):
        below = head(graph, nodes[-1].args["ARG1"])
        if below is None or below in nodes:
            break
        nodes.append(below)
    return nodes


def index_of(graph: Graph, top: Predication) -> str:
    """Return the event that bears a clause's force: that of its first verb or subordinator."""
    nodes = chain(graph, top)
    bearers = (node for node in nodes if node.pos == "v" or is_subordinator(node))
    return next(bearers, nodes[-1]).variable


def related(
    graph: Graph, starts: Iterable[Predication], excluded: Collection[Predication] = ()
) -> set[Predication]:
    """Return these predications with their dependants and modifiers.

    This is Algorithm 4.1 of Yao (2010). The walk follows every argument, but goes against an
    argument only to a modifier, and so not from a subject to its other verbs.
    """
    found = set(starts)
    waiting = list(found)
    while waiting:
        for other in _neighbours(graph, waiting.pop()):
            if other and other not in found and other not in excluded:
                found.add(other)
                waiting.append(other)
    return found


def _neighbours(graph: Graph, node: Predication) -> Iterable[Predication | None]:
    if node.is_quantifier:
        yield from (other for other in graph.labelled(node.label))
        return
    for role, value in node.args.items():
        if role != "ARG0":
            yield head(graph, value) if is_handle(value) else graph.heads.get(value)
    if is_conjunction(node):
        yield from conjuncts(graph, node)
    yield graph.quantifiers.get(node.variable)
    if is_noun(node):
        yield from graph.labelled(node.label)
    for user, role in graph.users(node.variable):
        if not is_noun(node) or (user.predicate in _FLOATING and role == "ARG1"):
            yield user
