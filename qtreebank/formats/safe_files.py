"""Writes files so that none looks complete before it is, and nothing of the user's is lost."""

import filecmp
import io
import itertools
import logging
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from qtreebank.errors import QtreebankError
from qtreebank.inputs.files import is_profile

log = logging.getLogger("qtreebank")


@contextmanager
def complete_files(
    targets: Sequence[Path], inputs: Iterable[str], *, related: Collection[Path] = ()
) -> Iterator[list[Path]]:
    """Give a hidden path to write to for each target in one folder; on success, rename them.

    If any target exists with other contents, all that exist are first moved into a new folder
    `earlier-N` beside them, together with the `related` files of that earlier run.
    """
    _refuse_profile(targets[0])
    _refuse_inputs([*targets, *related], inputs)
    if len(targets) == 1 and (targets[0].is_fifo() or targets[0].is_char_device()):
        yield list(targets)
        return
    for target in targets:
        if target.is_dir():
            raise QtreebankError(f"{target} is a folder; name a file to write")
    folder = targets[0].parent
    if folder.exists() and not folder.is_dir():
        raise QtreebankError(f"{folder} is a file; name a folder to write into")
    folder.mkdir(parents=True, exist_ok=True)
    partials = [folder / f".{target.name}.{os.getpid()}.partial" for target in targets]
    try:
        yield partials
        old = [path for path in dict.fromkeys([*targets, *related]) if os.path.lexists(path)]
        same = [
            target.exists() and filecmp.cmp(partial, target, shallow=False)
            for partial, target in zip(partials, targets, strict=True)
            if target in old
        ]
        if old and not (same and all(same)):
            _move_aside(old, folder)
        for partial, target in zip(partials, targets, strict=True):
            partial.replace(target)
    finally:
        for partial in partials:
            partial.unlink(missing_ok=True)


@contextmanager
def text_file(path: Path, packed: bool = False) -> Iterator[IO[str]]:
    """Open a file to write UTF-8 text to, through gzip if it is to be `packed`."""
    with ExitStack() as stack:
        binary: Any = stack.enter_context(open(path, "wb"))
        if packed:
            import gzip

            binary = stack.enter_context(gzip.GzipFile("", "wb", 6, binary, mtime=0))
        yield stack.enter_context(io.TextIOWrapper(binary, "utf-8", "replace", newline="\n"))


def write_text(target: str, texts: Iterable[str], inputs: Iterable[str]) -> None:
    """Write one complete UTF-8 file, compressed if its name ends in `.gz`."""
    packed = target.lower().endswith(".gz")
    with complete_files([Path(target)], inputs) as [partial], text_file(partial, packed) as out:
        out.writelines(texts)


def _refuse_profile(target: Path) -> None:
    places = Path(os.path.realpath(target.parent), target.name), Path(os.path.realpath(target))
    for folder in (folder for place in places for folder in place.parents):
        if is_profile(str(folder)):
            reason = f"{target} is inside the profile {folder}, which is only ever read"
            raise QtreebankError(f"{reason}; choose another -o")


def _refuse_inputs(paths: Sequence[Path], inputs: Iterable[str]) -> None:
    existing = [path for path in paths if path.exists()]
    for name in filter(os.path.exists, inputs if existing else ()):
        if any(path.samefile(name) for path in existing):
            raise QtreebankError(f"{name} is an input and would be replaced; choose another -o")


def _move_aside(paths: Sequence[Path], folder: Path) -> None:
    names = (folder / f"earlier-{number}" for number in itertools.count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    aside.mkdir()
    for path in paths:
        path.rename(aside / path.name)
    log.warning("moved the results of an earlier run to %s", aside)
