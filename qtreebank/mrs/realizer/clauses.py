"""Clauses: a subject and a verb phrase, as a statement, a question or a complement."""

from collections.abc import Sequence
from dataclasses import dataclass

from qtreebank.mrs.realizer import coordination, fragments, nouns, structure, verbs, wh
from qtreebank.mrs.realizer.choices import Item, spread
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import QUESTION, Phrase, empty, word
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed
from qtreebank.trees.labels import EMPTY

# The forms of a clause. A bare one has no "be": "made of oak", "ready".
FINITE, BASE, TO, ING, BARE = "finite", "base", "to", "ing", "bare"


@dataclass
class Frame:
    """What a verb phrase knows of its clause. `front` is None where nothing may go there."""

    subject: Phrase | None = None
    person: str = "3"
    is_plural: bool = False
    tense: str = ""
    front: list[Item] | None = None
    is_question: bool = False
    is_order: bool = False


def clause(
    state: State, node: Node, form: str = FINITE, *, main: bool = False, around: Sequence[Node] = ()
) -> Phrase:
    """Realize a clause. `around` are modifiers handed down from above; a `main` one inverts."""
    with state.within(node):
        core, operators = structure.peel(state, node)
        modifying = [*around, *operators]
        if core.is_nominal or structure.is_fragment(core):
            return fragments.fragment(state, core, modifying, main)
        if core.pos == "c" and not coordination.shares_subject(state, core):
            return coordination.of_clauses(state, core, form, modifying, main)
        frame = _frame(state, core, form)
        frame.tense, force = structure.tense(state, node), structure.force(state, node)
        subject = frame.subject or empty("NP-SBJ")
        if form == FINITE:
            if not subject.size and not frame.tense:
                form = TO if force == "ques" and core.pos == "v" else BARE
            elif not subject.size and (force == "comm" or frame.tense == "tensed"):
                frame.is_order = not structure.is_modal(core)
            frame.is_question = main and force == "ques" and not frame.is_order
            if not (frame.is_question and state.plain) and not subject.is_asking:
                frame.front = []
        predicate = verbs.verb_phrase(
            state, core, BASE if frame.is_order else form, frame, modifying
        )
        if frame.is_order and frame.person == "1":
            proposal = Phrase("S", [Phrase("NP-SBJ", [word("PRP", "'s", core)]), *predicate], core)
            predicate = [Phrase("VP", [word("VB", "let", core), proposal], core)]
        front = spread(state.order("front order", frame.front or []))
        body = Phrase("S", [subject, *predicate], core)
        is_asked = frame.is_question or (main and body.is_asking and not frame.is_order)
        if is_asked and form == FINITE and not (front and state.plain):
            return wh.question(state, front, body)
        body = Phrase("S", [*front, subject, *predicate], core)
        return wh.embedded(state, body, core) if frame.is_question and body.is_asking else body


def _frame(state: State, core: Node, form: str) -> Frame:
    owner, variable = structure.subject_of(state, core)
    noun = state.links.target(variable)
    if owner in state.expletives:
        return Frame()
    if owner.predicate in listed("existentials"):
        state.expletives.add(owner)
        frame = Frame(Phrase("NP-SBJ", [word("EX", "there", owner)]))
        noun = state.argument(owner, "ARG1")
    elif not variable and (form == FINITE or _has_clause(owner)):
        state.expletives.add(owner)
        return Frame(Phrase("NP-SBJ", [word("PRP", "it", owner)]))
    elif noun and not noun.is_nominal and noun not in state.said | state.open:
        return Frame(complement_clause(state, owner, "subject", noun).tagged("SBJ"))
    elif noun and noun.is_nominal:
        frame = Frame(nouns.reference(state, noun).tagged("SBJ"))
        if (
            "NUM" not in noun.properties
            and noun.pos != "c"
            and owner.predicate in listed("copulas")
        ):
            is_vague = noun.predicate in listed("pro-form nouns")
            noun = (state.argument(owner, "ARG2") if is_vague else None) or noun
    else:
        return Frame()
    if noun:
        frame.person, frame.is_plural = noun.properties.get("PERS", "3"), _is_plural(state, noun)
    return frame


def _has_clause(node: Node) -> bool:
    return node.pos == "a" and structure.is_handle(node)


def _is_plural(state: State, noun: Node) -> bool:
    if noun.pos == "c" and "NUM" not in noun.properties:
        conjuncts, conjunctions = coordination.members(state, noun)
        is_sum = conjunctions[-1].predicate in listed("adding conjunctions")
        return is_sum or any(last.properties.get("NUM") == "pl" for last in conjuncts[-1:])
    if noun.predicate in listed("agreeing with their complement"):
        is_total = noun.quantifier is not None and noun.quantifier.predicate == "_the_q"
        if (whole := state.argument(noun, "ARG1")) and not (is_total and noun.lemma == "number"):
            return "pl" in (whole.properties.get("NUM"), noun.properties.get("NUM"))
    return noun.properties.get("NUM") == "pl"


