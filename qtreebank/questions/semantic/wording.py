"""Compares a realized statement with its source sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from qtreebank.mrs.vocabulary import listed

_REACH = 3  # function words that an answer may begin or end with


def supplied(words: Sequence[str], tags: Sequence[str], steps: Sequence[str]) -> set[str]:
    """Return the words that a statement may have though its sentence lacks them."""
    if listed("rewording").isdisjoint(steps):
        return set(listed("open"))
    finite = (word for word, tag in zip(words, tags, strict=True) if tag in ("VBZ", "VBP", "VBD"))
    return {*listed("open"), *listed("supplied"), *finite}


def departures(words: Sequence[str], source: Sequence[str], supplied: Iterable[str]) -> set[int]:
    """Return the words, counted from 1, at which a statement strays from its source.

    An MRS leaves some wording open, and where the realizer has not chosen as the writer did, it is
    often wrong: a word is new and not `supplied` by decomposition, two have changed places or come
    apart, or a small one between them is lost.

    >>> departures("used by Ada".split(), "It is used by Ada".split(), [])
    set()
    >>> departures("used Ada".split(), "It is used by Ada".split(), [])
    {1, 2}
    """
    known = {*source, *supplied}
    opening = next((word for word in source if word[0].isalpha()), "")
    follower = source[source.index(opening) + 1 :][:1] if opening else ()
    if not any(word[0].isupper() for word in follower):
        known.add(opening.lower())
    found = {at for at, word in enumerate(words, 1) if word not in known}
    lower = [word.lower() for word in source]
    adjacent, small = set(pairwise(lower)), listed("small")
    parted = {
        (lower[at], lower[at + gap + 1])
        for gap in (1, 2)
        for at in range(len(lower) - gap - 1)
        if small.issuperset(lower[at + 1 : at + gap + 1])
    }
    for at, (left, right) in enumerate(pairwise(map(str.lower, words)), 1):
        if (left, right) not in adjacent and ((left, right) in parted or (right, left) in adjacent):
            found |= {at, at + 1}
    return found | _come_apart([word.lower() for word in words], lower)


def _come_apart(words: list[str], source: list[str]) -> set[int]:
    """Return the source's neighbours that are in their order, but with other words between."""
    counts = Counter(words) + Counter(source)
    once = {word: at for at, word in enumerate(words, 1) if counts[word] == 2 and word.isalnum()}
    pairs = [
        (once[left], once[right])
        for left, right in pairwise(source)
        if {left, right} <= once.keys()
    ]
    return {at for left, right in pairs if right > left + 2 for at in (left + 1, right)}


def widened(
    extent: tuple[int, int], words: Sequence[str], source: Sequence[str]
) -> tuple[int, int]:
    """Widen an answer's tokens over its outer words that have no predication, such as "to"."""
    first, last = extent
    said, lower = [word.lower() for word in words], [word.lower() for word in source]
    sizes = range(1, min(_REACH + 1, len(said)))
    before = [n for n in sizes if n < first and said[: n + 1] == lower[first - 1 - n : first]]
    after = [n for n in sizes if said[-n - 1 :] == lower[last - 1 : last + n]]
    return first - max(before, default=0), last + max(after, default=0)
