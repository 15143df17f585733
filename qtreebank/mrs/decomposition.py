"""Takes the statements out of a complex MRS, after section 4.3 of Yao (2010).

Unlike there, only what the sentence asserts is taken.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from qtreebank.mrs import editing, nominals
from qtreebank.mrs.graph import Graph, Predication
from qtreebank.mrs.traversal import (
    chain,
    conjuncts,
    handles,
    head,
    index_of,
    is_conjunction,
    is_noun,
    is_subordinator,
    is_tensed,
    related,
)
from qtreebank.mrs.vocabulary import is_among, withholds

MOST_STATEMENTS = 200  # of one sentence; a real one has under 30


@dataclass(frozen=True)
class Statement:
    """A simple MRS, and the decomposers that led to it."""

    graph: Graph
    steps: tuple[str, ...] = ()


def statements(graph: Graph, text: str = "") -> list[Statement]:
    """Return what an MRS asserts. The `text`, if there is one, shows where commas stood."""
    graph = _with_tensed_verb(editing.with_own_events(graph))
    top = head(graph, graph.top)
    force = graph.properties(graph.index).get("SF", "prop")
    if top is None or force == "ques":
        return []
    whole = editing.lifted(graph, top, related(graph, [top]))
    whole = replace(whole, variables=graph.variables, icons=_without_fronting(whole))
    found = list(_clauses([Statement(whole)]))
    inner = (Statement(*pair) for pair in nominals.inner(whole, [s.graph for s in found], text))
    found += _clauses(list(inner))
    return [
        Statement(version, statement.steps + steps)
        for statement in found
        for version, steps in nominals.without_apposition(statement.graph, text)
    ][:MOST_STATEMENTS]


def _with_tensed_verb(graph: Graph) -> Graph:
    """Hand the tense down to the verb, where "in order to" has it: "Ada has come to help"."""
    top = head(graph, graph.top)
    nodes = chain(graph, top) if top else []
    tensed = [node for node in nodes if is_tensed(graph, node)]
    if not tensed or not all(map(is_subordinator, tensed)) or nodes[-1].pos != "v":
        return graph
    tense = graph.properties(tensed[-1].variable)["TENSE"]
    return editing.with_properties(graph, nodes[-1].variable, TENSE=tense)


def _without_fronting(graph: Graph) -> tuple[tuple[str, str, str], ...]:
    return tuple(each for each in graph.icons if each[1] != "focus")


def _clauses(waiting: list[Statement]) -> Iterator[Statement]:
    waiting.reverse()
    for _ in range(MOST_STATEMENTS):
        if not waiting:
            return
        statement = waiting.pop()
        graph = statement.graph
        if (top := head(graph, graph.top)) is None:
            continue
        nodes = chain(graph, top)
        parts, stays = _parts(graph, nodes)
        if stays and _is_statement(graph, nodes):
            yield statement
        steps = statement.steps
        waiting += [
            Statement(part, steps + (step,) * (step not in steps))
            for part, step in reversed(parts)
            if part
        ]


def _is_statement(graph: Graph, nodes: list[Predication]) -> bool:
    """Tell a finite clause from an order, a question or a fragment."""
    finite = [node for node in nodes if is_tensed(graph, node) and not is_subordinator(node)]
    forces = {graph.properties(node.variable).get("SF") for node in finite}
    return bool(finite) and forces.isdisjoint({"comm", "ques"}) and nodes[-1].lemma != "colon"


def _parts(graph: Graph, nodes: list[Predication]) -> tuple[list[tuple[Graph | None, str]], bool]:
    """Split a clause at its first joint. Also tell whether it is still a statement itself."""
    parts: list[tuple[Graph | None, str]] = []
    real = True  # no operator so far withholds what is under it
    for at, node in enumerate(nodes):
        if is_among(node, "balanced") and is_subordinator(node) and _are_open(nodes[:at]):
            second = _alone(graph, handles(node)[1]) if real else None
            return [(_first_clause(graph, node), "subordinate"), (second, "subordinate")], False
        if is_conjunction(node) and _asserts_each(graph, node) and _are_open(nodes[:at]):
            return [(part, "coordination") for part in _each_conjunct(graph, node)], False
        if real and is_subordinator(node):
            parts += _subordinate(graph, node, nodes[at + 1 :])
        elif real and node.pos == "v" and is_among(node, "factive") and handles(node):
            parts.append((_alone(graph, handles(node)[0]), "complement"))
        real = real and not withholds(node)
    return parts, True


def _are_open(operators: list[Predication]) -> bool:
    """Tell whether these operators hold of each conjunct: "can" and "if" do, "not" does not."""
    return not any(node.predicate == "neg" or is_among(node, "negating") for node in operators)


def _asserts_each(graph: Graph, conjunction: Predication) -> bool:
    for _ in graph.nodes:
        last = graph.argument(conjunction, "ARG2")
        if conjunction.lemma or not (last and is_conjunction(last)):
            break
        conjunction = last
    asserting = not conjunction.lemma or is_among(conjunction, "asserting conjunctions")
    return asserting and not is_noun(conjunction)


def _each_conjunct(graph: Graph, conjunction: Predication) -> Iterator[Graph | None]:
    """Yield the clause with each conjunct in the place of the whole. Only the first is modified."""
    parts = conjuncts(graph, conjunction)
    for part, role in zip(parts, ("ARG1", "ARG2")[-len(parts) :], strict=False):
        others = [other for other in parts if other is not part]
        users = [user for user, _ in graph.users(conjunction.variable)]
        event = conjunction.args[role] if len(parts) == 2 else part.variable
        loose = [] if part is parts[0] else [user for user in users if _is_fronted(user, parts[0])]
        kept = related(graph, [part], {conjunction, *others})
        theirs = related(graph, others, {conjunction, part}) - kept
        dropped = [node for node in theirs if node.label == conjunction.label]
        one = editing.swapped(graph, dict.fromkeys([conjunction, *loose, *dropped]))
        one = editing.redirected(one, conjunction.variable, event, one.nodes)
        if is_tensed(graph, conjunction) and not is_tensed(graph, graph.heads[event]):
            tense = graph.properties(conjunction.variable)["TENSE"]
            one = editing.with_properties(one, event, TENSE=tense)
        yield _rooted(editing.tidied(one))


def _is_fronted(modifier: Predication, first: Predication) -> bool:
    return bool(modifier.span and first.span and modifier.span < first.span)


def _rooted(graph: Graph | None) -> Graph | None:
    top = head(graph, graph.top) if graph else None
    return replace(graph, index=index_of(graph, top)) if graph and top else None


def _first_clause(graph: Graph, subordinator: Predication) -> Graph | None:
    return _rooted(editing.tidied(editing.spliced(graph, subordinator)))


def _alone(graph: Graph, handle: str) -> Graph | None:
    top = head(graph, handle)
    if top is None or graph.properties(chain(graph, top)[-1].variable).get("SF") == "ques":
        return None
    return editing.lifted(graph, top, related(graph, [top]))


def _subordinate(
    graph: Graph, subordinator: Predication, main: list[Predication]
) -> list[tuple[Graph | None, str]]:
    """Return the second clause if it is asserted. The first keeps it, as its reason or its time."""
    second = _alone(graph, handles(subordinator)[1])
    if second is None:
        return []
    if is_among(subordinator, "causal"):
        return [(second, "why")]
    past = second.properties(second.index).get("TENSE") == "past"
    if is_among(subordinator, "temporal") and past and not any(map(withholds, main[:-1])):
        return [(second, "subordinate")]
    return []
