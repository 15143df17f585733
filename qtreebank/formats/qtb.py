"""Writes treebanks as arrays, for `inputs/saved.py` to map into memory."""

import json
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import numpy as np

from qtreebank.errors import InputError, ItemError, QtreebankError
from qtreebank.formats.hits import origins_of
from qtreebank.formats.safe_files import complete_files
from qtreebank.inputs import saved
from qtreebank.inputs.files import SAVED_SUFFIX, StrPath, is_saved
from qtreebank.inputs.sources import Source
from qtreebank.inputs.treebanks import Paths, files_behind, plan, read_parts
from qtreebank.trees.arrays import Array, distinct
from qtreebank.trees.forest import CHAR_START, Forest
from qtreebank.trees.reader import OnBad
from qtreebank.trees.treebank import Treebank, batches, regroup
from qtreebank.trees.vocabulary import RENEW_AT, Vocabulary

_BATCH = 1 << 18  # nodes


def save(
    trees: Paths | Treebank, file: StrPath, *, encoding: str = "utf-8", on_bad: OnBad | None = None
) -> int:
    """Save treebanks as a `.qtb` file, which `read` maps into memory. Return the number of trees.

    Given paths, the file remembers them, and gives way to them once they change. Given a
    `Treebank`, it is a copy that depends on nothing.
    """
    target = os.fspath(file)
    if not is_saved(target):
        raise QtreebankError(f"the name of saved arrays must end in {SAVED_SUFFIX}: {target}")
    skipped: list[InputError] = []

    def skip(error: InputError) -> None:
        assert on_bad
        skipped.append(error)
        on_bad(error)

    if isinstance(trees, Treebank):
        paths, forests = [], batches(trees)
        names = {name: None for batch in trees.batches for name in origins_of(batch).files}
        sources = [Source("", encoding, list(names))]
    else:
        paths = [os.fspath(p) for p in ([trees] if isinstance(trees, str | os.PathLike) else trees)]
        parts = plan(paths, encoding)
        sources = []
        for part in parts:
            sources += [part.stamped()] if isinstance(part, Source) else part.sources
            skipped += [] if on_bad or isinstance(part, Source) else part.skipped
        forests = read_parts(parts, skip if on_bad else None)

    with (
        complete_files([Path(target)], files_behind(paths, encoding)) as [partial],
        open(partial, "wb") as out,
    ):
        writer = _Writer(out, [name for source in sources for name in source.files])
        for forest in regroup(forests, _BATCH):
            writer.add(forest)
        for source in sources:
            if source.path and (change := source.change(source.present())):
                raise InputError(f"{change} since saving began; try again")
        folder = os.path.dirname(os.path.abspath(target))
        writer.finish([source.record(folder) for source in sources], skipped)
    return writer.trees


class _Writer:
    """Writes batches as they come, each vocabulary after its batches, and the index last."""

    def __init__(self, out: IO[bytes], files: list[str]) -> None:
        self._out = out
        self._files = {name: number for number, name in enumerate(files)}
        self._vocabulary = Vocabulary()
        self._batches: list[saved.Block] = []
        self._parts: list[dict[str, Any]] = []
        self._version = 1
        self.trees = 0
        out.write(bytes(saved.PAGE))

    def add(self, forest: Forest) -> None:
        origins = origins_of(forest)
        used = distinct(origins.file)
        numbers = np.array([self._files[origins.files[file]] for file in used.tolist()])
        comments = [list(origins.comments.items()), list(origins.closing.items())]
        columns = {
            "label": forest.labels_in(self._vocabulary),
            "depth": forest.depth,
            "size": forest.size,
            "up": forest.up,
            "roots": forest.roots,
            "file": numbers.take(used.searchsorted(origins.file)),
            "number": origins.number,
            "line": origins.line,
            "comments": _bytes(json.dumps(comments)),
        }
        columns |= {name: forest.extras[name] for name in saved.EXTRAS if name in forest.extras}
        if origins.items or origins.unanalysed:
            items = [(tree, item.text, item.mrs) for tree, item in origins.items.items()]
            columns["items"] = _bytes(json.dumps([origins.unanalysed, items]))
        if "items" in columns or CHAR_START in columns:
            self._version = saved.VERSION
        elif not len(forest):
            return
        self._batches.append(self._block(columns))
        self.trees += len(forest)
        if len(self._vocabulary) > RENEW_AT:
            self._end_part()

    def _end_part(self) -> None:
        texts = self._block({"texts": _bytes("\n".join(self._vocabulary.texts))})
        self._parts.append({"vocabulary": texts, "batches": self._batches})
        self._vocabulary, self._batches = Vocabulary(), []

    def _block(self, columns: dict[str, Array]) -> saved.Block:
        data, places = bytearray(), {}
        for name, column in columns.items():
            places[name] = len(data), len(column)
            data += column.astype(saved.COLUMNS[name], copy=False).tobytes()
            data += bytes(-len(data) % 64)
        data += bytes(-len(data) % saved.PAGE)
        start = self._out.tell()
        end = start + self._out.write(data)
        return {"start": start, "end": end, "checksum": saved.checksum(data), "columns": places}

    def _fault(self, error: InputError) -> list[Any]:
        name, table = error.file or "", ""
        if name not in self._files:
            name, table = os.path.split(name)
        fault = [error.reason, self._files[name], error.line, error.tree]
        if table or isinstance(error, ItemError):
            fault += table, isinstance(error, ItemError)
            self._version = saved.VERSION
        return fault

    def finish(self, sources: list[dict[str, Any]], skipped: Iterable[InputError]) -> None:
        self._end_part()
        faults = list(map(self._fault, skipped))
        index = json.dumps({"sources": sources, "parts": self._parts, "skipped": faults}).encode()
        start = self._out.tell()
        end = start + self._out.write(index)
        self._out.seek(0)
        header = saved.HEADER.pack(saved.MAGIC, self._version, zlib.crc32(index), start, end)
        self._out.write(header)


def _bytes(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)
