"""Keeps the sentences of the test sets out of everything that is trained on."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from qtreebank.experiments.corpora import Corpus
from qtreebank.experiments.trainers import Sentence


def key(words: Iterable[str]) -> str:
    """Return what two copies of a sentence share, whatever their case, marks and tokens.

    >>> key(["Who", "'s", "Ada", "?"]) == key(["who’s Ada"])
    True
    """
    text = unicodedata.normalize("NFKD", "".join(words)).casefold()
    return "".join(filter(str.isalnum, text)) or text


class Overlap:
    """Removes test sentences from other corpora, and notes in `found` how many there were."""

    def __init__(self, tests: Sequence[Corpus]) -> None:
        self._keys = {test.name: {key(s.words) for s in test.sentences} for test in tests}
        self.found: list[dict[str, Any]] = []

    def removed_from(self, corpus: Corpus) -> list[Sentence]:
        """Return the sentences that are in no test set and were not made from a test sentence."""
        own = [key(sentence.words) for sentence in corpus.sentences]
        sources = [key(source) for source in corpus.sources]
        gone: set[int] = set()
        for test, keys in self._keys.items():
            for reason, column in (("also in", own), ("made from", sources)):
                if rows := [row for row, text in enumerate(column) if text in keys]:
                    example = " ".join(corpus.sentences[rows[0]].words)
                    counts = {"data": corpus.name, "removed": len(rows), "reason": reason}
                    self.found.append({**counts, "test": test, "example": example})
                    gone.update(rows)
        return [sentence for row, sentence in enumerate(corpus.sentences) if row not in gone]
