"""Compares a predicted sentence with the gold one.

Every measure is a ratio of sums over sentences, so one bootstrap serves them all.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from qtreebank.experiments import evalb
from qtreebank.experiments.conllu_files import BLANK
from qtreebank.experiments.trainers import Sentence, Task

NOTHING = "-"  # in a confusion of brackets: no phrase has this span


@dataclass
class Marks:
    """For each measure what is right and out of how many; each mistake as gold, found, words."""

    counts: dict[str, tuple[int, int]]
    mistakes: list[tuple[str, str, str]]


def _share(hits: Iterable[bool]) -> tuple[int, int]:
    listed = list(hits)
    return sum(listed), len(listed)


def _same(gold: Sequence[object] | None, found: Sequence[object] | None) -> list[bool]:
    return [a == b for a, b in zip(gold or (), found or (), strict=True) if a != BLANK]


def _confused(
    gold: Sequence[str], found: Sequence[str], words: Sequence[str]
) -> list[tuple[str, str, str]]:
    return [row for row in zip(gold, found, words, strict=True) if row[0] != row[1]]


def tags(gold: Sentence, found: Sentence, known: Collection[str]) -> Marks:
    hits = [a == b for a, b in zip(gold.tags, found.tags, strict=True)]
    pairs = list(zip(gold.words, hits, strict=True))
    counts = {
        "token": _share(hits),
        "sentence": _share([all(hits)]),
        "known": _share(hit for word, hit in pairs if word in known),
        "unknown": _share(hit for word, hit in pairs if word not in known),
    }
    return Marks(counts, _confused(gold.tags, found.tags, gold.words))


def dependencies(gold: Sentence, found: Sentence, known: Collection[str]) -> Marks:
    """Score as the CoNLL 2018 shared task does: every word, and relations without subtypes."""
    wanted, given = ([r.partition(":")[0] for r in s.relations or ()] for s in (gold, found))
    attached = _same(gold.heads, found.heads)
    labelled = [ok and a == b for ok, a, b in zip(attached, wanted, given, strict=True)]
    counts = {
        "LAS": _share(labelled),
        "UAS": _share(attached),
        "sentence": _share([all(labelled)]),
        "tags": _share(_same(gold.tags, found.tags)),
    }
    return Marks(counts, _confused(wanted, given, gold.words))


def brackets(gold: Sentence, found: Sentence, known: Collection[str]) -> Marks:
    """A sentence that got no tree has no brackets."""
    wanted, given = (evalb.brackets(s.tree or "", gold.tags) for s in (gold, found))
    matched, short = (wanted & given).total(), len(gold.words) <= evalb.SHORT
    both = wanted.total() + given.total()
    scored = [at for at, tag in enumerate(gold.tags) if tag not in evalb.PUNCTUATION]
    counts = {
        "F1": (2 * matched, both),
        "precision": (matched, given.total()),
        "recall": (matched, wanted.total()),
        f"F1-{evalb.SHORT}": (2 * matched * short, both * short),
        "sentence": _share([wanted == given]),
        "tags": _share(gold.tags[at] == found.tags[at] for at in scored),
    }
    spans: dict[tuple[int, int], tuple[list[str], list[str]]] = {}
    for side, unmatched in enumerate([wanted - given, given - wanted]):
        for label, start, end in unmatched.elements():
            spans.setdefault((start, end), ([], []))[side].append(label)
    mistakes = [
        (missed, extra, " ".join(gold.words[scored[start] : scored[end - 1] + 1]))
        for (start, end), sides in spans.items()
        for missed, extra in zip_longest(*sides, fillvalue=NOTHING)
    ]
    return Marks(counts, mistakes)


SCORERS: dict[Task, Callable[[Sentence, Sentence, Collection[str]], Marks]] = {
    "tags": tags,
    "dependencies": dependencies,
    "brackets": brackets,
}
