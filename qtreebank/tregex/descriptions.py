"""What a pattern says of one node by itself: `NP`, `@NP|PP`, `!/^VB/`, `__`, `_ROOT_`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.trees.labels import category, name_and_type, without_backslashes
from qtreebank.trees.vocabulary import Vocabulary

Property = Callable[[Forest, Array], Array]
"""Tells for each node whether something is true of it; written `{name}` in a pattern."""


def any_of(choices: list[Property], *, negated: bool) -> Property:
    def holds(forest: Forest, nodes: Array) -> Array:
        mask = choices[0](forest, nodes)
        for choice in choices[1:]:
            mask = mask | choice(forest, nodes)
        return ~mask if negated else mask

    return holds


def _seen_category(text: str) -> str:
    return category(without_backslashes(text))


def _name(text: str) -> str:
    return name_and_type(text)[0]


def _type(text: str) -> str:
    return name_and_type(text)[-1]


@dataclass(frozen=True)
class Description:
    """A test of a label. With no labels and no regex, and unless `root`, it is true of all.

    A label such as `owl_n1@n_-_c_le` fits if the whole does, or either half.
    """

    labels: frozenset[str] = frozenset()
    regex: Any = None
    root: bool = False
    basic: bool = False
    negated: bool = False

    @property
    def is_wildcard(self) -> bool:
        return not (self.labels or self.regex or self.root or self.negated)

    @cached_property
    def _by_table(self) -> bool:
        """Whether comparing symbols is wrong, as a star may be written `\\*`, or is slower."""
        inexact = any(self.basic or "*" in label for label in self.labels)
        return bool(self.regex) or inexact or len(self.labels) > 4

    def seen(self, text: str) -> str:
        """Return the part of a label that this description is compared with."""
        return (_seen_category if self.basic else without_backslashes)(text)

    def _accepted(self, vocabulary: Vocabulary, symbols: Array) -> Array:
        accepted = self._accepted_whole(vocabulary, symbols)
        if vocabulary.halves():
            for side in (_name, _type):
                accepted |= self._accepted_whole(vocabulary, vocabulary.rewrite(side, symbols))
        return accepted

    def _accepted_whole(self, vocabulary: Vocabulary, symbols: Array) -> Array:
        seen = vocabulary.rewrite(_seen_category if self.basic else without_backslashes, symbols)
        if self.regex:
            return np.fromiter(map(bool, map(self.regex.search, vocabulary.spell(seen))), bool)
        wanted = np.array([vocabulary.get(text, -1) for text in self.labels])
        return (seen == wanted[:, None]).any(axis=0)

    def holds(self, forest: Forest, nodes: Array | None = None) -> Array:
        """Return a mask over `nodes`, or over the whole forest."""
        label = forest.label if nodes is None else forest.label.take(nodes)
        if self._by_table or not forest.vocabulary.halves().isdisjoint(self.labels):
            accepted = partial(self._accepted, forest.vocabulary)
            mask = forest.vocabulary.tabulate(accepted, label, np.int8, self).view(bool)
        elif self.labels:
            first, *others = (forest.vocabulary.get(text, -1) for text in self.labels)
            mask = label == first
            for symbol in others:
                mask |= label == symbol
        else:
            mask = np.full(len(label), not self.root)
        if self.root:
            mask |= (forest.up if nodes is None else forest.up.take(nodes)) == 0
        return ~mask if self.negated else mask

    def find(self, forest: Forest) -> Array:
        """Return every node that fits, in preorder."""
        if self.is_wildcard:
            return np.arange(forest.node_count)
        if self.root and not (self.labels or self.negated):
            return forest.roots
        return self.holds(forest).nonzero()[0]

    def capture(self, forest: Forest, nodes: Array, group: int) -> Array:
        """Return, as symbols, what a group matches in each label; -1 if it takes no part."""
        vocabulary = forest.vocabulary

        def captured(text: str) -> int:
            part = self.seen(text)
            if self.regex:
                found = (self.regex.search(self.seen(t)) for t in (text, *name_and_type(text)))
                part = next(filter(None, found))[group]
            return 0 if part is None else vocabulary[part] + 1

        return vocabulary.lookup(captured, forest.label.take(nodes), key=(self, group)) - 1
