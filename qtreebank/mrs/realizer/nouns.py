"""Noun phrases: a determiner, modifiers before and after, and a head."""

from qtreebank.mrs.realizer import (
    adjectives,
    complements,
    coordination,
    determiners,
    heads,
    modifiers,
    structure,
    wh,
)
from qtreebank.mrs.realizer.choices import Item, size_class, spread
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.phrases import Phrase, asking, empty, flattened, word
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import listed


def reference(state: State, noun: Node) -> Phrase:
    """Realize a noun the first time; after that it is a relative word, or empty."""
    if noun in state.gaps:
        state.gaps.remove(noun)
        return Phrase("NP", [asking(word("WDT", "which", noun), noun.variable)], noun)
    if noun in state.said:
        return empty("NP")
    with state.within(noun):
        return wh.free_relative(state, noun) or _noun_phrase(state, noun)


def _noun_phrase(state: State, noun: Node) -> Phrase:
    state.said.add(noun)
    gerund = heads.gerund(state, noun)
    head, after = ([gerund], []) if gerund else heads.head(state, noun)
    opening = [] if gerund else determiners.determiner(state, noun, head)
    outer: list[Item] = []
    before: list[Item] = []
    for node in noun.modifiers:
        if node not in state.said:
            _modify(state, noun, node, head, (outer, before, after))
    before = state.order("adjective order", before)
    base = [*spread(outer), *opening, *_hyphenated(state, before, head)]
    base = heads.finished(noun, base)
    rest = spread(state.order("noun order", after))
    if not base:
        return Phrase("NP", rest, noun) if rest else heads.last_resort(noun)
    is_whole = len(base) == 1 and base[0].category in ("NP", "S", "UCP")
    inner = base[0] if is_whole else Phrase("NP", base, noun)
    if rest and all(part.category in ("S", "SBAR") for part in rest) and not noun.modifiers:
        return Phrase("NP", [*base, *rest], noun)
    return Phrase("NP", [inner, *rest], noun) if rest else inner


def _modify(
    state: State,
    noun: Node,
    node: Node,
    head: list[Phrase],
    places: tuple[list[Item], list[Item], list[Item]],
) -> None:
    """Realize one modifier, and put it before the determiner, before the noun or after it."""
    outer, before, after = places
    context = [
        f"noun {noun.predicate}",
        f"{node.pos} {noun.quantifier and noun.quantifier.predicate}",
    ]
    if wh.is_relative(state, node, noun):
        parts = wh.relative(state, node, noun, context)
        size = sum(part.size for part in parts)
        after.append(Item(parts, [f"relative {parts[0].label} {node.is_finite}", size_class(size)]))
        return
    if node.predicate == "compound" and coordination.is_conjoined(state, node):
        state.say(node)
        return
    if structure.is_operator(state, node) or node.pos == "v":
        phrase: Phrase | None = adjectives.scoped(state, node, noun)
    else:
        phrase = modifiers.adjunct(state, node, noun)
    if not phrase:
        return
    features = _features(state, node, phrase)
    if phrase.category == "ADVP" and node.pos != "p" and node.label != noun.label:
        outer.append(Item(flattened(phrase), features))
        return
    front, rest = _attributive(phrase, node)
    if front and _goes_before(state, noun, node, front, head, [*features, f"rest {bool(rest)}"]):
        before.append(Item(flattened(front), features, tier=0 if front.is_asking else 1))
        if rest:
            after.append(Item(rest, [f"rest {rest[0].category}", size_class(phrase.size)]))
    elif node.predicate == "compound":
        head += flattened(phrase)
    else:
        if node.predicate == "appos":
            other = state.argument(node, "ARG2")
            context.append(f"appos {noun.predicate} {other and other.predicate}")
        if not phrase.children:
            phrase = Phrase("NP", [phrase], node)
        parts = modifiers.set_off(state, phrase, [*features, *context])
        after.append(Item(parts, [*features, f"set off {len(parts) > 1}"]))


def _features(state: State, node: Node, phrase: Phrase) -> list[str]:
    features = modifiers.features(state, node, phrase)
    if other := state.argument(node, "ARG2") if node.predicate == "compound" else None:
        features.append(f"compound {other.pos} {other.carg is None} {size_class(phrase.size)}")
    elif phrase.category in ("ADJP", "VP"):
        tags = [leaf.label for leaf in phrase.leaves()]
        features += [f"tags {' '.join(tags[:2])}", f"ending {node.lemma[-2:]}"]
    return features


def _attributive(phrase: Phrase, node: Node) -> tuple[Phrase | None, list[Phrase]]:
    """Return a modifier as it would stand before a noun, if it can, and what it leaves behind."""
    if node.predicate == "compound" or phrase.category in ("CD", "QP", "JJ"):
        return phrase, []
    if phrase.category in ("ADJP", "ADVP") or (
        node.pos == "c" and phrase.category in ("UCP", "NP")
    ):
        return adjectives.split(phrase)
    if phrase.category == "VP":
        leaves = list(phrase.leaves())
        is_short = leaves and leaves[-1].label in ("VBG", "VBN", "RP") and not phrase.is_asking
        if is_short and not any(leaf.label in ("IN", "TO", "DT") for leaf in leaves):
            return Phrase("ADJP", leaves, phrase.node), []
    return None, []


def _goes_before(
    state: State, noun: Node, node: Node, front: Phrase, head: list[Phrase], features: list[str]
) -> bool:
    if (
        front.is_asking
        or (node.predicate == "compound" and not (noun.carg and head))
        or (not head and front.size == 1)
    ):
        return True
    seen = None
    if front.start is not None and head and head[0].start is not None:
        seen = "before" if front.start <= head[0].start else "after"
    kind = noun.predicate if not noun.lemma else "noun"
    features = [*features, f"{kind} {front.category}", f"{node.pos} {features[-1]}"]
    return state.choose("adjective side", ("before", "after"), features, seen) == "before"


def _hyphenated(state: State, before: list[Item], head: list[Phrase]) -> list[Phrase]:
    """Join the words before a noun that are written as one."""
    parts = [part for item in before for part in _joined(state, item.phrases, "modifier")]
    if not parts or not head:
        return [*parts, *head]
    return [*_joined(state, [*parts, head[0]], ""), *head[1:]]


def _joined(state: State, parts: list[Phrase], context: str) -> list[Phrase]:
    """Join words as the source does; within a modifier, by the model too."""
    found: list[Phrase] = []
    for part in parts:
        if context and part.category == "ADJP" and not part.is_asking:
            inner = _joined(state, part.children, "ADJP")
            part = inner[0] if len(inner) == 1 else Phrase(part.label, inner, part.node)
        left = found[-1] if found else None
        if left and left.word[-1:].isalnum() and part.word[:1].isalnum() and not left.asks:
            joint = state.source.joint(left.end, part.start)
            seen = None if joint is None else bool(joint)
            features = [f"{context} {left.label} {part.label}", f"{left.word.lower()} -"]
            features += [f"- {part.word.lower()}"]
            if state.whether("hyphen", features, seen) if context else seen:
                tag = "JJ" if context and not part.label.startswith("NNP") else part.label
                whole = word(tag, f"{left.word}-{part.word}", part.node)
                state.merged.add(left.node)
                whole.start, whole.end = left.start, part.end
                found[-1] = whole
                continue
        found.append(part)
    return found


def arguments(state: State, noun: Node) -> list[Item]:
    """Realize the complements of a noun."""
    if noun.predicate in listed("sequences"):
        return []
    return complements.following(state, noun, skip="")
