"""Reads columns from the tables of an [incr tsdb()] profile, and never writes to it."""

import codecs
import gzip
import os
import re
import tempfile
import zlib
from collections.abc import Iterator

from delphin import tsdb

from qtreebank.erg.items import UNDECODABLE, report
from qtreebank.errors import InputError
from qtreebank.trees.reader import OnBad

_LARGEST = 2**63 - 1
_RARE_ESCAPE = re.compile(r"\\[sn]")


class Table:
    """One table of a profile. `path` is "" if it has no file.

    PyDelphin gives the schema and the choice of file. Its rows are not used, because it unescapes
    every column, character by character, which takes as long as decoding the derivations.
    """

    def __init__(self, folder: str, schema: tsdb.Schema, name: str, encoding: str) -> None:
        self._folder, self._name, self._encoding = folder, name, encoding
        self._columns = [field.name for field in schema.get(name, ())]
        try:
            file = tsdb.get_path(os.path.abspath(folder), name).name
        except tsdb.TSDBError:
            file = ""
        self.path = file and os.path.join(folder, file)

    def has(self, column: str) -> bool:
        return column in self._columns

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Yield the lines that are not blank, with their numbers."""
        if not self.path:
            return
        try:
            with (gzip.open if self.path.endswith(".gz") else open)(self.path, "rb") as file:
                for number, line in enumerate(file, 1):
                    line = line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
                    if line and not line.isspace():
                        yield number, line
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(getattr(error, "strerror", None) or str(error), self.path) from error

    def numbers(self, columns: str, on_bad: OnBad | None) -> Iterator[tuple[int, bytes, list[int]]]:
        """Yield each line's number, the line, and its values in these integer columns."""
        places: list[int] = []
        for number, line in self.lines():
            places = places or list(map(self._place, columns.split()))
            try:
                values = self._integers(line, places)
            except InputError as error:
                report(InputError(error.reason, self.path, number), on_bad)
            else:
                yield number, line, values

    def _integers(self, line: bytes, places: list[int]) -> list[int]:
        if (count := line.count(b"@") + 1) != len(self._columns):
            expected = f"`relations` gives this table {len(self._columns)}"
            raise InputError(f"this row has {count} field{'s' * (count > 1)}, but {expected}")
        fields = line.split(b"@", max(places) + 1)
        values = []
        for place in places:
            name = self._columns[place]
            try:
                values.append(int(fields[place] or (b"" if name in ("i-id", "parse-id") else -1)))
            except ValueError:
                shown = fields[place][:30].decode(errors="replace")
                raise InputError(f"{name} must be a number, but is '{shown}'") from None
            if abs(values[-1]) > _LARGEST:
                raise InputError(f"{name} is too large")
        return values

    def strings(self, line: bytes, columns: str) -> list[str]:
        """Return the values of these columns in a line that `numbers` gave; "" if one is absent."""
        fields = dict(zip(self._columns, line.split(b"@"), strict=True))
        try:
            return [_unescaped(fields.get(c, b"").decode(self._encoding)) for c in columns.split()]
        except UnicodeError:
            raise InputError(UNDECODABLE) from None

    def _place(self, column: str) -> int:
        if column not in self._columns:
            reason = f"the table {self._name} has no field {column}"
            raise InputError(reason, os.path.join(self._folder, tsdb.SCHEMA_FILENAME))
        return self._columns.index(column)


def read_schema(folder: str) -> tsdb.Schema:
    path = os.path.join(folder, tsdb.SCHEMA_FILENAME)
    try:
        with open(path, "rb") as file:
            marked = file.read(3) == codecs.BOM_UTF8
        if not marked:
            return tsdb.read_schema(os.path.abspath(path))
        # PyDelphin refuses a BOM, and takes a schema only from a file.
        with tempfile.TemporaryDirectory() as scratch, open(path, "rb") as file:
            with open(os.path.join(scratch, tsdb.SCHEMA_FILENAME), "wb") as copy:
                copy.write(file.read()[3:])
            return tsdb.read_schema(scratch)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
    except (tsdb.TSDBError, UnicodeError, AttributeError, IndexError) as error:
        detail = f": {error}" if isinstance(error, tsdb.TSDBError) else ""
        raise InputError(f"this is not the schema of a profile{detail}", path) from error


def _unescaped(value: str) -> str:
    """As `tsdb.unescape`, but many times as fast, and an unknown escape is left as it is."""
    if not _RARE_ESCAPE.search(value):
        return value.replace("\\\\", "\\")
    parts = value.split("\\\\")
    return "\\".join([part.replace("\\s", "@").replace("\\n", "\n") for part in parts])
