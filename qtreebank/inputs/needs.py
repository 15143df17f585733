"""Keeps items that have only an MRS away from whatever needs trees."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from qtreebank.errors import ItemError
from qtreebank.trees.arrays import NOTHING, Array
from qtreebank.trees.forest import HOLLOW, Forest
from qtreebank.trees.reader import OnBad

_ONLY_MRS = (
    "a tree or a derivation is needed, but this item has only an MRS; use `realize` or "
    "`generate --engine mrs`. (ACE gives derivations unless it is run with -T or --report-labels.)"
)


def need_trees(forests: Iterable[Forest], on_bad: OnBad | None = None) -> Iterator[Forest]:
    """Yield the batches. An MRS without a derivation raises `InputError`, or goes to `on_bad`."""
    for forest in forests:
        origins = forest.origins
        if origins and len(bare := lacking_trees(forest, on_bad)):
            kept = forest.others(bare)
            forest = forest.take(kept)
            forest.origins = replace(origins.take(kept), unanalysed=origins.unanalysed)
        yield forest


def lacking_trees(forest: Forest, on_bad: OnBad | None) -> Array:
    """Return the trees that stand for an MRS alone, having reported each as `need_trees` does."""
    origins = forest.origins
    if not (origins and origins.items and HOLLOW in forest.extras):
        return NOTHING
    wordless = (np.diff(forest.bounds(forest.words)) == 0).nonzero()[0].tolist()
    bare = [tree for tree in wordless if tree in origins.items]
    for tree in bare:
        error = ItemError(_ONLY_MRS, *origins.of(tree))
        if on_bad is None:
            raise error
        on_bad(error)
    return np.array(bare, np.intp)
