"""What every format is given to write: some trees, with their question records if they have any."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from qtreebank.errors import InputError
from qtreebank.trees import treebank
from qtreebank.trees.arrays import Array, distinct
from qtreebank.trees.forest import Forest
from qtreebank.trees.reader import OnBad, read_batches
from qtreebank.trees.tree import Tree
from qtreebank.trees.vocabulary import Vocabulary

if TYPE_CHECKING:  # converting a treebank starts sooner without the records
    from qtreebank.questions.record import Question

    Content = treebank.Trees | Iterable[Question | Tree | Forest]

QUESTIONS = 2000  # in one batch


class Batch:
    """Questions, or the trees of a treebank, which have no `questions`."""

    def __init__(self, content: Sequence[Question] | Forest, first: int = 1) -> None:
        """Trees that were not read from a file are numbered on from `first`."""
        self.questions: Sequence[Question] = () if isinstance(content, Forest) else content
        self._content, self._first = content, first

    def __len__(self) -> int:
        return len(self._content)

    @cached_property
    def forest(self) -> Forest:
        if isinstance(self._content, Forest):
            return self._content
        text = "".join(question.brackets + "\n" for question in self.questions)
        return Forest.join(list(read_batches([("", [text])])))

    @cached_property
    def places(self) -> list[tuple[str, int]]:
        """The source document and tree number of each."""
        if self.questions:
            return [(question.source.file, question.source.index) for question in self.questions]
        from qtreebank.questions.sentences import places

        return places(self.forest, self._first)

    @cached_property
    def ids(self) -> list[str]:
        if self.questions:
            return [question.id for question in self.questions]
        return [f"{file}:{number}".lstrip(":") for file, number in self.places]

    def take(self, rows: Array) -> Batch:
        """Return some of the batch, in their places."""
        if len(rows) == len(self):
            return self
        if self.questions:
            return Batch([self.questions[row] for row in rows.tolist()])
        part = Batch(self.forest.take(rows))
        part.forest.origins = self.forest.origins and self.forest.origins.take(rows)
        part.places = [self.places[row] for row in rows.tolist()]
        return part

    def as_penn(self) -> Batch:
        """Return the batch with its ERG derivations converted."""
        from qtreebank.erg.penn import to_penn

        return self if self.questions else Batch(to_penn(self.forest), self._first)

    def tagged(self, on_bad: OnBad | None) -> Batch:
        """Return the trees that have a tag on every word. The others are errors."""
        forest = self.forest
        parents = forest.parent(forest.words)
        bare = forest.words[(forest.size.take(parents) != 2) | (forest.label.take(parents) == 0)]
        trees, first = np.unique(forest.tree_of(bare), return_index=True)
        words = forest.vocabulary.spell(forest.label.take(bare.take(first)))
        for tree, word in zip(trees.tolist(), words, strict=True):
            place = f"question {self.ids[tree]}" if self.questions else forest.describe(tree)
            error = InputError(f"{place}: '{word}' has no part-of-speech tag; this format needs it")
            if on_bad is None:
                raise error
            on_bad(error)
        return self.take(forest.others(trees))

    def __reduce__(self) -> tuple[Any, ...]:
        if self.questions:
            return Batch, (self.questions,)
        forest = self.forest  # its vocabulary is shared with other batches, and far larger
        symbols = distinct(np.concatenate([forest.label, [0]]))
        labels = forest.vocabulary.spell(symbols), symbols.searchsorted(forest.label)
        columns = *labels, forest.depth, forest.extras, forest.origins
        return _of_columns, columns, {"places": self.places}


def _of_columns(texts: list[str], label: Array, depth: Array, extras: Any, origins: Any) -> Batch:
    forest = Forest.build(Vocabulary(texts), label.astype(np.int32), depth, extras)
    forest.origins = origins
    return Batch(forest)


def batched(content: Content) -> Iterator[Batch]:
    """Yield questions or trees, in any of their forms, as batches that are not empty."""
    items: Iterable[Any]
    if isinstance(content, treebank.Treebank):
        items = content.batches
    else:
        items = [content] if isinstance(content, Tree | Forest) else content
    first = 1
    group: Iterator[Any]
    for questions, group in groupby(items, lambda item: hasattr(item, "brackets")):
        if questions:
            while some := list(islice(group, QUESTIONS)):
                yield Batch(some)
        else:
            for forest in filter(None, treebank.batches(group)):
                yield Batch(forest, first)
                first += len(forest)
