"""Turns a statement's MRS into a question's, after section 4.2 of Yao (2010)."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from qtreebank.mrs import editing
from qtreebank.mrs.editing import Names
from qtreebank.mrs.encodings import Encoding, encodings
from qtreebank.mrs.graph import Graph, Predication
from qtreebank.mrs.traversal import (
    chain,
    head,
    index_of,
    is_noun,
    is_operator,
    is_subordinator,
    is_tensed,
    related,
)
from qtreebank.mrs.vocabulary import noun_predicate

Nodes = Collection[Predication]

_NUMBERS = frozenset({"card", "times", "plus"})


def yes_no(statement: Graph, gone: Nodes = ()) -> Graph | None:
    """Ask whether a statement is true, without the predications that are `gone`."""
    return _as_question(editing.without(statement, gone))


def denied(statement: Graph, gone: Nodes = ()) -> Graph | None:
    """Ask what a statement denies: without its "not" or "never", or with "any" for "no"."""
    if any(node.predicate == "neg" for node in gone):
        return yes_no(statement, gone)
    negative = [n for n in statement.nodes if n.lemma in ("no", "never") and n not in gone]
    if len(negative) != 1:
        return None
    [word] = negative
    if not word.is_quantifier:
        return yes_no(statement, [*gone, word])
    return yes_no(
        editing.swapped(statement, {word: replace(word, predicate="_any_q", span=None)}), gone
    )


def wh_question(
    statement: Graph, answer: Predication, words: str, gone: Nodes
) -> tuple[Graph, str] | None:
    """Put a wh-phrase in the place of `answer`; return the graph and the name of its encoding.

    `words` are the wh-phrase's own, such as "how many". `gone` are the predications that the
    question leaves out, the answer's among them. None means that there is no such encoding.
    """
    for (place, slot), encoding in product(_slots(statement, answer, gone), encodings()):
        if slot in encoding.slots and (found := encoding.words.fullmatch(words)):
            noun = noun_predicate(found[1]) if found.groups() else ""
            graph = _PLACES[slot](statement, place, encoding, noun)
            owning = {user for user, _ in _users(statement, place)} if slot == "owner" else set()
            left = {_identity(node) for node in gone if node not in owning}
            dead = [node for node in graph.nodes if _identity(node) in left]
            question = _as_question(editing.without(graph, dead))
            asks = question and any(node.predicate.endswith("which_q") for node in question.nodes)
            return (question, encoding.name) if question and asks else None
    return None


def _identity(node: Predication) -> tuple[str, str, tuple[int, int] | None]:
    return node.predicate, node.variable, node.span


def _slots(graph: Graph, answer: Predication, gone: Nodes) -> Iterator[tuple[Predication, str]]:
    """Yield the places that a wh-phrase could take: the answer's, and those that go with it."""
    node: Predication | None = answer
    if answer.predicate == "poss":
        node = graph.argument(answer, "ARG2")
    if node and is_noun(node) and node not in gone:
        yield node, "determiner"
    for _ in graph.nodes:
        if node is None or node not in gone:
            return
        if is_noun(node):
            users = _users(graph, node)
            owns = any(user.predicate == "poss" and role == "ARG2" for user, role in users)
            yield node, "owner" if owns else "noun"
            node = users[0][0] if users else None
        elif node.predicate in _NUMBERS:
            if (counted := graph.argument(node, "ARG1")) and counted not in gone:
                yield node, "number"
            return
        else:
            yield from _event_slots(graph, node, gone)
            above = next((user for user, _ in _takers(graph, node)), None)
            node = graph.argument(node, "ARG1") if node.predicate == "of_p" else above


def _event_slots(graph: Graph, node: Predication, gone: Nodes) -> Iterator[tuple[Predication, str]]:
    modifies = node.pos in ("a", "u") and node.args.get("ARG1", "").startswith("e")
    if modifies or node.pos == "p" or node.predicate == "loc_nonsp" or is_subordinator(node):
        yield node, "adjunct"
    if node.pos in ("v", "u") and not is_operator(node) and "ARG1" in node.args:
        yield node, "action"
    for user, role in _takers(graph, node):
        if is_subordinator(user) and role == "ARG2":
            yield user, "adjunct"
        elif user not in gone and head(graph, node.label) in gone:
            yield node, "clause"


