"""Builds forests of derivation trees from items. An MRS alone is a tree without words."""

import logging
from collections.abc import Iterable, Iterator

import numpy as np

from qtreebank.erg import udf
from qtreebank.erg.items import RawItem, report
from qtreebank.erg.words import Speller
from qtreebank.errors import InputError
from qtreebank.trees import vocabulary
from qtreebank.trees.forest import CHAR_END, CHAR_START, HOLLOW, Columns, Forest, Item, Origins
from qtreebank.trees.reader import OnBad

BATCH = 1 << 16  # nodes
BARE_BATCH = 500  # items that have only an MRS


def forests(file: str, items: Iterable[RawItem], on_bad: OnBad | None = None) -> Iterator[Forest]:
    """Yield the derivations of one file's items in batches, and log how many items have none.

    A fault raises `InputError`, or is passed to `on_bad`.
    """
    batch = _Batch(file)
    met = unanalysed = 0
    for item in items:
        met += 1
        if not (item.derivation or item.mrs):
            unanalysed += 1
            batch.unanalysed += 1
            continue
        if len(batch.labels) >= BATCH or len(batch.hollow) >= BARE_BATCH:
            yield batch.forest()
            batch = _Batch(file)
        try:
            batch.add(item)
        except InputError as error:
            report(item.fault(error.reason), on_bad)
    warn_of_unanalysed(file, unanalysed, met)
    if batch.labels or batch.unanalysed:
        yield batch.forest()


def warn_of_unanalysed(file: str, unanalysed: int, met: int) -> None:
    if unanalysed:
        have = "has" if unanalysed == 1 else "have"
        message = f"{file}: {unanalysed:,} of {met:,} item{'s' * (met > 1)} {have} no analysis"
        logging.getLogger("qtreebank").warning(message)


class _Batch:
    def __init__(self, file: str) -> None:
        self.file = file
        self.labels: list[str] = []
        self.depths: list[int] = []
        self.spans: list[int] = []  # node, start and end of each word
        self.hollow: list[int] = []
        self.numbers: list[int] = []
        self.lines: list[int] = []
        self.items: list[Item] = []
        self.unanalysed = 0

    def add(self, item: RawItem) -> None:
        if item.derivation:
            self._add_derivation(item)
        else:
            self.hollow.append(len(self.labels) + 1)
            self.labels += "", ""
            self.depths += 0, 1
        self.numbers.append(item.id)
        self.lines.append(item.line)
        self.items.append(Item(item.text, item.mrs))

    def _add_derivation(self, item: RawItem) -> None:
        nodes = udf.decode(item.derivation)
        words = map(Speller(item.text).words, nodes.terminals)
        labels, depths, first = self.labels, self.depths, len(self.labels)
        inner = False  # whether the last node is one that still waits for a word
        for label, depth in zip(nodes.labels, nodes.depths, strict=True):
            if inner and depths[-1] >= depth:
                self._drop_wordless(first, depth)
            if label:
                labels.append(label)
                depths.append(depth)
                inner = True
                continue
            for spelling, start, end in next(words):
                self.spans += len(labels), start, end
                labels.append(spelling)
                depths.append(depth)
                inner = False
        self._drop_wordless(first, 0)
        if len(labels) == first:
            raise InputError("this derivation has no words")

    def _drop_wordless(self, first: int, depth: int) -> None:
        """Drop the nodes since the last word, down to a depth: they stood over bare markup."""
        kept = max(first, self.spans[-3] + 1 if self.spans else 0)
        while len(self.labels) > kept and self.depths[-1] >= depth:
            del self.labels[-1], self.depths[-1]

    def forest(self) -> Forest:
        words, *offsets = np.array(self.spans, np.int32).reshape(-1, 3).T
        start, end = np.zeros((2, len(self.labels)), np.int32)
        start[words], end[words] = offsets
        known = vocabulary.current()
        extras: Columns = {CHAR_START: start, CHAR_END: end}
        if self.hollow:
            extras[HOLLOW] = np.isin(np.arange(len(self.labels)), self.hollow)
        forest = Forest.build(known, known.symbols(self.labels), np.array(self.depths), extras)
        numbers, lines = np.array(self.numbers, np.int64), np.array(self.lines, np.int64)
        forest.origins = Origins([self.file], np.zeros(len(numbers), np.intp), numbers, lines)
        forest.origins.items = dict(enumerate(self.items))
        forest.origins.unanalysed = self.unanalysed
        return forest
