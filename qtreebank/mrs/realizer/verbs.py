"""Verb phrases: auxiliaries, modals, negation and the predicate."""

from dataclasses import replace

from qtreebank.english import morphology
from qtreebank.mrs.realizer import (
    adjectives,
    adjuncts,
    clauses,
    complements,
    coordination,
    modifiers,
    structure,
)
from qtreebank.mrs.realizer.choices import spread
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import Phrase, word
from qtreebank.mrs.realizer.spelling import name_of, verb_words
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping
from qtreebank.trees.labels import EMPTY


def verb_phrase(
    state: State, node: Node, form: str, frame: "clauses.Frame", around: list[Node]
) -> list[Phrase]:
    """Return a verb phrase, after any adverbs that precede it."""
    with state.within(node):
        node, operators = structure.peel(state, node)
        around = modifiers.hoisted(state, [*around, *operators])
        if node.is_finite and any(
            each.is_finite and each.has("PERF") for each in around if structure.is_handle(each)
        ):
            state.perfects.add(node)
        around = adjectives.without_prefix(state, node, around, is_attributive=False)
        negations = [each for each in around if each.predicate == "neg"]
        outer = _outside_negation(state, around)
        around = [each for each in around if each not in negations and each not in outer]
        if node.pos == "c" and not node.is_nominal:
            if form == clauses.FINITE and _shares_do(state, node, frame, bool(negations)):
                first = word(_finite_tag(node, frame), "do", node)
                inner = coordination.of_predicates(state, node, clauses.BASE, frame, around)
                phrases = [Phrase("VP", [_agreeing(first, frame), *inner], node)]
            else:
                phrases = coordination.of_predicates(state, node, form, frame, around)
        elif structure.is_modal(node) and (inner_node := state.argument(node, "ARG1")):
            phrases = _modal(state, node, inner_node, frame, around)
            form = clauses.FINITE
        else:
            phrases = _predicate(state, node, form, frame, around, negations)
        for negation in negations:
            phrases = _negated(state, phrases, negation, form, frame)
        places = adjuncts.place(state, adjuncts.Site(node, frame), outer)
        if places.end and phrases and phrases[-1].category == "VP":
            phrases[-1] = Phrase("VP", [*phrases[-1].children, *spread(places.end)], node)
            places.end = []
        return [*spread(places.late), *phrases, *spread(places.end)]


def _outside_negation(state: State, around: list[Node]) -> list[Node]:
    """Return the adverbs that scope over a negation, and note those that it scopes over.

    "Probably does not row" is not "does not always row".
    """
    first = next((at for at, each in enumerate(around) if each.predicate == "neg"), None)
    if first is None:
        return []
    state.negated.update(filter(structure.is_handle, around[first:]))
    return [each for each in around[:first] if each.pos == "a" and structure.is_handle(each)]


def _shares_do(state: State, node: Node, frame: "clauses.Frame", is_negated: bool) -> bool:
    """Say whether coordinated verbs follow one "do": "Did Mira row home and sing?"."""
    is_inverted = frame.is_question and not (frame.subject and frame.subject.is_asking)
    return (is_negated or is_inverted) and all(
        each.pos == "v"
        and each.lemma != "be"
        and not (structure.is_modal(each) or each.has("PERF") or each.has("PROG"))
        and structure.passive_role(state, each) is None
        and _tense(each, frame) != "fut"
        for each in coordination.members(state, node)[0]
    )


def _modal(
    state: State, node: Node, inner: Node, frame: "clauses.Frame", around: list[Node]
) -> list[Phrase]:
    state.say(node)
    modal = name_of(node).split()[0]
    if node.properties.get("TENSE") == "past":
        modal = mapping("past modals").get(modal, modal)
    form = clauses.BASE if node.sense == "modal" else clauses.TO
    rest = verb_phrase(state, inner, form, frame, [*around, *state.unsaid(node)])
    return [Phrase("VP", [word("MD", modal, node, placed=True), *rest], node)]


def _tense(node: Node, frame: "clauses.Frame") -> str:
    """A conjunct under a shared auxiliary has no tense of its own."""
    return node.properties["TENSE"] if node.is_finite else frame.tense


def _finite_tag(node: Node, frame: "clauses.Frame") -> str:
    if _tense(node, frame) == "past":
        return "VBD"
    return "VBP" if frame.is_plural or frame.person in ("1", "2") else "VBZ"


def _agreeing(verb: Phrase, frame: "clauses.Frame") -> Phrase:
    """Inflect an auxiliary or a copula, which comes as its lemma."""
    if verb.label == "MD":
        return verb
    person = "pl" if frame.is_plural else frame.person
    listed_form = mapping("agreeing forms").get(f"{verb.word}/{verb.label}/{person}")
    verb.word = listed_form or morphology.inflect_verb(verb.word, verb.label)
    return verb


def _is_progressive(state: State, node: Node, form: str, is_passive: bool) -> bool:
    """Say whether "be" and -ing are needed. A participle has PROG too, without them."""
    if node.predicate in listed("always progressive"):
        return True
    if not node.has("PROG") or form == clauses.ING or node.pos != "v":
        return False
    if form != clauses.BARE or not (is_passive or node.has("PERF")):
        return True
    seen = state.source.leading(node.start, ("being",))
    shown = None if seen is None else bool(seen)
    return not node.has("PERF") and state.whether("being", [f"{bool(node.modifiers)}"], shown)


