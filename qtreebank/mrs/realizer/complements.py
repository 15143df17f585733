"""The arguments that follow a head, with their selected prepositions, and particles."""

from functools import cache

from qtreebank.mrs.realizer import clauses, modifiers, nouns, structure, wh
from qtreebank.mrs.realizer.choices import Item, size_class
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import Phrase, empty, word
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import entries, listed

_SENSE = "@"  # the option "@0" is the first word of a predicate's sense


@cache
def _sense_words(sense: str) -> tuple[str, ...]:
    """Return the prepositions and particles that a sense names, as in `_look_v_up-to`."""
    known = listed("prepositions") | listed("particles")
    parts = (part.replace("+", " ") for part in sense.split("-"))
    return tuple(part for part in parts if part and known.issuperset(part.split()))


def marked(marker: str, phrase: Phrase, head: Node, label: str = "PP") -> Phrase:
    if not marker:
        return phrase
    prepositions = [word("TO" if part == "to" else "IN", part, head) for part in marker.split()]
    return Phrase(label, [*prepositions, phrase], head)


def _marker(state: State, head: Node, role: str, phrase: Phrase, context: str) -> str:
    """Choose the preposition of a noun phrase, or none. The phrase may be a gap."""
    named = _sense_words(head.sense)
    options = {"": ""} if head.pos in ("v", "p") else {}
    options.update(
        (f"{_SENSE}{place}", each)
        for place, each in enumerate(named)
        if head.pos != "v" or each.split()[-1] in listed("prepositions")
    )
    is_gap = phrase.is_asking or not phrase.size
    if phrase.size:
        options.update(
            (each, each) for each in entries("selected prepositions") if each not in named
        )
    options.setdefault("", "")
    roles = "".join(role[-1] for role in head.args if state.argument(head, role))
    features = [
        f"{head.predicate} {role}",
        f"{head.predicate} {role} {roles[-1:]} {context}",
        f"{head.pos} {head.sense} {role} {roles[-1:]}",
        f"{head.pos} {role} {roles[-1:]} {len(named)} {context}",
    ]
    if head.pos == "v" and role != "ARG2":
        features.append(f"{role} {context} {phrase.node and phrase.node.predicate == 'pron'}")
    by_word = {each.split()[-1]: key for key, each in reversed(options.items()) if each}
    seen = None
    if not is_gap:
        token = state.source.leading(phrase.start, by_word)
        seen = by_word[token] if token else token
    least = 0 if seen and seen.startswith(_SENSE) and role[-1] == roles[-1:] else 0.04
    marker = options[state.choose("preposition", list(options), features, seen, least)]
    if marker and not phrase.size and state.source.follows(head, marker.split()[-1]) is False:
        return ""
    is_recipient = role == "ARG3" and head.lemma in listed("dative") and context == "active"
    return marker or ("to" if is_recipient and is_gap and phrase.size else "")


def complement(state: State, head: Node, role: str, context: str = "") -> Item | None:
    """Realize one argument, unless it is unbound or said elsewhere."""
    node = state.argument(head, role)
    if not node or node in state.postponed:
        return None
    if not node.is_nominal:
        if node in state.said or node in state.open:
            return None
        if structure.is_handle(head, role):
            phrase = clauses.complement_clause(state, head, role, node)
        elif not (phrase := modifiers.adjunct(state, node, head) or empty("NP")).size:
            return None
        kind = f"{role} clause {phrase.category}"
        return Item([phrase], [kind, f"{head.predicate} {role}", size_class(phrase.size)])
    phrase = nouns.reference(state, node)
    if not phrase.size and (head.pos != "v" or context != "active"):
        return None
    marker = _marker(state, head, role, phrase, context)
    features = [f"{role} {marker}", f"{head.predicate} {role}", size_class(phrase.size)]
    features.append(f"{head.pos} marked {bool(marker)}")
    phrase = marked(
        marker, phrase, head, "PP-CLR" if head.pos == "v" and context != "noun" else "PP"
    )
    return Item([phrase], features, tier=1 if marker or phrase.size > 6 else 0)


def following(state: State, head: Node, skip: str = "ARG1", context: str = "") -> list[Item]:
    """Realize the arguments of a head but one: noun phrases first, as clauses may share them."""
    roles = sorted((r for r in head.args if r != skip), key=lambda r: structure.is_handle(head, r))
    return [item for role in roles if (item := complement(state, head, role, context))]


