"""Coordination of nouns, modifiers, verb phrases and clauses. Lists are walked in a loop."""

from dataclasses import replace

from qtreebank.mrs.realizer import (
    adjectives,
    adjuncts,
    clauses,
    fragments,
    modifiers,
    nouns,
    structure,
    verbs,
)
from qtreebank.mrs.realizer.choices import spread
from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.mrs.realizer.phrases import Phrase, comma, empty, flattened, word, words
from qtreebank.mrs.realizer.spelling import name_of, tag_words
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed, mapping


def members(state: State, node: Node, *, clausal: bool = False) -> tuple[list[Node], list[Node]]:
    """Return the conjuncts of a list that nests to the right, and the conjunctions of it.

    In a `clausal` list, a tail whose verbs share their subject is one conjunct.
    """
    conjuncts: list[Node] = []
    conjunctions, seen = [node], {node}
    while True:
        first, second = (state.argument(node, role) for role in ("ARG1", "ARG2"))
        conjuncts += [first] if first else []
        if second in seen or first in seen:
            raise Unrealizable(f"the MRS is cyclic: {node} is its own conjunct")
        if not (first and second and _continues(state, second, clausal)):
            return [*conjuncts, *([second] if second else [])], conjunctions
        conjunctions.append(node := second)
        seen.add(node)


def _continues(state: State, node: Node, clausal: bool) -> bool:
    if node.pos != "c" or node.modifiers or (node.quantifier and node.quantifier.lemma):
        return False
    first, second = (state.argument(node, role) for role in ("ARG1", "ARG2"))
    if not first or state.links.scope(node):
        return False
    if not clausal or not second:
        return True
    one, other = (structure.subject_of(state, each)[1] for each in (first, second))
    return not one or one != other


def _conjunction(state: State, node: Node, is_list: bool, pause: str) -> list[Phrase]:
    if node.predicate in listed("juxtapositions"):
        return []
    if not name_of(node):
        return [word(":" if pause == ";" else ",", pause, node)]
    entry = mapping("conjunctions").get(node.predicate)
    parts = words(entry, node) if entry else tag_words(name_of(node), "CC", node)
    if (text := state.source.spelling(node)) in listed("conjunction signs"):
        return [word("CC", text, node, placed=True)]
    seen = state.source.leading(node.start, (",",))
    features = [f"{is_list} {pause}", f"{node.predicate} {pause}"]
    has_comma = state.whether("serial comma", features, None if seen is None else bool(seen))
    return [comma(node)] * has_comma + ([Phrase("CONJP", parts, node)] if len(parts) > 1 else parts)


def _joined(
    state: State, conjuncts: list[list[Phrase]], conjunctions: list[Node], pause: str = ","
) -> list[Phrase]:
    """Put the conjunctions between the conjuncts. One without a first conjunct opens the phrase."""
    state.said.update(conjunctions)
    first = conjunctions[0]
    if not state.argument(first, "ARG1"):
        opening = _conjunction(state, first, False, pause) if name_of(first) else []
        return [part for part in opening if part.label != ","] + [p for c in conjuncts for p in c]
    found = list(conjuncts[0])
    start = next((part.start for part in found if part.start is not None), None)
    for node in (first, conjunctions[-1]):
        opener = mapping("correlatives").get(node.predicate)
        is_needed = node.predicate in listed("never without a correlative") and pause != ";"
        if opener and (is_needed or state.source.leading(start, (opener,))):
            found.insert(0, word(mapping("tags of correlatives").get(opener, "CC"), opener, node))
            break
    for place, node in enumerate(conjunctions):
        is_last_word = pause == ";" and place + 1 < len(conjunctions) and name_of(conjunctions[-1])
        found += _conjunction(state, node, place > 0, "," if is_last_word else pause)
        found += conjuncts[place + 1] if place + 1 < len(conjuncts) else []
    return found


def _label(conjuncts: list[Phrase], default: str) -> str:
    categories = {phrase.category if phrase.children else default for phrase in conjuncts}
    return categories.pop() if len(categories) == 1 else "UCP"


def is_conjoined(state: State, compound: Node) -> bool:
    """Say whether a noun modifier is a conjunct too, as in "nuclear and particle physics"."""
    host, other = state.argument(compound, "ARG1"), compound.args.get("ARG2")
    return host is not None and any(
        node.pos == "c" and other in node.args.values() for node in host.modifiers
    )


def of_nouns(state: State, node: Node) -> list[Phrase]:
    conjuncts, conjunctions = members(state, node)
    phrases = [
        nouns.reference(state, each) if each.is_nominal else adjectives.scoped(state, each, node)
        for each in conjuncts
    ]
    is_flat = all(phrase.size == 1 for phrase in phrases)
    parts = _joined(state, [flattened(p) if is_flat else [p] for p in phrases], conjunctions)
    return parts if is_flat else [Phrase("NP", parts, node)]


def of_modifiers(state: State, node: Node, host: Node | None) -> Phrase:
    state.say(node)
    conjuncts, conjunctions = members(state, node)
    realize = modifiers.adjunct if state.links.scope(node) else adjectives.scoped
    phrases = [realize(state, each, host) or empty("X") for each in conjuncts]
    label = _label(phrases, "QP")
    is_flat = all(phrase.size == 1 for phrase in phrases)
    parts = _joined(state, [flattened(p) if is_flat else [p] for p in phrases], conjunctions)
    before, after = adjectives.dependents(state, node, ())
    return Phrase(label, [*before, *parts, *after], node)


