"""Determiners, possessors and pronouns."""

from qtreebank.mrs.realizer import nouns
from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.mrs.realizer.phrases import Phrase, asking, word, words
from qtreebank.mrs.realizer.spelling import name_of, tag_words
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping

SUBJECT, OBJECT, POSSESSIVE, INDEPENDENT, REFLEXIVE = range(5)
_WHAT = {"what": 0.7, "which": 0.3}


def pronoun(state: State, noun: Node, case: int) -> str:
    person, number = noun.properties.get("PERS", "3"), noun.properties.get("NUM", "")
    gender = noun.properties.get("GEND", "") if number == "sg" else ""
    forms = mapping("personal pronouns")
    keys = f"{person}{number}{gender}", f"{person}{number}", person, "3sg"
    found = next(forms[key] for key in keys if key in forms).split()
    return found[REFLEXIVE if noun.properties.get("PT") == "refl" else case]


def determiner(state: State, noun: Node, head: list[Phrase]) -> list[Phrase]:
    """Realize a noun's quantifier and its possessor."""
    found = _quantifier(state, noun, bool(head))
    for node in noun.modifiers:
        owner = state.argument(node, "ARG2") if node.predicate == "poss" else None
        if owner and not found and not node.is_finite and node not in state.said:
            state.say(node)
            found = possessor(state, node, owner, alone=not head and len(noun.modifiers) == 1)
    return found


def _quantifier(state: State, noun: Node, has_head: bool) -> list[Phrase]:
    node = noun.quantifier
    if not node or node.predicate in listed("silent") or node in state.said:
        return []
    state.say(node)
    if node.predicate in listed("of two"):
        pair = [each for each in noun.modifiers if (each.predicate, each.carg) == ("card", "2")]
        state.said.update(pair)
        state.merged.update(pair)
    if node.predicate in listed("which"):
        seen = state.source.spelling(node).lower()
        text = seen if seen in _WHAT else state.chooser.weigh(_WHAT) if has_head else "which"
        return [asking(word("WDT", text, node))]
    if entry := mapping("determiners").get(node.predicate):
        return words(entry, node)
    if not name_of(node):
        raise Unrealizable(f"the quantifier {node} has no known wording with {noun}")
    return tag_words(name_of(node), "DT", node)


def possessor(state: State, node: Node, owner: Node, alone: bool) -> list[Phrase]:
    if owner.predicate == "pron" and owner not in state.said and not owner.modifiers:
        state.say(owner)
        text = pronoun(state, owner, INDEPENDENT if alone else POSSESSIVE)
        return [word("PRP" if alone else "PRP$", text, owner, placed=True)]
    phrase = nouns.reference(state, owner)
    if phrase.size == 1 and phrase.is_asking:
        phrase.asks[0].label, phrase.asks[0].word = "WP$", "whose"
        return [phrase.asks[0]]
    if not phrase.size:
        return [word("PRP$", pronoun(state, owner, POSSESSIVE), node)]
    *_, last = phrase.leaves()
    ending = word(
        "POS", "'" if last.label in ("NNS", "NNPS") and last.word[-1] == "s" else "'s", node
    )
    inner = phrase.children if phrase.category == "NP" else [phrase]
    return [Phrase("NP", [*inner, ending], owner)]
