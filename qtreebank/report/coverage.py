"""How many sentences gave questions: bounded from the records, or counted in their treebank."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from qtreebank.erg.penn import to_penn
from qtreebank.errors import InputError
from qtreebank.inputs.files import warn
from qtreebank.questions.record import Source
from qtreebank.trees import writer
from qtreebank.trees.treebank import Trees, batches

_FILE_NAME = re.compile(r"\.[A-Za-z]\w*$|^-?$")


class Sentence(NamedTuple):
    """What tells source sentences apart. `words` is a hash of the tokens."""

    file: str
    number: int
    words: int


def sentence_of(source: Source) -> Sentence:
    return Sentence(source.file, source.index, hash(tuple(source.tokens)))


@dataclass
class Coverage:
    """Unless `exact`, `sentences` is only the fewest that there can have been.

    `strangers` counts the sentences of the records that the treebank lacks.
    """

    covered: int
    sentences: int
    exact: bool
    strangers: int = 0


def bounded(asked: Collection[Sentence]) -> Coverage:
    """A file had at least as many trees as the highest number among its records.

    That is not so for the item ids of a profile, which is known by a name without a suffix.
    """
    highest = Counter(sentence.file for sentence in asked)
    for file, number, _ in asked:
        if _FILE_NAME.search(file):
            highest[file] = max(highest[file], number)
    return Coverage(len(asked), highest.total(), exact=False)


def counted(asked: Collection[Sentence], treebank: Trees) -> Coverage:
    """Find the sentences by their words, so that their files may have moved or been joined."""
    wanted = Counter(sentence.words for sentence in asked)
    covered = sentences = 0
    for forest in batches(treebank):
        sentences += len(forest)
        for words in map(hash, map(tuple, writer.tokens(to_penn(forest)))):
            if wanted[words]:
                wanted[words] -= 1
                covered += 1
    if asked and not covered:
        raise InputError("none of the questions comes from a sentence of the treebank given")
    if strangers := len(asked) - covered:
        warn(f"the treebank lacks {strangers:,} of the {len(asked):,} sentences of the questions")
    return Coverage(covered, sentences, exact=True, strangers=strangers)
