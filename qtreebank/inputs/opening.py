"""Opens a file just far enough to tell its kind: standard input cannot be opened twice."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from qtreebank.errors import InputError
from qtreebank.inputs import files, kinds, prose
from qtreebank.inputs.kinds import Kind
from qtreebank.trees import reader
from qtreebank.trees.reader import OnBad

Progress = Callable[[int], object]


class Opened(NamedTuple):
    """`blocks` is the whole text; a profile has none."""

    name: str
    encoding: str
    kind: Kind
    blocks: Iterable[str]


def opened(
    name: str,
    encoding: str,
    on_bad: OnBad | None,
    progress: Progress | None,
    wanted: str = kinds.TREES,
    *,
    texts: bool = False,
) -> Opened:
    """Open one of the names that `files.find` gives. A file of no known kind is a fault.

    So is plain text, unless `texts` are welcome. `progress` is left to their parser.
    """
    if name != files.STDIN and os.path.isdir(name):
        return Opened(name, encoding, Kind.PROFILE, ())
    blocks = _blocks(name, encoding, on_bad, progress, wanted, texts)
    first = next(blocks, "")
    kind = prose.text_kind(name, first) if texts else None
    return Opened(name, encoding, kind or kinds.kind_of(first), chain([first], blocks))


def _blocks(
    name: str,
    encoding: str,
    on_bad: OnBad | None,
    progress: Progress | None,
    wanted: str,
    texts: bool,
) -> Iterator[str]:
    with files.open_text(name, encoding) as text:
        block = text.read(max(reader.BLOCK, kinds.HEAD))
        kind = kinds.other_kind(block, wanted)
        if texts and prose.text_kind(name, block):
            kind, progress = "", None
        if not block:
            files.warn(f"{name} is empty")
        while block and not kind:
            if progress:
                progress(len(block))
            yield block
            block = text.read(reader.BLOCK)
    if kind:
        error = InputError(f"this looks like {kind}", name)
        if on_bad is None:
            raise error
        on_bad(error)
