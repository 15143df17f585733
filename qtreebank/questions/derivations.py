"""Runs the rules of the `derivation` stage, and carries their marks over to the Penn trees."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from qtreebank.erg.penn import are_derivations, to_penn
from qtreebank.errors import EditError
from qtreebank.questions.sentences import SENTENCE
from qtreebank.rules.engine import Event, RuleFailure, Run
from qtreebank.rules.marks import MARKS
from qtreebank.rules.model import DERIVATION, Rule
from qtreebank.trees.arrays import Array, offsets
from qtreebank.trees.forest import Forest


def converted(
    forest: Forest, rules: Sequence[Rule], observer: Callable[[Event], None] | None = None
) -> Forest:
    """Return the batch as Penn trees, in the same order."""
    chosen = are_derivations(forest).nonzero()[0]
    if not len(chosen) or all(rule.stage != DERIVATION for rule in rules):
        return to_penn(forest)
    numbered = forest.noting({SENTENCE: np.arange(len(forest))})
    try:
        edited = Run(rules, observer).through(numbered.take(chosen), [DERIVATION])
    except RuleFailure as failure:
        raise failure.error(forest.describe(int(failure.tree.note(SENTENCE)[0]))) from None
    if len(lost := np.setdiff1d(chosen, edited.note(SENTENCE))):
        raise EditError(f"the derivation rules delete the whole of {forest.describe(lost[0])}")
    edited = Forest.join([edited, numbered.take(forest.others(chosen))])
    edited = edited.take(edited.note(SENTENCE).argsort())
    penn = to_penn(replace(edited, notes={}, origins=forest.origins))
    return replace(penn, extras={**penn.extras, MARKS: _carried_marks(edited, penn)})


def _letters(word: str) -> int:
    return sum(map(str.isalnum, word))


def _spans(forest: Forest) -> tuple[Array, Array]:
    """Return where each node begins and ends, counted in letters: conversion changes none."""
    counts = np.zeros(forest.node_count, np.intp)
    counts[forest.words] = forest.vocabulary.lookup(_letters, forest.label.take(forest.words))
    before = offsets(counts)
    return before[:-1], before.take(forest.end(np.arange(forest.node_count)))


def _carried_marks(derivations: Forest, penn: Forest) -> Array:
    """Mark the nodes over the same words as a marked one, or else the lowest that holds them."""
    marks, carried = derivations.extra(MARKS, np.int64), np.zeros(penn.node_count, np.int64)
    (own_starts, own_ends), (starts, ends) = _spans(derivations), _spans(penn)
    marked = ((marks != 0) & (own_ends > own_starts)).nonzero()[0]
    start, end, bits = own_starts.take(marked), own_ends.take(marked), marks.take(marked)
    nodes = penn.words.take(ends.take(penn.words).searchsorted(start, "right"))
    while (short := (ends.take(nodes) < end) & (penn.up.take(nodes) > 0)).any():
        nodes = np.where(short, penn.parent(nodes), nodes)
    while len(nodes):
        np.bitwise_or.at(carried, nodes, bits)
        above = penn.parent(nodes)
        same = (starts.take(above) == starts.take(nodes)) & (ends.take(above) == ends.take(nodes))
        nodes, bits = above[same & (above != nodes)], bits[same & (above != nodes)]
    return carried
