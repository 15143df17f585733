"""Reads the items of a file of UDF or UDX derivations: one a line, or indented."""

import re
from collections.abc import Iterable, Iterator

from qtreebank.erg.items import RawItem, checked, report
from qtreebank.errors import InputError
from qtreebank.trees.reader import OnBad

_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_ROOT = re.compile(r'\(\s*[^\s()"\d]')


def read_udf(file: str, lines: Iterable[str], on_bad: OnBad | None = None) -> Iterator[RawItem]:
    """Yield the items, numbered from 1. A fault raises `InputError`, or is passed to `on_bad`."""
    id = 0
    for line, text in _pieces(lines):
        if not text.startswith("("):
            report(InputError("this text is outside any derivation", file, line), on_bad)
            continue
        id += 1
        if checked(item := RawItem(file, line, id, derivation=text), on_bad):
            yield item


class _Piece:
    """The lines of one derivation. Layout ends it, so that a wrong bracket spoils no other."""

    def __init__(self, number: int, indent: int, line: str) -> None:
        self.number, self.indent, self.lines = number, indent, [line]
        self._flush = '"' not in line  # whether it may be several lines without indentation
        self._counted = self._depth = 0

    def takes(self, indent: int, line: str) -> bool:
        """Add the line if it continues the derivation."""
        if not self.lines[0].startswith("("):
            taken = not line.startswith("(")
        elif indent > self.indent:
            taken = len(self.lines) > 1 or self._is_open()
            self._flush = False
        elif line.startswith("("):
            taken = self._flush and not _ROOT.match(line) and self._is_open()
        else:
            taken = line.startswith(")") or self._is_open()
        if taken:
            self.lines.append(line)
        return taken

    def _is_open(self) -> bool:
        for line in self.lines[self._counted :]:
            bare = _STRING.sub("", line)
            self._depth += bare.count("(") - bare.count(")")
        self._counted = len(self.lines)
        return self._depth > 0


def _pieces(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield each derivation, or stretch of other text, with its first line's number."""
    piece: _Piece | None = None
    for number, whole in enumerate(lines, 1):
        line = whole.strip()
        if not line or line[0] in "#;":
            continue
        indent = whole.index(line[0])
        if not (piece and piece.takes(indent, line)):
            if piece:
                yield piece.number, " ".join(piece.lines)
            piece = _Piece(number, indent, line)
    if piece:
        yield piece.number, " ".join(piece.lines)
