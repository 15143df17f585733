"""Reads treebanks: whole, or as a stream of batches."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from qtreebank.errors import InputError
from qtreebank.inputs import files
from qtreebank.inputs.files import StrPath, warn
from qtreebank.inputs.kinds import Kind
from qtreebank.inputs.opening import Opened, Progress, opened
from qtreebank.inputs.saved import Saved
from qtreebank.inputs.sources import Source
from qtreebank.trees import reader
from qtreebank.trees.forest import Forest, common_folder
from qtreebank.trees.reader import OnBad
from qtreebank.trees.treebank import Treebank

if TYPE_CHECKING:
    from qtreebank.parsing.models import Parser, ParserLike

Paths = StrPath | Iterable[StrPath]
Part = Source | Saved


def read(
    paths: Paths,
    *,
    encoding: str = "utf-8",
    on_bad: OnBad | None = None,
    parser: "ParserLike | None" = None,
) -> Treebank:
    """Read files, folders, profiles, saved arrays or `-` into a treebank.

    ERG input gives its derivations, and a tree without words for an MRS that has none. A broken
    tree raises `InputError`; if `on_bad` is given, it gets the error and reading goes on.
    With a `parser`, or the folder of a saved one, plain text and QGSTEC XML are read as well.
    """
    return Treebank(stream(paths, encoding=encoding, on_bad=on_bad, parser=parser))


def stream(
    paths: Paths,
    *,
    encoding: str = "utf-8",
    on_bad: OnBad | None = None,
    progress: Progress | None = None,
    parser: "ParserLike | None" = None,
) -> Iterator[Forest]:
    """Like `read`, but yield batches, which every function that takes a treebank accepts.

    `progress` is told the length of each block of text, or of saved arrays, as it is read.
    """
    if parser is None:
        return read_parts(plan(paths, encoding), on_bad, progress)
    from qtreebank.parsing.models import as_parser

    names = files.with_texts([paths] if isinstance(paths, str | os.PathLike) else paths, encoding)
    return read_parts(plan(names, encoding), on_bad, progress, as_parser(parser))


def plan(paths: Paths, encoding: str) -> list[Part]:
    """Decide what to read: text, or saved arrays if they are up to date and add something."""
    named: list[Part] = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        names = files.find([path], encoding)
        if files.is_saved(names[0]):
            named += map(Saved, names)
        else:
            given = names[0] if files.is_profile(os.fspath(path)) else os.fspath(path)
            named.append(Source(given, encoding, names))

    parts: list[Part] = []
    for at, part in enumerate(named):
        if isinstance(part, Source):
            parts.append(part)
            continue
        current = _up_to_date(part)
        others = [*parts, *(later for later in named[at:] if isinstance(later, Source))]
        on_disk = all(source.path for source in part.sources)
        if others and on_disk and _real_files(current) <= _real_files(others):
            warn(f"skipped {part.path}: the files that it was made from are being read too")
        else:
            parts += current
    return parts


def _real_files(parts: Sequence[Part]) -> set[str]:
    return {os.path.realpath(name) for part in parts for name in part.files}


def _up_to_date(saved: Saved) -> Sequence[Part]:
    """Return the saved arrays, or their sources if those have changed."""
    checked = [source for source in saved.sources if source.path]
    present = [source.present() for source in checked]
    if checked and not any(source.files for source in present):
        warn(f"{saved.path}: its source {checked[0].path} is gone; reading the trees as saved")
        saved.sources = [Source("", source.encoding, source.files) for source in saved.sources]
    elif change := next(filter(None, map(Source.change, checked, present)), ""):
        if len(checked) < len(saved.sources):
            reason = f"{change} since this file was saved, and its other trees have no source"
            raise InputError(f"{reason}; save the treebank again", saved.path)
        warn(f"{saved.path} is out of date ({change}); reading its sources. Save it again.")
        return [source for source in present if source.files]
    return [saved]


def folder_of(parts: Sequence[Part]) -> str:
    """Return the nearest folder that holds all the files and profiles of a `plan`."""
    names = (name for part in parts for name in part.files)
    return common_folder({os.path.dirname(os.path.abspath(name or "-")) for name in names})


def read_parts(
    parts: Sequence[Part],
    on_bad: OnBad | None,
    progress: Progress | None = None,
    parser: "Parser | None" = None,
) -> Iterator[Forest]:
    """Yield the batches of a `plan`."""
    folder = folder_of(parts)
    for forest in _batches(parts, on_bad, progress, parser):
        if forest.origins:
            forest.origins.folder = folder
        yield forest


def _batches(
    parts: Sequence[Part], on_bad: OnBad | None, progress: Progress | None, parser: "Parser | None"
) -> Iterator[Forest]:
    for saved, group in groupby(parts, lambda part: part if isinstance(part, Saved) else None):
        if not isinstance(saved, Saved):
            sources = (source for source in group if isinstance(source, Source))
            yield from _parsed(sources, on_bad, progress, parser)
            continue
        if on_bad:
            for error in saved.skipped:
                on_bad(error)
        elif count := len(saved.skipped):
            warn(f"{saved.path} was saved without {count:,} broken parts; --skip-bad lists them")
        yield from saved.batches(progress)


def _parsed(
    sources: Iterable[Source],
    on_bad: OnBad | None,
    progress: Progress | None,
    parser: "Parser | None",
) -> Iterator[Forest]:
    each = (
        opened(name, s.encoding, on_bad, progress, texts=bool(parser))
        for s in sources
        for name in s.files
    )
    for kind, run in groupby(each, lambda file: file.kind):
        if kind is Kind.BRACKETS:
            yield from reader.read_batches(((file.name, file.blocks) for file in run), on_bad)
            continue
        if parser and kind in (Kind.TEXT, Kind.QGSTEC):
            for file in run:
                yield from _of_text(file, parser, on_bad, progress)
            continue
        from qtreebank.inputs import analyses

        for file in run:
            yield from analyses.derivations(file, on_bad, progress)


def _of_text(
    file: Opened, parser: "Parser", on_bad: OnBad | None, progress: Progress | None
) -> Iterator[Forest]:
    from qtreebank.inputs import qgstec, texts

    read = texts.passages if file.kind is Kind.TEXT else qgstec.passages
    return texts.parsed(file.name, read(file.name, "".join(file.blocks), on_bad), parser, progress)


def files_behind(paths: Iterable[str], encoding: str = "utf-8") -> Iterator[str]:
    """Yield every file that reading the paths may depend on: the sources of saved arrays too."""
    for name in files.find(filter(os.path.exists, paths), encoding, quiet=True):
        yield name
        if files.is_saved(name):
            for source in Saved(name).sources:
                yield from source.present().files
