"""Reads the items of a file that has MRSs or DMRSs alone, or of question records."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from qtreebank.erg.items import RawItem, checked, report
from qtreebank.errors import InputError
from qtreebank.inputs import kinds
from qtreebank.inputs.kinds import Kind
from qtreebank.inputs.pieces import Syntax, pieces
from qtreebank.mrs import serialisations
from qtreebank.mrs.decoding import one_line
from qtreebank.trees.reader import OnBad

_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"(?!\w)'  # or else a stray quote has begun it
_COMMENTS = r"(?:[\s\ufeff]+|[#;].*)*"
_JSON_START = r'\{(?=\s*"(?:top|index|relations|constraints|variables|nodes|links)"\s*:)'


class _Format(NamedTuple):
    """Text that lacks `content` is no MRS at all, not even a broken one, and takes no number."""

    marks: str
    filler: str
    content: str
    to_simplemrs: Callable[[str], str]


def _from_record(text: str) -> str:
    mrs = serialisations.json_object(text).get("mrs") or ""
    if not isinstance(mrs, str):
        raise InputError("'mrs' must be text, in SimpleMRS")
    return one_line(mrs)


_FORMATS = {
    Kind.SIMPLEMRS: _Format(
        rf"(?P<start>{kinds.SIMPLEMRS})|(?P<end>>\s*\])|(?<![^\s>:]){_STRING}",
        _COMMENTS,
        r"\A\[|(?i:TOP|RELS):",
        one_line,
    ),
    Kind.SIMPLEDMRS: _Format(  # its quotes need not pair up
        rf"(?P<start>{kinds.SIMPLEDMRS})|(?P<end>;\s*\}}(?=\s*(?:dmrs|#|\Z)|[ \t]*\n))",
        _COMMENTS,
        r"\{|top=",
        serialisations.from_simpledmrs,
    ),
    Kind.JSON: _Format(
        rf"(?P<start>{_JSON_START})|(?P<open>\{{)|(?P<close>\}})|{_STRING}",
        r"(?:[\s\ufeff,\[\]]+|#.*)*",
        r'\A\{|"(?:top|relations|nodes)"',
        serialisations.from_json,
    ),
    Kind.XML: _Format(
        r"(?P<start><d?mrs(?=[\s>]))|(?P<end></d?mrs\s*>)|<!--(?s:.*?)-->",
        r"(?:[\s\ufeff]+|<!--(?s:.*?)-->|<(?:\?|!DOCTYPE|/?d?mrs-list)[^>]*>)*",
        r"<d?mrs|</d?mrs\s*>",
        serialisations.from_xml,
    ),
    Kind.RECORDS: _Format(r"(?P<end>\n)", r"[\s\ufeff]*", r"\S", _from_record),
}


def read_mrs_file(
    file: str, kind: Kind, blocks: Iterable[str], on_bad: OnBad | None = None
) -> Iterator[RawItem]:
    """Yield the items, numbered from 1. A fault raises `InputError`, or is passed to `on_bad`."""
    marks, filler, content, to_simplemrs = _FORMATS[kind]
    id = 0
    shattered = False  # a JSON object with a wrong brace falls into several pieces
    for line, text in pieces(blocks, Syntax(re.compile(marks), re.compile(filler))):
        if shattered and not re.match(_JSON_START, text):
            continue
        shattered = False
        if not re.search(content, text):
            reason = f"this text is outside any MRS: '{' '.join(text[:30].split())}'"
            report(InputError(reason, file, line), on_bad)
            continue
        id += 1
        item = RawItem(file, line, id, mrs=text)
        if not checked(item, on_bad):
            continue
        try:
            item = item._replace(mrs=to_simplemrs(text))
        except InputError as error:
            report(item.fault(error.reason), on_bad)
            shattered = error.reason.startswith("not JSON") and bool(re.match(_JSON_START, text))
            continue
        if checked(item, on_bad):  # JSON can spell half a surrogate pair
            yield item
