"""Reads the items of ACE's standard output, each with its first reading.

PyDelphin's `ace` codec is of no use here: it keeps the MRSs alone, and decodes them all.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from qtreebank.erg.items import RawItem, checked, report
from qtreebank.errors import InputError
from qtreebank.trees.reader import OnBad

_HEADER = re.compile(r"\s*(SENT|SKIP): ?(.*)")
_MESSAGE = re.compile(r"\s*(?:(?:NOTE|WARNING|ERROR):|#)")
_MRS = re.compile(r'\s*\[\s*(?:<[^>]*>\s*)?(?:".*?"\s*)?(?:L?TOP|INDEX|RELS):')
_SEPARATOR = re.compile(r"\]\s*;\s*(?=\(|$)")
_NUMBERED_NODE = re.compile(r"\(\s*\d+\s")
# With 2>&1, this lands wherever the buffer of standard output happened to end.
_INTERRUPTION = re.compile(r"NOTE: \d+ readings, added .*RAM: \d+k$")
_NO_TEXT = "(yy mode)"


@dataclass
class _Block:
    """The lines of one item. `header` is SENT, SKIP or, after `ace -q`, ""."""

    line: int
    header: str = ""
    text: str = ""
    readings: int = 0
    first: list[str] = field(default_factory=list)  # the lines of the first reading
    blanks: int = 0  # since the last line that said something

    @property
    def is_over(self) -> bool:
        return self.header == "SKIP" or self.blanks >= (2 if self.header else 1)


def read_ace(file: str, lines: Iterable[str], on_bad: OnBad | None = None) -> Iterator[RawItem]:
    """Yield the items, numbered from 1. A fault raises `InputError`, or is passed to `on_bad`."""
    id = 0
    for block in _blocks(lines):
        if isinstance(block, int):
            reason = "in ACE's output, this line is no SENT:, SKIP:, reading or message"
            report(InputError(reason, file, block), on_bad)
            continue
        id += 1
        reading = " ".join(block.first)
        mrs, derivation = reading, ""
        if reading.startswith("("):
            mrs, derivation = "", reading
        elif found := _SEPARATOR.search(reading):
            mrs, derivation = reading[: found.start() + 1], reading[found.end() :]
        if mrs and not _NUMBERED_NODE.search(derivation):
            derivation = ""  # --report-labels puts a labelled tree there
        text = "" if block.text == _NO_TEXT else block.text
        item = RawItem(file, block.line, id, text, derivation, mrs)
        if mrs and not mrs.endswith("]"):
            report(item.fault("this reading is cut short, or is not `MRS ; derivation`"), on_bad)
        elif checked(item, on_bad):
            yield item


def _blocks(lines: Iterable[str]) -> Iterator[_Block | int]:
    """Yield the items, and the number of the first of any lines that belong to none."""
    block: _Block | None = None
    stray = False
    for number, line in _mended(lines):
        if not line.strip():
            if block:
                block.blanks += 1
            continue
        if _MESSAGE.match(line):
            continue
        header, mrs = _HEADER.match(line), _MRS.match(line)
        if block and (header or block.is_over or not (mrs or _continues(block, line))):
            yield block
            block = None
        if header:
            block = _Block(number, header[1], header[2])
        elif block or mrs:
            block = block or _Block(number)
            if mrs or not block.readings:
                block.readings += 1
            if block.readings == 1:
                block.line = block.line if block.first else number
                block.first.append(line.strip())
            block.blanks = 0
        elif not stray:
            yield number
        stray = block is None
    if block:
        yield block


def _continues(block: _Block, line: str) -> bool:
    """Tell whether a line that begins no MRS can belong to a reading."""
    start = line.lstrip()[0]
    if block.readings == 1 and block.first[-1].endswith(")"):
        return start in "()"
    return bool(block.readings) or start in "(["


def _mended(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Number the lines, and join those that a message has cut in two."""
    start, held = 0, ""
    for number, line in enumerate(lines, 1):
        if line.endswith("k") and (found := _INTERRUPTION.search(line)):
            if held or line[: found.start()].strip():
                start, held = start or number, held + line[: found.start()]
        else:
            yield start or number, held + line
            start, held = 0, ""
    if held:
        yield start, held