def _elided_auxiliary(state: State, node: Node) -> str:
    seen = state.source.spelling(node).lower().removesuffix("n't")
    shown = morphology.verb_lemma(seen, "VBZ") == "be" if seen else None
    features = [node.predicate, *(each.predicate for each in node.modifiers)]
    return "be" if state.whether("elided be", features, shown) else "do"


def _auxiliaries(
    state: State, node: Node, form: str, frame: "clauses.Frame", negations: list[Node]
) -> tuple[list[Phrase], str]:
    """Return the auxiliaries of a predicate, and the tag that they leave for it."""
    chain = []  # each auxiliary with the tag of the next verb
    tensed = next((each for each in (node, *negations) if each.is_finite), node)
    if form == clauses.FINITE and _tense(tensed, frame) == "fut":
        chain.append(("will", "VB"))
    if node.has("PERF") or node in state.perfects:
        chain.append(("have", "VBN"))
    is_passive = structure.passive_role(state, node) is not None
    if _is_progressive(state, node, form, is_passive):
        chain.append(("be", "VBG"))
    if is_passive or node.pos != "v":
        chain.append(("be", "VBN"))
    tag = "VBG" if form == clauses.ING else "VB"
    if form == clauses.FINITE:
        tag = _finite_tag(tensed, frame)
    elif form == clauses.BARE and chain:
        tag = chain.pop(0)[1] if chain[0][0] == "be" else "VBG"
    if not chain and form == clauses.FINITE and node.predicate in listed("ellipses"):
        chain.append((_elided_auxiliary(state, node), "VB"))
    needs_do = form == clauses.FINITE and not chain and _lemma(node) != "be"
    if negations and (needs_do or _is_command(frame, form)):
        chain.insert(0, ("do", "VB"))
    found = []
    for lemma, following in chain:
        found.append(_agreeing(word("MD" if lemma == "will" else tag, lemma, node), frame))
        tag = following
    return found, tag


def _predicate(
    state: State,
    node: Node,
    form: str,
    frame: "clauses.Frame",
    around: list[Node],
    negations: list[Node],
) -> list[Phrase]:
    auxiliaries, tag = _auxiliaries(state, node, form, frame, negations)
    if node.pos == "v":
        state.say(node)
        head = _verb(state, node, tag, frame)
        after = complements.of_verb(state, node)
        around = [*around, *state.unsaid(node)]
        is_copula = _lemma(node) == "be" and not auxiliaries
        places = adjuncts.place(
            state, adjuncts.Site(node, frame, len(auxiliaries), is_copula), around
        )
        rest = spread(state.order("verb order", [*after, *places.end]))
        if is_copula and form == clauses.FINITE:
            rest, places.late = [*spread(state.order("adverb order", places.late)), *rest], []
        phrases = [Phrase("VP", [*head, *rest], node)]
    else:
        outer = [each for each in state.unsaid(node) if not modifiers.is_inner(node, each)]
        body = modifiers.predicative(state, node, without=outer)
        places = adjuncts.place(state, adjuncts.Site(node, frame, len(auxiliaries)), around + outer)
        phrases = [*body, *spread(state.order("verb order", places.end))]
    phrases = [*spread(state.order("adverb order", places.late)), *phrases]
    early = spread(state.order("adverb order", places.early))
    for auxiliary in reversed(auxiliaries):
        phrases, early = [*early, Phrase("VP", [auxiliary, *phrases], node)], []
    phrases = [*early, *phrases]
    return (
        [Phrase("VP", [word("TO", "to", node), *phrases], node)] if form == clauses.TO else phrases
    )


def _is_command(frame: "clauses.Frame", form: str) -> bool:
    return frame.is_order and form == clauses.BASE and frame.person != "1"


def _lemma(node: Node) -> str:
    return mapping("light verbs").get(node.predicate, node.lemma)


def _verb(state: State, node: Node, tag: str, frame: "clauses.Frame") -> list[Phrase]:
    if node.predicate in listed("ellipses"):
        return [word(EMPTY, "*?*", node)]
    if (lemma := _lemma(node)) != "be" and lemma == node.lemma:
        return verb_words(state, node, tag)
    if tag == "VBD" and node.properties.get("MOOD") == "subjunctive":
        frame = replace(frame, is_plural=True)
    return [_agreeing(word(tag, lemma, node, placed=bool(node.lemma)), frame)]


def _negated(
    state: State, phrases: list[Phrase], node: Node, form: str, frame: "clauses.Frame"
) -> list[Phrase]:
    state.say(node)
    *adverbs, last = phrases or [Phrase("VP", [])]
    first = last.children[0] if last.children else last
    is_supported = _is_command(frame, form)
    if first.children or not (form == clauses.FINITE or is_supported):
        return [word("RB", "not", node), *phrases]
    is_index = node.variable == state.links.graph.index
    text = state.source.spelling(node).lower()
    seen = not text.endswith("not") if text else None
    features = [first.word, f"index {is_index} {first.label == 'MD'}", f"person {frame.person}"]
    is_asked = is_index or node.properties.get("SF") == "ques" or first.label == "MD"
    is_short = frame.is_question and is_asked
    is_short = is_short or state.whether("n't", features, seen)
    if is_short and first.word not in listed("never contracted"):
        first.word = mapping("clipped").get(first.word, first.word)
        negation = word("RB", "n't", node)
    else:
        negation = word("RB", "not", node, placed=True)
    return [*adverbs, Phrase("VP", [first, negation, *last.children[1:]], last.node)]
