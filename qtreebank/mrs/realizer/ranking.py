"""Picks among the realizations of a question, as Yao (2010, section 4.4.4) does."""

from itertools import pairwise

import numpy as np

from qtreebank.english.fluency import fluency
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest

BETA = 1.0  # how many times the language model counts as much as the model of choices


def best(forest: Forest, odds: Array, bounds: Array) -> Array:
    """Return the best tree of each run, by the F-measure of two probabilities.

    One comes from the `odds` of the tree's choices, the other from the trigram model of questions.
    Both sum to 1 over a run.
    """
    words = forest.words
    runs = forest.bounds(words)
    logs = fluency(forest.vocabulary, forest.label.take(words), runs)
    chosen = []
    for start, stop in pairwise(bounds):
        fluent = logs[start:stop] * (runs[start + 1] - runs[start])
        by_model = np.exp(fluent - fluent.max())
        by_model /= by_model.sum()
        by_choice = odds[start:stop] / odds[start:stop].sum()
        score = by_choice * by_model / (BETA**2 * by_choice + by_model)
        chosen.append(start + score.round(9).argmax())
    return np.array(chosen, np.intp)
