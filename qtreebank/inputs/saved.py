"""Reads a `.qtb` file: trees as arrays, mapped into memory. docs/input.md has its form."""

import json
import mmap
import os
import struct
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from qtreebank.errors import InputError, ItemError
from qtreebank.inputs.sources import Source
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import CHAR_END, CHAR_START, HOLLOW, Forest, Item, Origins
from qtreebank.trees.vocabulary import Vocabulary

MAGIC = b"\x89QTB\r\n\x1a\n"
VERSION = 2  # version 1 is the same without ERG input, and is still written for other trees
HEADER = struct.Struct("<8sIIQQ")  # magic, version, and the index's CRC-32, start and end
PAGE = 4096
COLUMNS = {
    "label": "<i4",
    "depth": "<i2",
    "size": "<i4",
    "up": "<i4",
    "roots": "<i8",
    "file": "<i8",
    "number": "<i8",
    "line": "<i8",
    HOLLOW: "?",
    CHAR_START: "<i4",
    CHAR_END: "<i4",
    "comments": "u1",
    "items": "u1",
    "texts": "u1",
}
EXTRAS = (HOLLOW, CHAR_START, CHAR_END)

Block = dict[str, Any]  # start, end, checksum, and each column's offset and length


def checksum(block: Any) -> int:
    """The CRC-32 of the sums of a block's pages: it takes no longer than reading them."""
    pages = np.frombuffer(block, "<u8").reshape(-1, PAGE // 8)
    return zlib.crc32(pages.sum(axis=1).astype("<u8").tobytes())


class Saved:
    """An open file. `sources` are those that it was made from, wherever they are now."""

    def __init__(self, path: str) -> None:
        self.path = path
        with open(path, "rb") as file:
            header = file.read(HEADER.size)
            if not (header and MAGIC.startswith(header[:8])):
                raise InputError("this is not a file of arrays made by `qtreebank save`", path)
            if len(header) < HEADER.size:
                raise self._fault("cut short")
            _, version, crc, start, end = HEADER.unpack(header)
            if not 1 <= version <= VERSION:
                cure = "update qtreebank, or " * (version > VERSION) + "save the treebank again"
                reason = f"this file has format version {version}; only 1 to {VERSION} can be read"
                raise InputError(f"{reason}: {cure}", path)
            self._data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        if len(self._data) < end:
            raise self._fault("cut short")
        if len(self._data) > end or start >= end or zlib.crc32(self._data[start:]) != crc:
            raise self._fault("damaged")
        self._index = json.loads(self._data[start:].tobytes())
        folder = os.path.dirname(os.path.abspath(path))
        self.sources = [Source.from_record(record, folder) for record in self._index["sources"]]
        self.files = [name for source in self.sources for name in source.files]

    def _fault(self, state: str) -> InputError:
        return InputError(f"this file is {state}; save the treebank again", self.path)

    @property
    def skipped(self) -> list[InputError]:
        """The faults that were passed over when the file was made."""
        return [self._skipped(*fault) for fault in self._index["skipped"]]

    def _skipped(
        self, reason: str, file: int, line: int, tree: int, table: str = "", item: bool = False
    ) -> InputError:
        name = os.path.join(self.files[file], table) if table else self.files[file]
        return (ItemError if item else InputError)(reason, name, line, tree)

    def batches(self, progress: Callable[[int], object] | None = None) -> Iterator[Forest]:
        """Yield the trees; `progress` is told the bytes that each batch takes."""
        for part in self._index["parts"]:
            texts = self._columns(part["vocabulary"])["texts"]
            vocabulary = Vocabulary(texts.tobytes().decode().split("\n"))
            for block in part["batches"]:
                columns = self._columns(block)
                label, depth, size, up, roots, file, number, line = (
                    columns[name] for name in list(COLUMNS)[:8]
                )
                before, after = map(dict, json.loads(columns["comments"].tobytes()))
                origins = Origins(self.files, file, number, line, before, closing=after)
                if "items" in columns:
                    origins.unanalysed, items = json.loads(columns["items"].tobytes())
                    origins.items = {tree: Item(text, mrs) for tree, text, mrs in items}
                extras = {name: columns[name] for name in EXTRAS if name in columns}
                if progress:
                    progress(block["end"] - block["start"])
                yield Forest(vocabulary, label, depth, size, up, roots, extras, origins=origins)

    def _columns(self, block: Block) -> dict[str, Array]:
        data = self._data[block["start"] : block["end"]]
        if checksum(data) != block["checksum"]:
            raise self._fault("damaged")
        return {
            name: np.frombuffer(data, COLUMNS[name], length, offset)
            for name, (offset, length) in block["columns"].items()
        }
