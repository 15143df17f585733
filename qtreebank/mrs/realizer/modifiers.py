"""Modifiers and predicates that are no verbs: prepositions, subordinators and the rest."""

from collections.abc import Sequence

from qtreebank.english import lexicon
from qtreebank.mrs.realizer import adjectives, clauses, coordination, nouns, numbers, structure, wh
from qtreebank.mrs.realizer.choices import size_class
from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.mrs.realizer.phrases import Phrase, bracketed, comma, grouped, word, words
from qtreebank.mrs.realizer.spelling import name_of, spelt
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping


def features(state: State, node: Node, phrase: Phrase) -> list[str]:
    """Describe a modifier for the models of side and order."""
    size, other = size_class(phrase.size), state.argument(node, "ARG2")
    found = [node.predicate, f"{phrase.label} {size}", f"{node.pos} {node.sense} {node.tag}", size]
    if other and node.pos != "v":
        found.append(f"{node.predicate} {other.predicate}")
    if node.carg:
        found.append(f"{node.predicate} {node.carg}")
    return found


def set_off(state: State, phrase: Phrase, features: list[str]) -> list[Phrase]:
    """Put a phrase that follows its head between commas or brackets, if it needs them."""
    if phrase.category == "PRN" or phrase.is_asking or _is_colon(phrase):
        return [phrase]
    seen = state.source.leading(phrase.start, (",", "("))
    mark = state.choose("comma", ("", ",", "("), features, seen)
    if mark == "(" and seen:
        return [bracketed([phrase], phrase.node)]
    return [comma(phrase.node), phrase, comma(phrase.node)] if mark else [phrase]


def _is_colon(phrase: Phrase) -> bool:
    return phrase.node is not None and phrase.node.lemma == "colon"


def hoisted(state: State, adjuncts: list[Node]) -> list[Node]:
    """Add to a clause's adjuncts those that hang on its negation or subordinator."""
    found = list(adjuncts)
    for node in adjuncts:
        if structure.is_handle(node) and (node.predicate == "neg" or "ARG2" in node.args):
            found += [
                each
                for each in state.unsaid(node)
                if each not in found and (node.predicate == "neg" or not is_inner(node, each))
            ]
    return found


def is_inner(head: Node, modifier: Node) -> bool:
    """Say whether a modifier belongs inside the phrase of an adjective or a preposition."""
    if structure.is_degree(modifier) or modifier.lemma.endswith("-"):
        return True
    if structure.is_handle(modifier) or modifier.predicate in listed("clause adverbs"):
        return False
    is_before = (
        modifier.start is None or head.start is None or 0 <= head.start - modifier.start < 25
    )
    return modifier.predicate in ("compound", "neg") or (modifier.pos == "a" and is_before)


def predicative(state: State, node: Node, without: Sequence[Node]) -> list[Phrase]:
    """Realize what follows a copula."""
    if node.predicate in listed("bare copulas"):
        state.say(node)
        return []
    phrase = adjunct(state, node, None, without)
    if not phrase:
        return []
    phrase = phrase if phrase.children else Phrase("ADJP", [phrase], node)
    category, _, function = phrase.label.partition("-")
    if node.predicate == "loc_nonsp" or node.sense in ("loc", "state"):
        function = function or "LOC"
    phrase.label = "-".join(filter(None, [category, function, "PRD"]))
    return [phrase]


def adjunct(
    state: State, node: Node, host: Node | None, without: Sequence[Node] = ()
) -> Phrase | None:
    """Realize a modifier of a host, or a predicate if there is none; None if it has no words."""
    with state.within(node):
        if node.predicate == "id" and (other := state.argument(node, "ARG2")):
            is_floating = other.predicate == "generic_entity" and other not in state.said
            return nouns.reference(state, other) if is_floating else None
        if node.predicate in listed("silent"):
            state.say(node)
            return None
        if node.pos == "c":
            return coordination.of_modifiers(state, node, host)
        if node.is_nominal:
            return nouns.reference(state, node)
        if special := _SPECIAL.get(node.predicate):
            state.say(node)
            return _with_modifiers(state, node, special(state, node), without)
        if structure.is_fragment(node):
            return clauses.clause(state, node)
        if node.pos == "v":
            form = clauses.FINITE if node.is_finite else clauses.BARE
            return clauses.clause(state, node, form).tagged("ADV")
        if node.predicate in listed("numbers"):
            return _with_modifiers(state, node, numbers.number(state, node, host), without)
        if node.pos == "p" or (
            node.pos == "x" and not structure.is_degree(node) and "ARG2" in node.args
        ):
            state.say(node)
            return _with_modifiers(state, node, _prepositional(state, node, host), without)
        return adjectives.phrase(state, node, host, without)