def start_of(state: State, node: Node) -> int | None:
    """Return where a predicate and its adverbs begin in the source."""
    chain = structure.leading(state, node)
    near = [each for each in (*chain, *chain[-1].modifiers) if each.lemma and each.pos != "c"]
    starts = [each.start for each in (chain[-1], *near) if each.start is not None]
    return min(starts, default=None)


def complement_clause(state: State, head: Node, role: str, node: Node) -> Phrase:
    """Realize a clause that is an argument, with the word that introduces it."""
    core = structure.leading(state, node)[-1]
    features = [f"{head.predicate} {role}", f"{head.pos} {head.sense} {role}", head.pos]
    is_question = structure.force(state, node) == "ques"
    if head.predicate in listed("raising") or head.predicate in listed("copulas"):
        is_question = is_question and head.properties.get("SF") != "ques"  # else it is the head's
    if core.is_nominal or structure.is_fragment(core):
        return clause(state, node)
    if structure.is_finite(state, node):
        body = clause(state, node)
        if is_question:
            return wh.embedded(state, body, head)
        seen = state.source.leading(body.start, ("that",))
        is_said = head.pos != "v" or role == "subject"
        is_left = not is_said and body.is_asking  # "Who did Mira say sang?"
        shown = None if seen is None else bool(seen)
        if is_said or (not is_left and state.whether("that", features, shown)):
            return Phrase("SBAR", [word("IN", "that", head), body], core)
        return Phrase("SBAR", [word(EMPTY, "0"), body], core)
    if is_question:
        return wh.embedded(state, clause(state, node, TO), head)
    marker = _marker(state, head, core, features, start_of(state, node))
    if marker not in ("", TO, "be"):
        return _after_preposition(state, head, node, marker)
    body = clause(state, node, BASE if marker == "be" else marker or BARE)
    subject, *rest = body.children or [body]
    if not subject.size and len(rest) == 1 and rest[0].category in ("PP", "ADVP"):
        rest[0].label = rest[0].label.replace("-PRD", "-CLR")  # "put it on the shelf"
        return rest[0]
    has_subject = subject.size and "SBJ" in subject.label
    if marker == TO and has_subject and (head.pos != "v" or role == "subject"):
        return Phrase("SBAR", [word("IN", "for", head), body], core)
    return body


def _after_preposition(state: State, head: Node, node: Node, marker: str) -> Phrase:
    """Realize the clause of "keep it from sinking" or "regard it as safe"."""
    core = structure.leading(state, node)[-1]
    is_verbal = core.pos == "v" and structure.passive_role(state, core) is None
    body = clause(state, node, ING if is_verbal else BARE)
    subject, *rest = body.children or [body]
    preposition = word("IN", marker, head)
    if subject.size and subject.category == "NP":
        return Phrase("S", [subject, Phrase("PP-PRD", [preposition, *rest], head)], core)
    if not is_verbal and len(rest) == 1:
        body = rest[0]
        body.label = body.category
    return Phrase("PP-CLR", [preposition, body.tagged("NOM" * is_verbal)], head)


def _marker(state: State, head: Node, core: Node, features: list[str], start: int | None) -> str:
    """Choose "to", a preposition or nothing for a clause without tense."""
    is_passive = structure.passive_role(state, core) is not None
    shape = f"{core.pos} {core.properties.get('SF')} {core.has('PROG')} {is_passive}"
    features = [*features, shape, f"{features[0]} {shape}", f"{features[0]} {core.pos}"]
    if head.sense.startswith("qmodal"):
        return TO
    options: Sequence[str] = (TO, "", "be", *sorted(listed("markers of clauses")))
    if structure.is_infinitive(core) and core.pos == "v":
        options = options[: 3 if head.pos == "v" else 1]
    seen = state.source.leading(start, (TO,)) or state.source.leading(start, options)
    return state.choose("infinitive", options, features, seen, 0.05)


def sentence(state: State, finish: bool) -> Phrase:
    """Realize the whole graph. `finish` adds the final mark."""
    root = state.links.root()
    body = clause(state, root, main=True)
    state.check_complete(body)
    if not finish:
        return body
    is_question = state.is_question or structure.force(state, root) == "ques"
    if not body.children:
        body = Phrase("FRAG", [body], root)
    return Phrase(
        body.label, [*body.children, word(".", QUESTION if is_question else ".")], body.node
    )
