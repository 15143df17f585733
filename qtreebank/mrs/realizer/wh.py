"""Questions and relative clauses. A wh-phrase stays in its gap, paired with the clause whose front
it belongs at; the rules of `patterns/en/60-front.rules` move it there."""

from qtreebank.english import lexicon
from qtreebank.mrs.realizer import clauses, modifiers, structure
from qtreebank.mrs.realizer.choices import size_class
from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.mrs.realizer.phrases import QUESTION, Phrase, asking, word, words
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping
from qtreebank.trees.labels import EMPTY

_MOST_LANDINGS = 100  # the rules make a pass over the tree for each
_CARRIERS = ("NP", "ADJP", "ADVP", "QP")  # these move with a wh-word that begins them


def _first(body: Phrase, wh: str) -> Phrase | None:
    return next((each for each in body.asks if each.wh == wh), None)


def _path(body: Phrase, leaf: Phrase) -> list[Phrase]:
    path = [body]
    while path[-1] is not leaf:
        path.append(next(child for child in path[-1].children if leaf in child.asks))
    return path


def _is_piped(state: State, phrase: Phrase, leaf: Phrase, start: int | None) -> bool:
    """Say whether a preposition goes to the front, of a clause that begins at `start`."""
    preposition = phrase.children[0]
    if leaf.label == EMPTY or preposition.children:
        return False
    if leaf.wh != QUESTION:
        seen = None if (run := state.source.before(start)) is None else preposition.word in run
        if preposition.start is not None and start is not None:
            seen = preposition.start <= start
        return state.whether("piped", [preposition.word, phrase.label], seen)
    if preposition.start is not None and leaf.node and leaf.node.start is not None:
        return preposition.start < leaf.node.start
    if preposition.word in listed("never stranded") or phrase.children[-1].size > 6:
        return True
    if leaf.label == "WP" or "CLR" in phrase.label or preposition.word not in listed("often piped"):
        return False
    odds = (
        {"piped": 0.4, "stranded": 0.6}
        if "PRD" in phrase.label
        else {"piped": 0.9, "stranded": 0.1}
    )
    return state.chooser.weigh(odds) == "piped"


def _is_carried(phrase: Phrase, inner: Phrase) -> bool:
    """Say whether a phrase moves with a wh-phrase that begins it, as "about how many" does."""
    before = phrase.children[: phrase.children.index(inner)]
    is_first = not inner.children or all(part.label == "RB" for part in before)
    return is_first and phrase.category in _CARRIERS


def _mark(state: State, body: Phrase, leaf: Phrase, landing: str) -> Phrase:
    """Label the phrase that moves with a wh-word, put it under a gap, and return the gap."""
    path = _path(body, leaf)
    top = len(path) - 1
    while top > 1 and _is_carried(path[top - 1], path[top]):
        top -= 1
    if top > 1 and path[top - 1].category == "PP":
        in_subject = "SBJ" in path[1].label and landing
        if in_subject and all(each.category in ("NP", "PP") for each in path[1:-1]):
            top = 1
        elif _is_piped(state, path[top - 1], leaf, body.start):
            top -= 1
    leaf.wh = ""
    gap = path[top]
    if gap is leaf:
        gap.children = [word(leaf.label, leaf.word, leaf.node)]
        gap.label, gap.word, path = "NP", "", [*path, gap.children[0]]
    for phrase in path[top + 1 : -1]:
        phrase.label = "WH" + phrase.category.replace("QP", "ADJP")
    moved = Phrase(f"WH{gap.category.replace('QP', 'NP')}{landing}", gap.children, gap.node)
    gap.children = [moved]
    return gap


def _landing(state: State) -> str:
    if state.landings == _MOST_LANDINGS:
        raise Unrealizable(f"it has more than {_MOST_LANDINGS} relative clauses and questions")
    state.landings += 1
    return f"-WH{state.landings}"


