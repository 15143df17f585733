"""Finds the files behind paths, and opens them as text."""

import io
import logging
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from qtreebank.errors import InputError, suggestion
from qtreebank.inputs import kinds, prose

StrPath = str | os.PathLike[str]

STDIN = "-"
SAVED_SUFFIX = ".qtb"

_PROSE_NAME = re.compile(r"^(readme|licen[cs]e|copying|changelog)\b|\.(md|rst)$", re.IGNORECASE)
_BARE = "it holds only MRSs; to read them, name the file"
_SCHEMA = "relations"
_TABLES = [
    table + suffix
    for table in ("item", "parse", "result", "tree", "preference")
    for suffix in ("", ".gz")
]

warn = logging.getLogger("qtreebank").warning


def is_saved(path: str) -> bool:
    return path.lower().endswith(SAVED_SUFFIX)


def is_profile(path: str) -> bool:
    """Tell whether a path is the folder of an [incr tsdb()] profile."""
    return os.path.isfile(os.path.join(path, _SCHEMA)) and any(
        os.path.isfile(os.path.join(path, name)) for name in _TABLES
    )


def tables(name: str) -> list[str]:
    """Return the files that are read for a name from `find`: itself, unless it is a profile."""
    if not os.path.isdir(name):
        return [name]
    return list(filter(os.path.isfile, (os.path.join(name, t) for t in (_SCHEMA, *_TABLES))))


def find(paths: Iterable[StrPath], encoding: str = "utf-8", *, quiet: bool = False) -> list[str]:
    """Return the files that the paths stand for.

    A folder gives its treebanks, by name; if it has none, its files of MRSs, or else the saved
    arrays directly in it.
    A profile counts as one file.
    """
    found = []
    for given in paths:
        path = os.fspath(given)
        if os.path.isdir(path):
            texts, saved = in_folder(path, encoding, quiet=quiet)
            inside = texts or [name for name in saved if os.sep not in name[len(path) + 1 :]]
            if not inside:
                raise InputError("this folder holds no treebank files", path)
            for name in saved:
                if not quiet and (texts or name not in inside):
                    warn(f"skipped {name}: to read these saved arrays, name the file")
            found += inside
        elif path == STDIN or os.path.exists(path):
            _refuse_table(path)
            found.append(path)
        else:
            folder, name = os.path.split(path)
            neighbours = os.listdir(folder or ".") if os.path.isdir(folder or ".") else []
            raise InputError("no such file or folder" + suggestion(name, neighbours), path)
    return found


def with_texts(paths: Iterable[StrPath], encoding: str) -> list[str]:
    """Put in place of each folder that has nothing else to read its `.txt` files of plain text."""
    found = []
    for given in paths:
        path, texts = os.fspath(given), []
        if os.path.isdir(path) and not any(in_folder(path, encoding, quiet=True)):
            is_text = {entry.path: _is_text(entry, encoding) for entry in _below(path)}
            texts = list(filter(is_text.get, is_text))
            for name in sorted(set(is_text) - set(texts)) if texts else ():
                warn(f"skipped {name}: documentation, or no .txt file of plain text")
        found += texts or [path]
    return found


def _is_text(entry: os.DirEntry[str], encoding: str) -> bool:
    named = entry.name.lower().endswith((".txt", ".txt.gz")) and not _PROSE_NAME.search(entry.name)
    if not (named and entry.is_file()):
        return False
    with open_text(entry.path, encoding) as stream:
        return prose.text_kind(entry.name, stream.read(kinds.HEAD)) is kinds.Kind.TEXT


def _refuse_table(path: str) -> None:
    folder, name = os.path.split(path)
    if is_profile(folder):
        with open_text(os.path.join(folder, _SCHEMA)) as schema:
            names = {_SCHEMA, *re.findall(r"(?m)^(\S+):", schema.read())}
        if name.removesuffix(".gz") in names:
            reason = f"this is one table of a profile; name the profile's folder, {folder or '.'}"
            raise InputError(reason, path)


def in_folder(folder: str, encoding: str, *, quiet: bool) -> tuple[list[str], list[str]]:
    """Return the treebanks in and below a folder, or else its MRS files; and the saved arrays."""
    if is_profile(folder):
        return [folder.rstrip(os.sep)], []
    texts, saved, skipped = [], [], {}
    for entry in _below(folder):
        if entry.is_dir():
            texts.append(entry.path)
        elif is_saved(entry.name):
            saved.append(entry.path)
        elif not (reason := _why_not(entry, encoding)):
            texts.append(entry.path)
        else:
            skipped[entry.path] = reason
    if not texts:
        texts = [path for path, reason in skipped.items() if reason == _BARE]
        skipped = {path: reason for path, reason in skipped.items() if reason != _BARE}
    for path, reason in () if quiet else skipped.items():
        warn(f"skipped {path}: {reason}")
    return texts, saved


def _below(folder: str, above: frozenset[str] = frozenset()) -> Iterator[os.DirEntry[str]]:
    real = os.path.realpath(folder)
    if real in above:  # a link that leads back up
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if entry.is_dir() and not is_profile(entry.path):
            yield from _below(entry.path, above | {real})
        else:
            yield entry


def _why_not(entry: os.DirEntry[str], encoding: str) -> str:
    """Say why a file in a folder is not taken for a treebank; "" if it is."""
    if prose.TREEBANK_NAME.search(entry.name):
        return ""
    if entry.name.endswith(("~", ".bak", ".orig")):
        return "a backup copy"
    if _PROSE_NAME.search(entry.name):
        return "documentation"
    if not entry.is_file():
        return "not an ordinary file"
    try:
        with open_text(entry.path, encoding) as stream:
            head = stream.read(kinds.HEAD)
    except InputError as error:
        return error.reason
    if kind := kinds.other_kind(head):
        return f"it looks like {kind}"
    if (found := kinds.kind_of(head)) is kinds.Kind.RECORDS:
        return "it looks like JSON lines of questions"
    if found in kinds.BARE:
        return _BARE
    return "" if kinds.begins_with_tree(head) else "it does not begin with a bracketed tree"


@contextmanager
def open_text(path: str, encoding: str = "utf-8") -> Iterator[IO[str]]:
    """Open a file, a `.gz` file or `-`. Undecodable bytes come through as lone surrogates."""
    binary: Any
    try:
        if path.lower().endswith(".gz"):
            import gzip

            binary = gzip.open(path)  # noqa: SIM115
        else:
            binary = sys.stdin.buffer if path == STDIN else open(path, "rb")  # noqa: SIM115
        codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
        stream = io.TextIOWrapper(binary, codec, "surrogateescape")
        try:
            yield stream
        finally:
            stream.detach() if path == STDIN else stream.close()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(getattr(error, "strerror", None) or str(error), path) from error
    except (LookupError, UnicodeError) as error:
        raise InputError(f"cannot be read as {encoding}: {error}", path) from error


def read_text(path: StrPath) -> str:
    """Return a small UTF-8 file whole: a script, a rule file or a list of patterns."""
    with open_text(os.fspath(path)) as stream:
        text = stream.read()
    if found := re.search("[\0\udc80-\udcff]", text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError("this is not UTF-8 text; save the file as UTF-8", os.fspath(path), line)
    return text