def _with_modifiers(
    state: State, node: Node, phrase: Phrase | None, without: Sequence[Node]
) -> Phrase | None:
    if not phrase:
        return None
    before, after = adjectives.dependents(state, node, without)
    if not before and not after:
        return phrase
    label = "QP" if phrase.category in ("CD", "QP") and not after else phrase.label
    label = label if phrase.children or label == "QP" else "ADJP"
    return Phrase(label, [*before, *(phrase.children or [phrase]), *after], node)


def _prepositional(state: State, node: Node, host: Node | None) -> Phrase | None:
    other = state.argument(node, "ARG2")
    if other and other.is_nominal:
        if adverb := wh.adverb(state, node, other):
            return adverb
        phrase = nouns.reference(state, other)
        if not phrase.size and not phrase.asks and other in state.open:
            raise Unrealizable(f"the MRS is cyclic: {other} is within its own modifier")
        function = _function(node, other, host)
        if not name_of(node):
            return _bare(node, other, phrase, function)
        if node.predicate in listed("postpositions"):
            return Phrase("ADVP", [phrase, *spelt(state, node, "RB")], node).tagged(function)
        return Phrase("PP", [*_preposition(state, node), phrase], node).tagged(function)
    if other and other not in state.said and other not in state.open:
        return _subordinate(state, node, other)
    if not name_of(node) or node.lemma == "colon":
        return None
    return Phrase("ADVP", _preposition(state, node, "RB"), node).tagged(_function(node, None, host))


def _preposition(state: State, node: Node, tag: str = "IN") -> list[Phrase]:
    if node.lemma == "colon":
        return [word(":", ":", node, placed=True)]
    if tag == "IN" and node.lemma in mapping("tags of prepositions"):
        tag = mapping("tags of prepositions")[node.lemma]
    return spelt(state, node, tag)


def _bare(node: Node, noun: Node, phrase: Phrase, function: str) -> Phrase:
    """Label a noun phrase that modifies without a preposition: "today", "last week", "here"."""
    if phrase.category == "SBAR":
        phrase.label = phrase.label.replace("-NOM", "")
    elif noun.predicate in listed("adverbial nouns"):
        phrase.label = "ADVP"
        for leaf in phrase.leaves():
            if leaf.word in listed("nominal adverbs"):
                phrase.label = "NP"
            elif leaf.label == "JJ":
                leaf.label = "RB"
    return phrase.tagged(function)


def _function(node: Node, noun: Node | None, host: Node | None) -> str:
    """Return the function tag of a prepositional phrase, or ""."""
    tags = mapping("function tags")
    tag = tags.get(node.predicate) or tags.get(node.sense, "")
    if noun and (node.lemma in listed("locating prepositions") or not name_of(node)) and not tag:
        kind = lexicon.noun_kind(noun.lemma) if noun.lemma else ""
        if noun.predicate.startswith("named"):
            kind = (lexicon.known_name(name_of(noun)) or ("place",))[0]
        tag = tags.get(noun.predicate) or tags.get(kind, "")
        tag = tag or ("TMP" if node.predicate == "loc_nonsp" else "")
    return "" if host and host.is_nominal and tag not in ("TMP", "LOC") else tag


