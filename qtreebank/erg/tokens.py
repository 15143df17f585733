"""Rule operations that turn the ERG's tokens into Penn's, and keep their character offsets."""

import numpy as np
import regex

from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import CHAR_END, CHAR_START, Forest
from qtreebank.tregex.edit_syntax import EditParser
from qtreebank.tregex.operations import Operation
from qtreebank.tregex.surgery import Surgery
from qtreebank.tregex.syntax import REGEX

SPACED = "spaced"  # node column: whether white space follows a word in the item's text


def spaces(forest: Forest) -> Array:
    """Return the column `SPACED`. Without a text, a gap between offsets counts as a space."""
    words, items = forest.words, forest.origins.items if forest.origins else {}
    ends, starts = forest.extra(CHAR_END).take(words), forest.extra(CHAR_START).take(words)
    spaced = np.append(starts[1:] > ends[:-1], True)[: len(words)]
    rows = (spaced[:-1] & (starts[1:] - ends[:-1] > 1)).nonzero()[0]  # perhaps only markup
    for row, tree in zip(rows.tolist(), forest.tree_of(words.take(rows)).tolist(), strict=True):
        if tree in items and (between := items[tree].text[ends[row] : starts[row + 1]]):
            spaced[row] = any(map(str.isspace, between))
    column = np.zeros(forest.node_count, bool)
    column[words] = spaced
    return column


def is_spaced(forest: Forest, nodes: Array) -> Array:
    return forest.extra(SPACED, bool).take(nodes)


def join(parser: EditParser) -> Operation:
    """`join WORD NEXT`: spell both in the second word's place. The rule then prunes the first."""
    first, second = parser.name(), parser.name()

    def operation(surgery: Surgery) -> None:
        left, right, vocabulary = surgery[first], surgery[second], surgery.vocabulary
        surgery.label[right] = vocabulary.combine(
            lambda one, other: vocabulary[one + other],
            surgery.label.take(left),
            surgery.label.take(right),
            dtype=np.int32,
        )
        starts = surgery.extra(CHAR_START, np.int32)
        starts[right] = starts[left]

    return operation


def divide(parser: EditParser) -> Operation:
    """`divide WORD /regex/`: make a second word of the word's end, from where the regex fits."""
    name = parser.name()
    ending = regex.compile(parser.need(REGEX, "a regex between slashes").group(1))

    def cut(word: str) -> int:
        found = ending.search(word)
        return found.start() if found else len(word)

    def before(word: str) -> str:
        return word[: cut(word)]

    def after(word: str) -> str:
        return word[cut(word) :]

    def operation(surgery: Surgery) -> None:
        words, vocabulary = surgery[name], surgery.vocabulary
        rests = surgery.add(surgery.copy(words))
        surgery.attach(rests, surgery.closing(words))
        whole = surgery.label.take(words)
        surgery.label[words] = vocabulary.rewrite(before, whole)
        surgery.label[rests] = vocabulary.rewrite(after, whole)
        starts, ends = surgery.extra(CHAR_START, np.int32), surgery.extra(CHAR_END, np.int32)
        middle = np.minimum(starts[words] + vocabulary.lookup(cut, whole), ends[words])
        ends[words] = starts[rests] = middle
        surgery.extra(SPACED, bool)[words] = False

    return operation