def of_verb(state: State, verb: Node, context: str = "active") -> list[Item]:
    if verb.predicate in listed("clefts") and (focus := state.argument(verb, "ARG1")):
        return _cleft(state, verb, focus)
    passive = structure.passive_role(state, verb)
    is_copula = verb.predicate in listed("copulas") or verb.lemma in listed("linking verbs")
    items: list[Item] = []
    if is_copula and verb.lemma in ("be", ""):
        for role in verb.args:
            if node := state.argument(verb, role):
                items += _predicate_of_be(state, verb, role, node)
    else:
        items = following(state, verb, context=context if passive is None else "passive")
    is_naming = verb.predicate in listed("naming verbs")
    if is_naming and (small := _small_clause(items, passive is not None)):
        return [small, *_agent(state, verb, passive), *items]
    if passive is not None:
        trace = empty("NP")
        is_named = listed("prepositions").intersection(_sense_words(verb.sense))
        is_left_out = "ARG3" in verb.args and not state.argument(verb, "ARG3")
        is_stranded = is_named and passive == "ARG2" and not is_left_out  # "it is relied on"
        marker = _marker(state, verb, passive, trace, "active") if is_stranded else ""
        items.insert(0, Item([marked(marker, trace, verb, "PP-CLR")], [], tier=-1))
    items += _agent(state, verb, passive)
    if item := complement(state, verb, "ARG1", context) if _has_own_first(verb, context) else None:
        items.append(item)
    if is_copula or verb.predicate == "eventuality":  # "the aim is to sail"
        for item in items[:1]:
            item.phrases[0].tagged("PRD" * (item.phrases[0].category in ("NP", "S", "SBAR")))
    return [*items, *_particles(state, verb, items)]


def _agent(state: State, verb: Node, passive: str | None) -> list[Item]:
    agent = state.argument(verb, "ARG1")
    if passive is None or not agent or not agent.is_nominal:
        return []
    by = marked("by", nouns.reference(state, agent).tagged("LGS"), verb)
    return [Item([by], ["agent", size_class(by.size)])] if by.size > 1 else []


def _small_clause(items: list[Item], is_passive: bool) -> Item | None:
    """Take the noun phrases of "call it a sluice" out of the complements, as one clause."""
    bare = [item for item in items if item.phrases[0].label == "NP"]
    if len(bare) + is_passive != 2:
        return None
    name, *named = (item.phrases[0] for item in bare)
    subject = named[0] if named else empty("NP")
    items[:] = [item for item in items if item not in bare]
    return Item([Phrase("S", [subject.tagged("SBJ"), name.tagged("PRD")], name.node)], [], tier=0)


def _has_own_first(verb: Node, context: str) -> bool:
    return structure.is_handle(verb) or context == "noun"


def _predicate_of_be(state: State, verb: Node, role: str, node: Node) -> list[Item]:
    is_subject = role == "ARG1" and verb.predicate not in listed("existentials")
    if not node.is_nominal:
        if verb.predicate in listed("raising"):
            return [Item([clauses.clause(state, node, clauses.TO)], ["ARG1 clause S"])]
        return list(filter(None, [complement(state, verb, role)]))
    if is_subject or node in state.postponed:
        return []
    phrase = nouns.reference(state, node)
    return [Item([phrase], ["predicate", size_class(phrase.size)], tier=int(phrase.size > 2))]


def _cleft(state: State, verb: Node, focus: Node) -> list[Item]:
    """Realize what follows "it is" in "It is Mira who sang"."""
    if focus.is_nominal:
        phrase = nouns.reference(state, focus)
    else:
        phrase = modifiers.adjunct(state, focus, verb) or empty("NP")
    items = [Item([phrase.tagged("PRD")], [], tier=0)]
    if rest := state.argument(verb, "ARG2"):
        items.append(Item(wh.relative(state, rest, focus, []), [], tier=2))
    return items


def _particles(state: State, verb: Node, items: list[Item]) -> list[Item]:
    """Say the particles of a verb's sense that no argument has taken as its preposition."""
    firsts = [next(item.phrases[0].leaves(), None) for item in items]
    taken = [leaf.word for leaf in firsts if leaf and leaf.label in ("IN", "TO")]
    last = max((role for role in verb.args if state.argument(verb, role)), default="")
    found = []
    for place, particle in enumerate(_sense_words(verb.sense)):
        if particle in taken or particle not in listed("particles"):
            continue
        features = [f"{verb.predicate} {place}", f"{verb.predicate} {place} {last}"]
        features += [f"{particle} {last}", f"{particle} {bool(taken)}"]
        is_sure = particle == verb.sense and particle not in listed("selected prepositions")
        if is_sure or state.whether(
            "particle", features, state.source.follows(verb, particle), 0.15
        ):
            label, tag = (
                ("ADVP", "RB") if particle in listed("adverbial particles") else ("PRT", "RP")
            )
            found.append(Item([Phrase(label, [word(tag, particle, verb)], verb)], [], tier=-2))
    for item, leaf in zip(items, firsts, strict=True):
        if found and item.tier == 0 and leaf and leaf.label == "PRP":
            item.tier = -3  # "put it down"
    return found