def question(state: State, front: list[Phrase], body: Phrase) -> Phrase:
    """Make a direct question of a clause."""
    state.is_question = True
    leaf = _first(body, QUESTION)
    if state.plain:
        if leaf:
            _mark(state, body, leaf, "")
        return body
    body.label = "SQ"
    if not leaf:
        return Phrase("SQ", [*front, body], body.node) if front else body
    _mark(state, body, leaf, landing := _landing(state))
    return Phrase(f"SBARQ{landing}", [*front, body], body.node)


def embedded(state: State, body: Phrase, head: Node) -> Phrase:
    """Make an indirect question of a clause."""
    if leaf := _first(body, QUESTION):
        _mark(state, body, leaf, landing := _landing(state))
        return Phrase(f"SBAR{landing}", [body], body.node)
    text = state.source.leading(body.start, ("if", "whether")) or "whether"
    return Phrase("SBAR", [word("IN", text, head), body], body.node)


def adverb(state: State, preposition: Node, noun: Node) -> Phrase | None:
    """Realize a preposition and its object as one word, such as "why", if they are one."""
    if noun in state.gaps and not preposition.lemma:
        state.gaps.remove(noun)
        is_time = noun.predicate in listed("nouns of time") or (
            bool(noun.lemma) and lexicon.noun_kind(noun.lemma) in ("time", "duration")
        )
        text, function = ("when", "TMP") if is_time else ("where", "LOC")
        text, function = (
            ("how", "MNR") if preposition.predicate == "unspec_manner" else (text, function)
        )
        leaf = asking(word("WRB", text, noun), noun.variable)
        return Phrase(f"ADVP-{function}", [leaf], preposition)
    quantifier = noun.quantifier
    entry = mapping("wh-adverbs").get(f"{preposition.predicate}/{noun.predicate}")
    if not entry or not quantifier or quantifier.predicate != "which_q" or noun.modifiers:
        return None
    state.said.update((noun, quantifier))
    state.merged.add(preposition)
    text, function = entry.split()
    return Phrase(f"ADVP-{function}", [asking(word("WRB", text, noun))], preposition)


def is_relative(state: State, node: Node, noun: Node) -> bool:
    """Say whether a noun's modifier is a clause, finite or infinitival."""
    if node.predicate in listed("hosted by ARG1") and not node.is_finite:
        return False
    if structure.is_finite(state, node):
        return True
    core = structure.leading(state, node)[-1]
    if core.predicate == "eventuality":
        return True
    if core.pos != "v":
        return False
    subject = structure.subject_of(state, node)[1]
    if subject == noun.variable:
        is_active = structure.passive_role(state, core) is None
        return is_active and structure.is_infinitive(core)
    return not core.has("PROG") and structure.passive_role(state, core) is None


def _gapped(state: State, node: Node, noun: Node) -> tuple[Phrase, Phrase | None]:
    """Return a clause that modifies a noun, and the wh-word in its gap."""
    form = clauses.FINITE if structure.is_finite(state, node) else clauses.TO
    if form == clauses.TO and node.predicate == "eventuality" and not node.modifiers:
        state.say(node)
        node = state.argument(node, "ARG1") or node
    state.gaps.add(noun)
    body = clauses.clause(state, node, form)
    state.gaps.discard(noun)
    return body, _first(body, noun.variable)