def _takers(graph: Graph, node: Predication) -> list[tuple[Predication, str]]:
    """Return what takes a node's clause as an argument."""
    return [pair for pair in graph.users(node.label) if not pair[0].is_quantifier]


def _users(graph: Graph, noun: Predication) -> list[tuple[Predication, str]]:
    """Return what takes a noun phrase from outside, with the roles."""
    inside = related(graph, [noun])
    return [(user, role) for user, role in graph.users(noun.variable) if user not in inside]


def _for_noun(graph: Graph, answer: Predication, encoding: Encoding, noun: str) -> Graph:
    asked, users = Names(graph).new("x"), _users(graph, answer)
    # The agent of a passive is asked for in the active (section 6.2).
    agents = {user.variable for user, role in users if role == "ARG1" and user.pos == "v"}
    topics = [each for each in graph.icons if each[0] not in agents or each[2] == answer.variable]
    graph = replace(graph, icons=tuple(topics))
    graph = editing.redirected(graph, answer.variable, asked, (user for user, _ in users))
    graph = encoding.added(graph, {"x": asked}, {}, noun)
    for copula in (user for user, role in users if user.predicate == "_be_v_id" and role == "ARG1"):
        number = graph.properties(copula.args.get("ARG2", "")).get("NUM", "sg")  # "What are…?"
        graph = graph if noun else editing.with_properties(graph, asked, NUM=number)
    return graph


def _for_owner(graph: Graph, answer: Predication, encoding: Encoding, noun: str) -> Graph:
    owned = (user.args["ARG1"] for user, _ in _users(graph, answer) if user.predicate == "poss")
    quantifiers = filter(None, map(graph.quantifiers.get, owned)) if not noun else ()
    implicit = {each: replace(each, predicate="def_implicit_q") for each in quantifiers}
    return _for_noun(editing.swapped(graph, implicit), answer, encoding, noun)


def _for_determiner(graph: Graph, answer: Predication, encoding: Encoding, noun: str) -> Graph:
    bound = {"y": answer.variable}
    if encoding.mentions("x"):
        bound["x"] = Names(graph).new("x")
        number = graph.properties(answer.variable).get("NUM", "sg")
        users = (user for user, _ in _users(graph, answer))
        graph = editing.redirected(graph, answer.variable, bound["x"], users)
        graph = editing.with_properties(graph, bound["x"], PERS="3", NUM=number)
    if quantifier := graph.quantifiers.get(answer.variable):
        graph = editing.swapped(graph, {quantifier: None})
    return encoding.added(graph, bound, {"y": answer.label}, noun)


def _for_number(graph: Graph, answer: Predication, encoding: Encoding, noun: str) -> Graph:
    return _for_determiner(graph, graph.heads[answer.args["ARG1"]], encoding, noun)


def _for_clause(graph: Graph, answer: Predication, encoding: Encoding, noun: str) -> Graph:
    verb, role = _takers(graph, answer)[0]
    if encoding.mentions("e"):
        return encoding.added(graph, {"e": verb.variable}, {"e": verb.label}, noun)
    asked = Names(graph).new("x")
    graph = editing.redirected(graph, verb.args[role], asked, [verb])
    return encoding.added(graph, {"x": asked}, {}, noun)


def _for_adjunct(graph: Graph, answer: Predication, encoding: Encoding, noun: str) -> Graph:
    if is_operator(answer):
        verb = chain(graph, answer)[-1]
        return encoding.added(graph, {"e": verb.variable}, {"e": verb.label}, noun)
    bound = {"s": answer.variable, "e": answer.args["ARG1"]}
    graph = editing.swapped(graph, {answer: None})
    return encoding.added(graph, bound, {"s": answer.label}, noun)


_PLACES = {
    "noun": _for_noun,
    "owner": _for_owner,
    "determiner": _for_determiner,
    "number": _for_number,
    "clause": _for_clause,
    "adjunct": _for_adjunct,
    "action": _for_adjunct,
}


def _as_question(graph: Graph | None) -> Graph | None:
    """Give the force of a question to the index, and to the finite events above and at it."""
    top = head(graph, graph.top) if graph else None
    if graph is None or top is None:
        return None
    graph = replace(graph, index=index_of(graph, top))
    for node in chain(graph, top):
        if node.variable == graph.index or is_tensed(graph, node):
            graph = editing.with_properties(graph, node.variable, SF="ques")
    return graph