def _subordinate(state: State, node: Node, inner: Node) -> Phrase:
    """Realize "if it rains", "while rowing", "to win", or a participle on its own."""
    function = mapping("function tags").get(node.predicate, "ADV")
    if node.predicate in listed("purposes"):
        body = clauses.clause(state, inner, clauses.TO)
        text = state.source.spelling(node).lower()
        is_full = state.whether(
            "in order", [size_class(body.size)], "order" in text if text else None
        )
        marks = [word("IN", "in", node), word("NN", "order", node)] * is_full
        if body.children[0].size:
            marks.append(word("IN", "for", node))
        state.merged.add(node)
        if marks and node.span:
            marks[0].start, marks[0].end = node.span
        return (Phrase("SBAR", [*marks, body], node) if marks else body).tagged(function)
    marks = _preposition(state, node) if name_of(node) else []
    if entry := mapping("subordinators").get(node.predicate):
        marks = words(entry, node)
    core = structure.leading(state, inner)[-1]
    if structure.is_finite(state, inner):
        body = clauses.clause(state, inner)
        if structure.force(state, inner) == "ques" and body.is_asking and node.pos == "p":
            return Phrase("PP", [*marks, wh.embedded(state, body, node)], node)
    elif structure.force(state, inner) == "ques":
        body = wh.embedded(state, clauses.clause(state, inner, clauses.TO), node)
        return Phrase("PP", [*marks, body], node)
    elif not structure.is_handle(node, "ARG2") and core.pos != "v":
        body = adjunct(state, inner, None) or Phrase("X", [])
        return Phrase("PP", [*marks, body], node)
    else:
        is_infinitive = core.pos == "v" and structure.is_infinitive(core)
        if marks and marks[-1].word == "to" and len(marks) > 1:  # "so as to"
            marks, is_infinitive = marks[:-1], True
        body = clauses.clause(state, inner, clauses.TO if is_infinitive else clauses.BARE)
    if not marks:
        return body.tagged(function)
    if marks[0].word.lower() in listed("wh-subordinators") and len(marks) == 1:
        marks[0].label = "WRB"
        marks = [Phrase("WHADVP", marks, node)]
    return Phrase("SBAR", [*marks, body], node).tagged(function)


def _second(state: State, node: Node) -> Phrase | None:
    """Realize ARG2 of a predicate that has no word of its own."""
    other = state.argument(node, "ARG2")
    if not other or (other in state.said and other not in state.gaps):
        return None
    if other.is_nominal:
        return nouns.reference(state, other)
    if structure.is_handle(node, "ARG2") and structure.is_finite(state, other):
        return clauses.clause(state, other)
    if structure.is_handle(node, "ARG2") and structure.leading(state, other)[-1].pos == "v":
        return clauses.clause(state, other, clauses.BARE)
    return adjectives.scoped(state, other, None)


def _measure(state: State, node: Node) -> Phrase | None:
    """Realize "two miles" or "how"; before a comparative, "how much"."""
    phrase, scale = _second(state, node), state.argument(node, "ARG1")
    if phrase and phrase.size == 1 and phrase.is_asking and scale and structure.is_degree(scale):
        return Phrase("ADVP", [*phrase.children, word("RB", "much", node)], node)
    return phrase


def _parenthetical(state: State, node: Node) -> Phrase | None:
    phrase = _second(state, node)
    return phrase and bracketed([phrase], node)


def _addressee(state: State, node: Node) -> Phrase | None:
    other = state.argument(node, "ARG1")
    return nouns.reference(state, other).tagged("VOC") if other else None


def _interjection(state: State, node: Node) -> Phrase:
    if not node.has_word:
        return word(":", "--", node)
    return Phrase("INTJ", spelt(state, node, "UH"), node)


def _extraposed(state: State, node: Node) -> Phrase | None:
    noun, body = state.argument(node, "ARG1"), state.argument(node, "ARG2")
    if not noun or not body:
        return None
    state.said.add(noun)
    return grouped("SBAR", wh.relative(state, body, noun, []), node)


def _state(state: State, node: Node) -> Phrase | None:
    phrase = _second(state, node)
    return phrase and Phrase("ADJP-PRD", phrase.children, node)


_SPECIAL = {
    "addressee": _addressee,
    "appos": _second,
    "compound": _second,
    "excl": _interjection,
    "greet": _interjection,
    "measure": _measure,
    "parenthetical": _parenthetical,
    "polite": _interjection,
    "prpstn_to_prop": _state,
    "refl_mod": _second,
    "relative_mod": _extraposed,
}