def relative(state: State, node: Node, noun: Node, context: list[str]) -> list[Phrase]:
    """Realize a relative clause, with any commas around it."""
    is_finite = structure.is_finite(state, node)
    body, leaf = _gapped(state, node, noun)
    if not leaf:
        return [Phrase("SBAR", [word("IN", "that", node), body], node) if is_finite else body]
    path = _path(body, leaf)
    in_preposition = len(path) > 3 and path[-3].category == "PP"
    if not is_finite and not (in_preposition and state.source.leading(body.start, ("which",))):
        leaf.label, leaf.word = EMPTY, "0"
    gap = _mark(state, body, leaf, landing := _landing(state))
    phrase = Phrase(f"SBAR{landing}", [body], node)
    if not is_finite:
        is_marked = body.children[0].size and body.children[0] is not gap
        phrase.children[:0] = [word("IN", "for", node)] if is_marked else []
        return [phrase]
    features = [*context, f"relative {leaf.label}", f"relative {size_class(body.size)}"]
    parts = modifiers.set_off(state, phrase, features)
    if leaf.label == "WDT":
        is_alone = gap.children[0].children == [leaf]
        _choose_word(state, noun, leaf, gap, body, is_alone and len(parts) == 1, context)
    elif leaf.label == "WRB" and leaf.word == "how":
        leaf.label, leaf.word = EMPTY, "0"
    elif leaf.label == "WRB":
        options = (
            leaf.word,
            *(each for each in ("where", "when", "why", "that", "") if each != leaf.word),
        )
        seen = state.source.leading(body.start, options)
        text = state.choose("relative adverb", options, [*context, leaf.word], seen, 0.05)
        leaf.label, leaf.word = ("WDT" if text == "that" else "WRB", text) if text else (EMPTY, "0")
    return parts


def _is_person(noun: Node) -> bool:
    if noun.predicate in ("person", "pron") or noun.properties.get("GEND") in ("m", "f"):
        return True
    if noun.carg:
        return (lexicon.known_name(noun.carg) or ("person",))[0] == "person" and any(
            each.predicate == "compound" for each in noun.modifiers
        )
    return bool(noun.lemma) and lexicon.noun_kind(noun.lemma) == "person"


def _choose_word(
    state: State,
    noun: Node,
    leaf: Phrase,
    gap: Phrase,
    body: Phrase,
    is_close: bool,
    context: list[str],
) -> None:
    is_subject, is_person = "SBJ" in gap.label, _is_person(noun)
    options = (
        ["which", "who"]
        + ["that"] * is_close
        + [""] * (is_close and not is_subject and bool(context))
    )
    features = [*context, f"{is_person} {is_subject} {is_close}", f"person {is_person}"]
    seen = state.source.leading(body.start, (*options, "whom"))
    if seen is None or (not seen and "" not in options):
        options.remove("which" if is_person else "who")
    text = state.choose("relative word", options, features, "who" if seen == "whom" else seen)
    if text == "who" and (gap.category == "PP" or seen == "whom"):
        text = "whom"
    leaf.label, leaf.word = (
        ("WP" if text.startswith("who") else "WDT", text) if text else (EMPTY, "0")
    )


def free_relative(state: State, noun: Node) -> Phrase | None:
    """Realize "what Mira said" or "when it rains"."""
    quantifier = noun.quantifier
    if not quantifier or "free_relative" not in quantifier.predicate:
        return None
    found = [node for node in noun.modifiers if is_relative(state, node, noun)]
    entry = mapping("free relatives").get(noun.predicate)
    if not entry or not found:
        return None
    state.said.update((noun, quantifier))
    [opening] = words(entry, noun)
    opening.word += "ever" * ("ever" in quantifier.predicate)
    body, leaf = _gapped(state, found[0], noun)
    if leaf:
        leaf.label, leaf.word = opening.label, opening.word
        _mark(state, body, leaf, landing := _landing(state))
        phrase = Phrase(f"SBAR{landing}-NOM", [body], noun)
        phrase.start = noun.start if noun.start is not None else phrase.start
    else:
        label = "WHADVP" if opening.label == "WRB" else "WHNP"
        phrase = Phrase("SBAR-NOM", [Phrase(label, [opening], noun), body], noun)
    rest = [
        part
        for node in state.unsaid(noun)
        for part in (
            relative(state, node, noun, [])
            if is_relative(state, node, noun)
            else filter(None, [modifiers.adjunct(state, node, noun)])
        )
    ]
    return Phrase("NP", [phrase, *rest], noun) if rest else phrase
