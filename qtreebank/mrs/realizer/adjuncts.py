"""Where the adjuncts of a clause go: to its front, among its auxiliaries, or to its end."""

from dataclasses import dataclass, field

from qtreebank.mrs.realizer import clauses, modifiers, structure
from qtreebank.mrs.realizer.choices import Item, size_class
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import Phrase, comma
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed

_LONGEST_ASIDE = 6  # words of a phrase that may stand between subject and verb
_NEXT_TO_BE = 6  # characters from the start of "be" within which an adverb follows it directly


@dataclass
class Places:
    """Adjuncts by their place: before the last auxiliary, before the predicate, after it."""

    early: list[Item] = field(default_factory=list)
    late: list[Item] = field(default_factory=list)
    end: list[Item] = field(default_factory=list)


@dataclass(frozen=True)
class Site:
    """A predicate and its clause. It `is_copula` if it is "be" without an auxiliary."""

    head: Node
    frame: "clauses.Frame"
    auxiliaries: int = 0
    is_copula: bool = False


def place(state: State, site: Site, adjuncts: list[Node]) -> Places:
    """Realize the adjuncts of a predicate, and choose a side for each."""
    places = Places()
    for node in adjuncts:
        if node in state.said or not (phrase := modifiers.adjunct(state, node, site.head)):
            continue
        features = modifiers.features(state, node, phrase)
        is_light = phrase.category in ("ADVP", "INTJ") or node.predicate == "compound"
        options = _options(state, site, node, phrase, is_light)
        seen = _seen(state, site, phrase)
        if seen in ("front", "early") and seen not in options:
            seen = "late" if is_light and phrase.size == 1 else "end"
        context = _context(state, site, node, phrase)
        side = state.choose("adjunct side", options, features + context, seen)
        if side == "front" and site.frame.front is not None:
            is_bare = phrase.size < 2 and state.source.after(phrase.end) == []
            site.frame.front.append(Item([phrase] if is_bare else [phrase, comma(node)], features))
        elif side != "end":
            parts = [phrase] if is_light else [comma(node), phrase, comma(node)]
            (places.early if side == "early" else places.late).append(Item(parts, features))
        elif phrase.start is not None and phrase.start < (site.head.start or 0):
            places.end.append(Item([phrase], features, tier=2))  # it cannot stay where it was
        else:
            features.append(f"{node.predicate} {size_class(phrase.size)}")
            places.end.append(Item(modifiers.set_off(state, phrase, features), features))
    return places


def _options(state: State, site: Site, node: Node, phrase: Phrase, is_light: bool) -> list[str]:
    if phrase.is_asking:
        return ["end"]
    may_precede = node not in state.negated
    options = ["end"] + ["front"] * (may_precede and site.frame.front is not None)
    is_aside = phrase.start is not None and not state.plain and phrase.size <= _LONGEST_ASIDE
    if is_light or is_aside:
        options += ["late"] + ["early"] * (may_precede and (site.auxiliaries > 0 or site.is_copula))
    return options


def _context(state: State, site: Site, node: Node, phrase: Phrase) -> list[str]:
    is_focus, is_scopal = node.variable in state.links.focused, structure.is_handle(node)
    shape = f"{site.head.pos == 'v'} {min(site.auxiliaries, 2)} {site.is_copula}"
    has_object = state.argument(site.head, "ARG2") is not None
    return [
        f"focus {is_focus} {phrase.category} {is_scopal}",
        f"{node.predicate} {is_focus} {site.frame.front is None}",
        f"{phrase.category} {shape} {has_object} {is_scopal}",
        f"{node.predicate} {shape}",
        f"{phrase.category} {site.head.predicate}",
    ]


def _seen(state: State, site: Site, phrase: Phrase) -> str | None:
    """Return the side that an adjunct had in the source, if offsets tell."""
    head, subject = site.head.start, site.frame.subject.start if site.frame.subject else None
    if phrase.start is None or head is None:
        return None
    is_adverb = phrase.category == "ADVP"
    if phrase.start > head:
        return (
            "late" if site.is_copula and is_adverb and phrase.start - head <= _NEXT_TO_BE else "end"
        )
    if (not is_adverb or phrase.start < 3) if subject is None else phrase.start < subject:
        return "front"
    following = state.source.between(phrase.end, head)
    return "early" if site.is_copula or listed("auxiliaries").intersection(following) else "late"
