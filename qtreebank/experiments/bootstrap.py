"""The paired bootstrap over test sentences (Koehn 2004; Berg-Kirkpatrick and others 2012)."""

import numpy as np

from qtreebank.trees.arrays import Array

SAMPLES = 10_000

_CELLS = 1 << 21  # of weights held at a time


def percentages(sums: Array) -> Array:
    """Divide along the last axis, which holds what is right and the total; NaN for 0 of 0."""
    with np.errstate(invalid="ignore"):
        return 100 * sums[..., 0] / sums[..., 1]


def resampled(counts: Array, seed: int) -> Array:
    """Return the scores of each resampling of the first axis, the same for all other axes."""
    size, random = len(counts), np.random.default_rng(seed)
    flat, step = counts.reshape(size, -1).astype(float), max(1, _CELLS // size)
    sums = []
    for start in range(0, SAMPLES, step):
        rows = min(step, SAMPLES - start)
        drawn = random.integers(size, size=(rows, size)) + size * np.arange(rows)[:, None]
        sums.append(np.bincount(drawn.ravel(), minlength=rows * size).reshape(rows, size) @ flat)
    return percentages(np.concatenate(sums).reshape(SAMPLES, *counts.shape[1:]))


def interval(gains: Array) -> tuple[float, float, float]:
    """Return the bounds of the middle 95% of resampled gains, and the two-sided p of no gain."""
    gains = gains[~np.isnan(gains)]
    if not len(gains):
        return np.nan, np.nan, np.nan
    low, high = np.percentile(gains, [2.5, 97.5]).tolist()
    rarer = min(int((gains <= 0).sum()), int((gains >= 0).sum()))
    return low, high, min(1.0, 2 * (rarer + 1) / (len(gains) + 1))
