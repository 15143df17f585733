"""Utterances that are no plain clause: fragments, "term: gloss", greetings, tag questions."""

from qtreebank.mrs.realizer import adjectives, clauses, modifiers, nouns, structure
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import Phrase, comma, word
from qtreebank.mrs.realizer.spelling import spelt
from qtreebank.mrs.realizer.state import State


def fragment(state: State, node: Node, around: list[Node], main: bool) -> Phrase:
    if node.is_nominal:
        parts = [nouns.reference(state, node)]
    else:
        state.say(node)
        parts = _parts(state, node, main)
    parts = surrounded(state, node, parts, [*around, *state.unsaid(node)])
    if len(parts) == 1 and parts[0].category in ("NP", "S", "INTJ"):
        parts[0].label = parts[0].category
        return parts[0]
    is_clause = any(part.category in ("S", "SQ", "SBARQ") for part in parts)
    return Phrase("S" if is_clause else "FRAG", parts, node)


def _parts(state: State, node: Node, main: bool) -> list[Phrase]:
    plain, state.plain = state.plain, False
    phrases = []
    for other in filter(None, (state.argument(node, role) for role in node.args)):
        if other.is_nominal:
            phrases.append(nouns.reference(state, other))
        elif other.predicate == "generic_verb" and not other.modifiers and not other.args:
            state.say(other)
        elif (
            structure.is_finite(state, other)
            or other.pos in ("v", "c")
            or other.predicate == "unknown"
        ):
            phrases.append(clauses.clause(state, other, main=main))
        else:
            phrases.append(adjectives.scoped(state, other, None))
    state.plain = plain
    if node.lemma == "colon":
        return [*phrases[:1], word(":", ":", node), *phrases[1:]]
    if node.has_word:
        return [*spelt(state, node, "UH" if node.carg else "IN"), *phrases]
    return [part for phrase in phrases for part in (comma(node), phrase)][1:]


def surrounded(state: State, head: Node, parts: list[Phrase], around: list[Node]) -> list[Phrase]:
    """Put modifiers before or after something that has no verb phrase to hold them."""
    before, after = [], []
    start = next((part.start for part in parts if part.start is not None), None)
    for node in modifiers.hoisted(state, around):
        if node in state.said:
            continue
        is_operator = (
            structure.is_operator(state, node) and node in around and node not in head.modifiers
        )
        host = head if parts or node.first == head.variable or is_operator else None
        if is_operator or node.predicate == "id" or node.lemma == "colon":
            phrase = modifiers.adjunct(state, node, host)
        else:
            phrase = adjectives.scoped(state, node, host)
        if not phrase:
            continue
        seen = None
        if phrase.start is not None and start is not None:
            seen = "before" if phrase.start < start else "after"
        features = [
            *modifiers.features(state, node, phrase),
            f"{node.variable in state.links.focused}",
        ]
        if state.choose("fragment side", ("after", "before"), features, seen) == "before":
            before += [phrase, *[comma(node)] * (head.pos == "c")]
        else:
            after.append(phrase)
    return [*before, *parts, *after]
