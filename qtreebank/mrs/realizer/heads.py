"""The head of a noun phrase: a noun, a name, a pro-form, a gerund or a quotation."""

from qtreebank.mrs.realizer import (
    clauses,
    complements,
    coordination,
    determiners,
    modifiers,
    nouns,
    numbers,
    structure,
)
from qtreebank.mrs.realizer.choices import Item
from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.mrs.realizer.phrases import Phrase, asking, empty, word, words
from qtreebank.mrs.realizer.spelling import name_of, noun_words, spelt, verb_words
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping
from qtreebank.trees.labels import EMPTY

Head = tuple[list[Phrase], list[Item]]  # the words of the head, and its complements


def head(state: State, noun: Node) -> Head:
    if noun.pos == "c":
        return coordination.of_nouns(state, noun), []
    if noun.predicate == "pron":
        if noun.properties.get("PT") == "zero":
            return [], []
        text = determiners.pronoun(state, noun, determiners.OBJECT)
        return [word("PRP", text, noun, placed=True)], []
    if noun.predicate in listed("sequences"):
        return quotation(state, noun), []
    if noun.predicate == "nominalization":
        return _verbal_noun(state, noun)
    if found := numbers.head(state, noun):
        return found, nouns.arguments(state, noun)
    quantifier = noun.quantifier.predicate if noun.quantifier else ""
    forms = mapping("pro-forms")
    if entry := forms.get(f"{quantifier}/{noun.predicate}"):
        state.said.update([noun.quantifier] if noun.quantifier else [])
        state.merged.add(noun.quantifier)
        found = words(entry, noun)
        seen = state.source.spelling(noun).lower()
        if len(found) == 1 and seen == found[0].word.replace("one", "body"):
            found[0].word = seen
        found = [asking(each) if each.label.startswith("W") else each for each in found]
        return found, nouns.arguments(state, noun)
    if entry := forms.get(noun.predicate):
        return words(entry, noun), nouns.arguments(state, noun)
    if noun.predicate in listed("wordless nouns"):
        return [], nouns.arguments(state, noun)
    if not name_of(noun):
        raise Unrealizable(f"the abstract predicate {noun} has no known wording")
    return noun_words(state, noun), nouns.arguments(state, noun)


def finished(noun: Node, base: list[Phrase]) -> list[Phrase]:
    """Mend the words of a base noun phrase that depend on each other."""
    if noun.predicate in listed("adverbial nouns") and len(base) == 1:
        if base[0].category == "ADJP":
            return base[0].children  # "how long"
        if base[0].word.lower() in listed("nominal adverbs"):
            base[0].label = "NN"
        elif base[0].label == "JJ":
            base[0].label = "RB"
    elif noun.predicate == "generic_entity" and len(base) == 1 and base[0].category == "ADJP":
        return base[0].children  # "how much", "very few"
    if noun.predicate not in mapping("signs") or not base or base[-1].children:
        return base
    sign = mapping("signs")[noun.predicate]
    has_digits = len(base) > 1 and base[-2].label in ("CD", "QP") and base[-2].text()[0].isdigit()
    if has_digits and sign == "$":
        return [*base[:-2], word("$", sign, noun), base[-2], word(EMPTY, "*U*")]
    if base[-1].word == sign and not has_digits:
        base[-1].word = noun.lemma + "s" * (sign == "$" and base[-1].label == "NNS")
    return base


def last_resort(noun: Node) -> Phrase:
    """Realize a noun phrase that has come out without a word."""
    if text := mapping("stand-ins").get(noun.predicate):
        return Phrase("NP", words(text, noun), noun)
    return empty("NP")


def _is_nominal(state: State, noun: Node, verb: Node) -> bool:
    """Say whether a nominalization is a noun, "the mending of nets", and not "mending nets"."""
    if verb.pos != "v" or structure.passive_role(state, verb) is not None or verb.lemma == "be":
        return False
    if structure.is_modal(verb) or verb.has("PERF") or not verb.lemma:
        return False
    if noun.quantifier and noun.quantifier.lemma:
        return True
    if any(
        each.pos in ("a", "v") or each.predicate in ("compound", "poss") for each in noun.modifiers
    ):
        return True
    has_more = any(not each.lemma.endswith("-") for each in verb.modifiers)
    if has_more or state.argument(verb, "ARG1"):
        return False
    if not any(state.argument(verb, role) for role in verb.args):
        return True
    return noun.properties.get("GEND") == "n" and "NUM" in noun.properties


def gerund(state: State, noun: Node) -> Phrase | None:
    if noun.predicate != "nominalization" or not (inner := state.argument(noun, "ARG1")):
        return None
    if _is_nominal(state, noun, inner):
        return None
    if structure.is_finite(state, inner) or structure.force(state, inner) == "ques":
        return clauses.complement_clause(state, noun, "subject", inner).tagged("NOM")
    form = clauses.TO if structure.is_infinitive(inner) and inner.pos == "v" else clauses.ING
    body = clauses.clause(state, inner, form).tagged("NOM")
    if opening := determiners.determiner(state, noun, [body]):
        return Phrase("NP", [*opening, body], noun)
    return body


def _verbal_noun(state: State, noun: Node) -> Head:
    verb = state.argument(noun, "ARG1")
    if not verb:
        raise Unrealizable("the MRS is ill-formed: a nominalization has no verb")
    state.say(verb)
    found = verb_words(state, verb, "VBG")
    found[0].label = "NNP" if found[0].word.istitle() else "NN"
    if noun.properties.get("NUM") == "pl":
        found[0].label, found[0].word = "NNS", found[0].word + "s"
    after = complements.of_verb(state, verb, "noun")
    for node in state.unsaid(verb):
        if phrase := modifiers.adjunct(state, node, verb):
            if phrase.category in ("ADVP", "NP"):
                found = [*phrase.leaves(), *found]
            else:
                after.append(Item([phrase], modifiers.features(state, node, phrase)))
    return found, after


def quotation(state: State, node: Node) -> list[Phrase]:
    """Realize a string of quoted or foreign words."""
    found: list[Phrase] = []
    stack = [node]
    while stack:
        each = stack.pop()
        if each is not node:
            state.say(each)
        if each.predicate in listed("sequences"):
            stack += filter(None, (state.argument(each, role) for role in reversed(each.args)))
        else:
            found += spelt(state, each, "FW")
    if len(found) == 1:
        found[0].label = "NNP" if found[0].word[0].isupper() else "NN"
    if found and state.source.leading(found[0].start, ('"',)):
        return [word("``", "``", node), *found, word("''", "''", node)]
    return found
