"""Samples questions so that their shapes and lengths follow a mix."""

import logging
import math
import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from qtreebank.english.shapes import BANDS, QUESTION_SHAPES, Cell, cell_of
from qtreebank.errors import QtreebankError
from qtreebank.questions.mix import Mix, variation
from qtreebank.questions.record import Question
from qtreebank.trees.arrays import Array

_FAR = 0.2  # a distance, beyond the tolerance, that deserves a warning
_SCARCE = 4  # a cell is scarce if it runs out this many times sooner than the median one
_SPOOL_BATCH = 256

log = logging.getLogger("qtreebank")


def like(questions: Iterable[Question], mix: Mix) -> Iterator[Question]:
    """Yield, in their order, as many of the questions as can follow the mix.

    Higher scores win among questions of one shape and length. Nothing comes out until all have
    been read; they wait in a temporary file.

    >>> from qtreebank import Tree, generate
    >>> tree = Tree.parse("(S (NP-SBJ (NNP Ada)) (VP (VBD sold) (NP (NNS figs))) (. .))")
    >>> [question.text for question in like(generate(tree), Mix.of(["Who won?"]))]
    ['Who sold figs?']
    """
    if not mix.total:
        raise QtreebankError("a mix without questions cannot be followed")
    scores: defaultdict[Cell, Counter[float]] = defaultdict(Counter)
    measured = ((cell, q) for q in questions if (cell := cell_of(q.text)))
    with tempfile.TemporaryFile() as spool:
        batches = 0
        while batch := list(islice(measured, _SPOOL_BATCH)):
            pickle.dump(batch, spool)
            batches += 1
            for cell, question in batch:
                scores[cell][_level(question)] += 1

        supply = np.zeros((len(QUESTION_SHAPES), len(BANDS)))
        for cell, levels in scores.items():
            supply[cell] = levels.total()
        quotas = _quotas(mix.table(), supply, mix.tolerance)
        _warn_of_shortage(mix, supply, quotas)
        gates = {cell: _Gate(levels, int(quotas[cell])) for cell, levels in scores.items()}

        spool.seek(0)
        for _ in range(batches):
            for cell, question in pickle.load(spool):
                if gates[cell].admits(_level(question)):
                    yield question


def _level(question: Question) -> float:
    """Scores are tallied to three places, which bounds the tallies."""
    return round(question.score, 3)


class _Gate:
    """Admits the best `quota` of a cell. Ties at the lowest score are spread over the input."""

    def __init__(self, levels: Counter[float], quota: int) -> None:
        for self.lowest in sorted(levels, reverse=True):
            if quota <= levels[self.lowest]:
                break
            quota -= levels[self.lowest]
        self.places, self.tied = quota, levels[self.lowest]
        self.credit = self.tied // 2

    def admits(self, level: float) -> bool:
        if level != self.lowest:
            return level > self.lowest
        admitted, self.credit = divmod(self.credit + self.places, self.tied)
        return admitted > 0


def _quotas(wanted: Array, supply: Array, tolerance: float) -> Array:
    """Return how many to take from each cell.

    The attainable mix is the best that a sample of the least acceptable size can have. The sample
    grows from there for as long as it stays within the tolerance of that mix.
    """
    supply = supply * wanted.any(axis=1, keepdims=True)
    if not supply.any():
        return supply
    size, most = _least_size(wanted, supply), int(supply.sum())
    attainable = _allot(wanted, supply, size)
    while size < most:
        middle = (size + most + 1) // 2
        if variation(_allot(wanted, supply, middle), attainable) <= tolerance:
            size = middle
        else:
            most = middle - 1
    exact = _allot(wanted, supply, size)
    by_shape = _whole(exact.sum(axis=1), size)
    return np.array([_whole(row, int(total)) for row, total in zip(exact, by_shape, strict=True)])


def _least_size(wanted: Array, supply: Array) -> int:
    """Return the size below which no scarce cell may push the sample."""
    least = math.sqrt(supply.sum())
    both = (wanted > 0) & (supply > 0)
    if both.any():
        shares = wanted[both] / wanted[both].sum()
        runs_out_at = supply[both] / shares
        median = np.quantile(runs_out_at, 0.5, weights=shares, method="inverted_cdf")
        least = max(least, median / _SCARCE)
    return math.ceil(least)


def _allot(wanted: Array, supply: Array, size: int) -> Array:
    """Share out a sample, in fractions: by shape first, and then by length within each shape."""
    taken = np.zeros_like(supply)
    by_shape = _fill(wanted.sum(axis=1), supply.sum(axis=1), size)
    for row in by_shape.nonzero()[0]:
        asked = by_shape[row] * wanted[row] / wanted[row].sum()
        taken[row] = np.minimum(asked, supply[row])
        for band, missing in enumerate(asked - taken[row]):
            for near in np.abs(np.arange(len(BANDS)) - band).argsort(kind="stable"):
                extra = min(missing, supply[row, near] - taken[row, near])
                taken[row, near] += extra
                missing -= extra
    return taken


def _fill(weights: Array, limits: Array, size: float) -> Array:
    """Divide `size` by weight. What a part cannot take goes to the others, again by weight."""
    parts = np.zeros_like(limits)
    left = weights.sum()
    for at in sorted(weights.nonzero()[0], key=lambda at: limits[at] / weights[at]):
        parts[at] = min(limits[at], size * weights[at] / left)
        size, left = size - parts[at], left - weights[at]
    return parts


def _whole(parts: Array, total: int) -> Array:
    """Round to whole numbers with the given sum, by largest remainder."""
    whole = np.floor(parts + 1e-6)
    whole[(whole - parts).argsort(kind="stable")[: total - int(whole.sum())]] += 1
    return whole


def _warn_of_shortage(mix: Mix, supply: Array, quotas: Array) -> None:
    """Name the shapes that are absent, or used up at under two thirds of their share."""
    size, short = quotas.sum(), []
    for shape, share in mix.shares.items():
        found = int(supply[QUESTION_SHAPES.index(shape)].sum())
        if not found or found < share * size * 2 / 3:
            short.append(f"{shape} ({share:.1%} wanted, {found or 'none'} found)")
    name = f"the mix of {mix.name}" if mix.name else "the mix"
    if short:
        outcome = "" if size else "; no question is kept"
        log.warning("the input cannot supply %s: %s%s", name, ", ".join(short), outcome)
    elif (distance := variation(mix.table(), quotas)) > _FAR + mix.tolerance:
        message = (
            "too few questions have the shapes and lengths for %s: %.0f%% of those kept differ"
        )
        log.warning(message, name, 100 * distance)
