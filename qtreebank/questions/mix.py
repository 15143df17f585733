"""The shapes and lengths of a set of questions: a ready mix, or that of a file."""

import csv
import json
import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from qtreebank.english.shapes import BANDS, QUESTION_SHAPES, WH_WORDS, Cell, cell_of, rows, tally
from qtreebank.english.wordlists import TABLE_FOLDER
from qtreebank.errors import InputError, suggestion
from qtreebank.inputs import files
from qtreebank.trees.arrays import Array

READY_MIXES = ("factoid", "conversational")

_LABELS = re.compile(
    r"""(?: \W*? (?:
          [A-Z]{3,}:[a-z]+\s | __label__\S+\s           # TREC, fastText
        | (?i:q|question)\s?\d*\s?[.:)] | [Qq]\d+\s     # Q3:
        | \d+(?:\.\d+)* (?: \s?[.:)\]] | [,;](?!\d) )   # 3.
        | (?:[a-zA-Z]|[ivx]+) (?: \) | \.\s ) | \[[xX]\]
    ))*""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\W*\d+\s")
_FULL_STOP = re.compile(r"(?:!|(?<!\.\w)\.)\W*$")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_OTHER_FORMATS = (
    ("a treebank", re.compile(r"\(\s*(?:[A-Z][A-Z0-9-]*\s*)?(?:\(|$)")),
    ("a CoNLL treebank", re.compile(r"1(?:\t[^\t]+){5}\t\d+(?:\t[^\t]+){3}$")),
    ("JSON", re.compile(r"""\{\s*(?:["'}]|$)|\[\s*(?:["{\[]|\]?$)""")),
    ("XML or HTML", re.compile(r"(?i)<(?:\?xml|!doctype|html)")),
)

log = logging.getLogger("qtreebank")


@dataclass(frozen=True)
class Mix:
    """How many questions have each shape: one count for each band of lengths.

    A sample may stray by `tolerance`, a total variation distance, from the best that it could be.
    """

    name: str
    counts: Mapping[str, tuple[int, ...]]
    tolerance: float = 0.05

    @classmethod
    def of(cls, texts: Iterable[str], name: str = "") -> "Mix":
        """Count questions, leaving out those that have no shape.

        >>> Mix.of(["Who sang?", "Who sang at the harbour festival?", "Any news?"]).counts
        {'who': (1, 1, 0, 0, 0, 0)}
        """
        return cls(name, tally(texts))

    @property
    def total(self) -> int:
        return sum(map(sum, self.counts.values()))

    @property
    def shares(self) -> dict[str, float]:
        """The share of each shape that occurs."""
        return {shape: sum(row) / self.total for shape, row in self.counts.items()}

    def distance(self, other: "Mix", *, lengths: bool = True) -> float:
        """Return the total variation distance: the share of questions that would have to change."""
        ours, theirs = self.table(), other.table()
        return variation(ours, theirs) if lengths else variation(ours.sum(1), theirs.sum(1))

    def table(self) -> Array:
        """The counts, with a row for each shape and a column for each band of lengths."""
        empty = (0,) * len(BANDS)
        return np.array([self.counts.get(shape, empty) for shape in QUESTION_SHAPES], float)


def load_mix(name_or_path: files.StrPath, encoding: str = "utf-8") -> Mix:
    """Return a ready mix by name, or the mix of a file that has one question a line.

    >>> load_mix("conversational").shares["yes-no"] > 0.5
    True
    """
    name = os.fspath(name_or_path)
    if name_or_path in READY_MIXES:
        record = json.loads((TABLE_FOLDER / f"mix-{name}.json").read_text(encoding="utf-8"))
        counts = {shape: tuple(row) for shape, row in record["counts"].items()}
        return Mix(name, counts, record["tolerance"])
    if name != files.STDIN and not os.path.exists(name):
        if os.path.dirname(name) or "." in name:
            files.find([name])  # raises, and suggests a neighbouring file
        hint = suggestion(name.lower(), READY_MIXES)
        hint = hint or "; the ready mixes are " + " and ".join(READY_MIXES)
        raise InputError("no such file or ready mix" + hint, name)
    return _read_mix(name, encoding)


def _read_mix(path: str, encoding: str) -> Mix:
    cells: Counter[Cell | None] = Counter()
    marked, first_skipped = False, 0
    is_csv, separator = path.lower().endswith((".csv", ".csv.gz")), ""
    for number, line in _lines(path, encoding):
        if is_csv:
            separator = separator or max(",;\t", key=line.count)
            columns = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
        else:
            columns = line.split("\t")
        cell = _question_cell(columns)
        cells[cell] += 1
        marked |= cell is not None and "?" in line
        if cell is None:
            first_skipped = first_skipped or number
    mix, skipped = Mix(path, rows(cells)), cells[None]
    if not cells:
        raise InputError("this file is empty; give real questions, one a line", path)
    if not marked and mix.total < skipped:  # prose has the odd line that opens like a question
        raise InputError("no English questions found; give real questions, one a line", path)
    if skipped:
        message = "%s: left out %d of %d lines as no wh- or yes-no question; the first is line %d"
        log.warning(message, path, skipped, cells.total(), first_skipped)
    return mix


def _lines(path: str, encoding: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that hold words, with their numbers."""
    wanted = "not a list of questions; give plain text, one question a line"
    if files.is_saved(path):
        raise InputError(f"this is a saved treebank, {wanted}", path)
    with files.open_text(path, encoding) as stream:
        for number, line in enumerate(map(str.strip, stream), 1):
            if _NOT_TEXT.search(line):
                reason = f"this is not {encoding} text; save it as UTF-8 text or name its encoding"
                raise InputError(reason, path, number)
            for kind, pattern in _OTHER_FORMATS:
                if pattern.match(line):
                    raise InputError(f"this is {kind}, {wanted}", path, number)
            if any(map(str.isalpha, line)):
                yield number, line


def _question_cell(columns: Iterable[str]) -> Cell | None:
    """Return the cell of the column that looks most like a question."""
    for column in sorted(columns, key=lambda column: ("?" not in column, -len(column))):
        text = _LABELS.sub("", column, count=1)
        if (number := _BARE_NUMBER.match(text)) and cell_of(text[number.end() :]):
            text = text[number.end() :]
        if "?" in text:
            text = text[: text.rindex("?")]  # an answer or a label may follow
        elif _FULL_STOP.search(text) and WH_WORDS.isdisjoint(re.findall(r"\w+", text.lower())[:1]):
            continue
        if cell := cell_of(text):
            return cell
    return None


def variation(one: Array, other: Array) -> float:
    if not (one.any() and other.any()):
        return 1.0
    return float(np.abs(one / one.sum() - other / other.sum()).sum() / 2)
