"""Cuts a stream of text into its MRSs, so that each has a line and a broken one spoils no other."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

_MARGIN = 1 << 14  # characters at the end of a block in which a mark may be incomplete


class Syntax(NamedTuple):
    """How a serialisation is cut.

    `marks` has the groups `start`, which always begins a piece; `open` and `close`, which nest;
    and `end`. Its other matches, such as strings, are passed over. `filler` stands between pieces.
    """

    marks: re.Pattern[str]
    filler: re.Pattern[str]


def pieces(blocks: Iterable[str], syntax: Syntax) -> Iterator[tuple[int, str]]:
    """Yield each MRS, or stretch of other text, with the number of its first line."""
    text, line = "", 1
    for block in chain(blocks, [None]):
        text += block or ""
        done = 0
        while True:
            filler = syntax.filler.match(text, done)
            start = filler.end() if filler else done
            end = _end(text, start, syntax.marks)
            if start == end or (block is not None and end > len(text) - _MARGIN):
                break
            line += text.count("\n", done, start)
            yield line, text[start:end].rstrip()
            line += text.count("\n", start, end)
            done = end
        text = text[done:]


def _end(text: str, start: int, marks: re.Pattern[str]) -> int:
    depth = 0
    for mark in marks.finditer(text, start):
        kind = mark.lastgroup
        if kind == "start" and mark.start() > start:
            return mark.start()
        if kind in ("start", "open") and (depth or mark.start() == start):
            depth += 1
        elif kind == "end" or (kind == "close" and depth == 1):
            return mark.end()
        elif kind == "close" and depth:
            depth -= 1
    return len(text)
