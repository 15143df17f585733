"""The source side of a batch: each sentence's tokens and text, and answers as spans of them."""

import os
from bisect import bisect_left, bisect_right
from dataclasses import replace

import numpy as np

from qtreebank.english.spacing import Texts, detokenise
from qtreebank.erg.markup import balanced
from qtreebank.questions.record import Answer, Source
from qtreebank.rules.marks import MARKS, TOKEN
from qtreebank.trees import writer
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import CHAR_END, CHAR_START, Forest

SENTENCE = "sentence"  # note: which tree of its batch a statement or question comes from

_PAIRS = (("(", ")"), ("[", "]"), ("``", "''"), ("“", "”"))
_PAIRED = frozenset(mark for pair in _PAIRS for mark in pair)


class Sentences:
    """A batch of source trees. `linked` is the same batch with each word tied to its token.

    Trees that were not read from a file are numbered on from `first`.
    """

    def __init__(self, forest: Forest, first: int = 1) -> None:
        self.forest = forest
        bounds = forest.bounds(forest.words)
        token = token_numbers(forest)
        notes = {SENTENCE: np.arange(len(forest))}
        marks = {MARKS: forest.extras[MARKS]} if MARKS in forest.extras else {}
        self.linked = replace(forest, extras={TOKEN: token, **marks}, notes=notes, origins=None)
        self.lengths = np.diff(bounds)

        spelt = _texts(forest)
        self._offsets = bounds.tolist()
        self._starts, self._ends = spelt.starts.tolist(), spelt.ends.tolist()
        views = (view(forest) for view in (writer.tokens, writer.tags, writer.bracket_lines))
        each = zip(places(forest, first), spelt.texts, *views, strict=True)
        self.sources = [Source(*place, *fields) for place, *fields in each]
        for tree, item in forest.origins.items.items() if forest.origins else ():
            if forest.origins and (item.offset is not None or item.request):
                source = self.sources[tree]
                source.line = int(forest.origins.line[tree])
                source.offset, source.request = item.offset, item.request

    def tokens_at(self, sentence: int, start: int, end: int) -> tuple[int, int]:
        """Return the first and last token, counted from 1, that a span of characters touches."""
        bounds = self._offsets[sentence : sentence + 2]
        first = bisect_right(self._ends, start, *bounds) + 1
        return first - bounds[0], bisect_left(self._starts, end, *bounds) - bounds[0]

    def answer(self, sentence: int, extent: tuple[int, int], hole: tuple[int, int]) -> Answer:
        """Return the answer between two tokens, counted from 1, around any `hole`."""
        tokens = self.sources[sentence].tokens
        first, last = extent if _PAIRED.isdisjoint(tokens) else _balanced(tokens, *extent)
        start = self._starts[self._offsets[sentence] + first - 1]
        end = self._ends[self._offsets[sentence] + last - 1]
        text = self.sources[sentence].text
        start, end = balanced(text, start, end)
        answer = Answer(text[start:end], first - 1, last, start, end)
        if first < hole[0] <= hole[1] < last:
            before, after = hole[0] - 1, hole[1] + 1
            while before > first and not any(map(str.isalnum, tokens[before - 1])):
                before -= 1
            while after < last and not any(map(str.isalnum, tokens[after - 1])):
                after += 1
            parts = (first, before), (after, last)
            answer.spans = tuple(self.answer(sentence, part, (0, 0)) for part in parts)
        return answer


def token_numbers(forest: Forest) -> Array:
    """Return the column `TOKEN`, which numbers the words of each tree."""
    bounds, token = forest.bounds(forest.words), np.zeros(forest.node_count, np.int32)
    token[forest.words] = np.arange(1, len(forest.words) + 1) - bounds[:-1].repeat(np.diff(bounds))
    return token


def _texts(forest: Forest) -> Texts:
    """Return each item's own text where every word has a place in it, or else spell one out."""
    spelt = detokenise(forest)
    if not (forest.origins and forest.origins.items):
        return spelt
    starts, ends = (forest.extra(name).take(forest.words) for name in (CHAR_START, CHAR_END))
    trees = forest.tree_of(forest.words)
    own = np.zeros(len(forest), bool)
    own[[tree for tree, item in forest.origins.items.items() if item.text]] = True
    own[trees[ends == 0]] = False
    for tree in own.nonzero()[0].tolist():
        spelt.texts[tree] = forest.origins.items[tree].text
    own = own.take(trees)
    return Texts(spelt.texts, np.where(own, starts, spelt.starts), np.where(own, ends, spelt.ends))


def _balanced(tokens: list[str], first: int, last: int) -> tuple[int, int]:
    """Widen a span over the partner of a quotation mark or bracket, or cut off an open bracket."""
    for opening, closing in _PAIRS:
        inside = tokens[first - 1 : last]
        surplus = inside.count(opening) - inside.count(closing)
        if surplus > 0 and closing in tokens[last : last + 1]:
            last += 1
        elif surplus > 0 and tokens[last : last + 2] in ([",", closing], [".", closing]):
            last += 2
        elif surplus < 0 and first > 1 and tokens[first - 2] == opening:
            first -= 1
        elif surplus > 0 and opening in "([" and opening in inside[1:]:
            last = last - 1 - inside[::-1].index(opening)
    return first, last


def places(forest: Forest, first: int) -> list[tuple[str, int]]:
    """Return each tree's file, as records name it, and its number there or else from `first`."""
    origins = forest.origins
    if not origins or not any(origins.files):
        return [("", number) for number in range(first, first + len(forest))]
    names = [document_name(file, origins.folder) for file in origins.files]
    files = map(names.__getitem__, origins.file.tolist())
    return list(zip(files, origins.number.tolist(), strict=True))


def document_name(file: str, folder: str) -> str:
    return (os.path.relpath(file, folder) if folder else file).replace(os.sep, "/")
