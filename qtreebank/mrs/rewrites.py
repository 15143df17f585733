"""Turns a statement's MRS into a question's, after section 4.2 of Yao (2010)."""

from collections.abc import Collection
from dataclasses import replace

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

Nodes = Collection[Predication]

_NUMBERS = frozenset({"card", "times", "plus"})


def yes_no(statement: Graph, gone: Nodes = ()) -> Graph | None:
    """Ask whether a statement is true, without the predications that are `gone`."""
    return _as_question(editing.without(statement, gone))


def wh_question(
    statement: Graph, answer: Predication, words: str, gone: Nodes
) -> tuple[Graph, str] | None:
    """Put a wh-phrase in the place of `answer`; return the graph and the name of its encoding.

    `words` are the wh-phrase's own, such as "how many". `gone` are the predications that the
    question leaves out, the answer's among them. None means that there is no such encoding.
    """
    answer, slot = _slot(statement, answer, gone)
    for encoding in encodings():
        if slot in encoding.slots and (found := encoding.words.fullmatch(words)):
            noun = noun_predicate(found[1]) if found.groups() else ""
            graph = _PLACES[slot](statement, answer, encoding, noun)
            left = {_identity(node) for node in gone}
            dead = [node for node in graph.nodes if _identity(node) in left]
            question = _as_question(editing.without(graph, dead))
            return question and (question, encoding.name)
    return None


def noun_predicate(noun: str) -> str:
    return f"_{noun.lower()}_n_1"


def _identity(node: Predication) -> tuple[str, str, tuple[int, int] | None]:
    return node.predicate, node.variable, node.span


def _slot(graph: Graph, answer: Predication, gone: Nodes) -> tuple[Predication, str]:
    """Tell what place an answer has, and which predication holds that place."""
    if answer.predicate == "poss":
        answer = graph.argument(answer, "ARG2") or answer
    if is_noun(answer):
        owns = any(
            user.predicate == "poss" and role == "ARG2" for user, role in _users(graph, answer)
        )
        return answer, "determiner" if answer not in gone else "owner" if owns else "noun"
    if answer not in gone:
        return answer, ""
    if answer.predicate in _NUMBERS:
        counted = graph.argument(answer, "ARG1")
        return answer, "number" if counted and counted not in gone else ""
    if answer.pos == "p" or answer.predicate == "loc_nonsp" or is_subordinator(answer):
        return answer, "adjunct"
    for _ in graph.nodes:  # up through "not" and modals, to what takes the whole clause
        users = [user for user, _ in graph.users(answer.label) if not user.is_quantifier]
        if answer is not head(graph, answer.label) or not users:
            break
        if is_subordinator(users[0]):
            return users[0], "adjunct"
        if users[0] not in gone:
            return answer, "clause"
        answer = users[0]
    return answer, "adjunct" if answer.args.get("ARG1", "").startswith("e") else ""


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
    return encoding.added(graph, {"x": asked}, {}, noun)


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
    verb, role = next(pair for pair in graph.users(answer.label) if not pair[0].is_quantifier)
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
    modifiers = [user for user, _ in graph.users(answer.variable) if user.pos in ("x", "a")]
    graph = editing.swapped(graph, dict.fromkeys([answer, *modifiers]))
    return encoding.added(graph, bound, {"s": answer.label}, noun)


_PLACES = {
    "noun": _for_noun,
    "owner": _for_owner,
    "determiner": _for_determiner,
    "number": _for_number,
    "clause": _for_clause,
    "adjunct": _for_adjunct,
}


def _as_question(graph: Graph | None) -> Graph | None:
    """Give the force of a question to the index, and to the finite events above and at it."""
    top = graph and head(graph, graph.top)
    if graph is None or top is None:
        return None
    graph = replace(graph, index=index_of(graph, top))
    for node in chain(graph, top):
        if node.variable == graph.index or is_tensed(graph, node):
            graph = editing.with_properties(graph, node.variable, SF="ques")
    return graph