def shares_subject(state: State, node: Node) -> bool:
    conjuncts, _ = members(state, node)
    if len(conjuncts) < 2 and not state.argument(node, "ARG1"):
        return False
    for each in conjuncts:
        core = structure.peel(state, each)[0]
        if core.is_nominal or structure.is_fragment(core):
            return False
        if core.pos == "c":
            with state.within(core):
                if not shares_subject(state, core):
                    return False
    subjects = {structure.subject_of(state, each)[1] for each in conjuncts}
    is_unbound = not any(map(state.links.target, subjects))
    is_finite = structure.is_finite(state, node)
    return (
        (len(subjects) == 1 and subjects != {""})
        or (is_unbound and not is_finite)
        or len(conjuncts) == 1
    )


def of_clauses(state: State, node: Node, form: str, around: list[Node], main: bool) -> Phrase:
    state.say(node)
    conjuncts, conjunctions = members(state, node, clausal=True)
    around = [*around, *state.unsaid(node)]
    if not conjuncts:
        raise Unrealizable(f"the MRS is ill-formed: {node} joins nothing")
    if len(conjuncts) == 1:
        body = clauses.clause(state, conjuncts[0], form, main=main, around=around)
        parts = [body] if body.label == "SQ" else body.children
        return Phrase(body.label, _joined(state, [parts], conjunctions), body.node)
    plain, state.plain = state.plain, False
    bodies = [clauses.clause(state, each, form, main=main) for each in conjuncts]
    state.plain = plain
    label = _label(bodies, "S").replace("UCP", "S")
    parts = _joined(state, [[body] for body in bodies], conjunctions, ";")
    return Phrase(label, fragments.surrounded(state, node, parts, around), node)


def of_predicates(
    state: State, node: Node, form: str, frame: "clauses.Frame", around: list[Node]
) -> list[Phrase]:
    state.say(node)
    conjuncts, conjunctions = members(state, node)
    if not conjuncts:
        raise Unrealizable(f"the MRS is ill-formed: {node} joins nothing")
    objects = [_objects(state, each) for each in (conjuncts[0], conjuncts[-1])]
    shared = (objects[0] & objects[1]) - state.postponed if len(conjuncts) > 1 else set()
    state.postponed |= shared
    later = replace(frame, front=None)
    groups: list[list[Phrase]] = []
    for each in conjuncts:
        if each is conjuncts[-1]:
            state.postponed -= shared
        groups.append(verbs.verb_phrase(state, each, form, later if groups else frame, []))
    auxiliaries = []
    while len(groups) > 1 and (auxiliary := _shared_auxiliary(groups, frame.is_question)):
        auxiliaries.append((groups[0][:-1], auxiliary))
        groups = [
            [*(group[:-1] if at else ()), *group[-1].children[1:]]
            for at, group in enumerate(groups)
        ]
    around = [*around, *state.unsaid(node)]
    places = adjuncts.place(state, adjuncts.Site(node, frame), around)
    after = spread(state.order("verb order", places.end))
    phrases = [*spread(places.late), *_coordinated(state, node, groups, conjunctions, after)]
    for adverbs, auxiliary in reversed(auxiliaries):
        phrases = [*adverbs, Phrase("VP", [auxiliary, *phrases], node)]
    return phrases


def _coordinated(
    state: State,
    node: Node,
    groups: list[list[Phrase]],
    conjunctions: list[Node],
    after: list[Phrase],
) -> list[Phrase]:
    lasts = [group[-1] for group in groups if group]
    label = _label(lasts, "VP")
    if label != "VP":
        for phrase in lasts:
            phrase.label = phrase.label.replace("-PRD", "")
        return [Phrase(f"{label}-PRD", _joined(state, groups, conjunctions), node), *after]
    if (
        all(len(group) == 1 and group[0].size == 1 for group in groups[:-1])
        and len(groups[-1]) == 1
    ):
        groups = [*(list(group[0].leaves()) for group in groups[:-1]), groups[-1][0].children]
    return [Phrase("VP", [*_joined(state, groups, conjunctions), *after], node)]


def _objects(state: State, node: Node) -> set[Node]:
    core = structure.peel(state, node)[0]
    found = (state.argument(core, role) for role in core.args if role != "ARG1")
    return {each for each in found if each and each not in state.said - state.gaps}


def _shared_auxiliary(groups: list[list[Phrase]], is_question: bool) -> Phrase | None:
    """Return the auxiliary or "to" that begins each conjunct, if it need be said but once."""
    firsts = []
    for group in groups:
        if not group or group[-1].category != "VP" or len(group[-1].children) < 2:
            return None
        first, second = group[-1].children[:2]
        is_own = first.node and first.node.pos == "v" and first.node.lemma and first.label != "TO"
        is_auxiliary = not is_own or any(c.category == "VP" for c in group[-1].children[1:])
        if first.children or not is_auxiliary or second.label == "RB":
            return None
        if first.node and structure.is_modal(first.node):
            return None
        firsts.append(first)
    return firsts[0] if len({(first.label, first.word) for first in firsts}) == 1 else None
