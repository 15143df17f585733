"""Writes questions or trees in any formats: to a stream, a file or a folder."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING

from qtreebank.errors import QtreebankError
from qtreebank.formats import registry
from qtreebank.formats.base import PARTS, Style
from qtreebank.formats.batch import Batch, batched
from qtreebank.formats.registry import FORMATS, Format
from qtreebank.formats.safe_files import complete_files, text_file
from qtreebank.inputs.files import StrPath, is_saved, warn
from qtreebank.inputs.needs import lacking_trees
from qtreebank.trees.reader import OnBad

if TYPE_CHECKING:
    from qtreebank.formats.batch import Content
    from qtreebank.formats.splits import Split
    from qtreebank.questions.record import Question

DEFAULT_FORMATS = ("jsonl", "ptb")
QUESTIONS, TREES = "questions", "trees"  # how the files in a folder begin

_WHOLE = ""  # the one part of what is not split


class Export:
    """What to write. Afterwards, `counts` has the number of questions or trees in each part."""

    def __init__(
        self,
        formats: Sequence[Format],
        style: Style,
        split: Split | None = None,
        on_bad: OnBad | None = None,
    ) -> None:
        self.formats, self.style, self.split, self.on_bad = formats, style, split, on_bad
        self.counts: Counter[str] = Counter()
        for each in self.formats:
            each.check_libraries()

    @property
    def files(self) -> list[tuple[str, Format]]:
        """The part and the format of each file."""
        parts = self.split.parts if self.split else [_WHOLE]
        return [(part, each) for part in parts for each in self.formats]

    def is_folder(self, path: str) -> bool:
        return len(self.files) > 1 or path.endswith(("/", os.sep)) or os.path.isdir(path)

    def to_stream(self, batches: Iterable[Batch], out: IO[str]) -> None:
        [file] = self.files
        self._write(batches, {file: out})

    def to_file(self, batches: Iterable[Batch], path: str, inputs: Iterable[str]) -> list[Path]:
        """Write one file, compressed if its name ends in `.gz`."""
        if is_saved(path):
            raise QtreebankError(f"{path} would hold text; `qtreebank save` writes arrays")
        packed = path.lower().endswith(".gz")
        with complete_files([Path(path)], inputs) as [partial], text_file(partial, packed) as out:
            self.to_stream(batches, out)
        return [Path(path)]

    def to_folder(
        self,
        batches: Iterable[Batch],
        folder: StrPath,
        stem: str,
        inputs: Iterable[str],
        *,
        adding: bool = False,
    ) -> list[Path]:
        """Write `STEM.ptb`, `STEM.train.ptb` and their like.

        `adding` says that the folder's unsplit files are of this same run, and may stay.
        """
        targets = [_path(folder, stem, part, each) for part, each in self.files]
        parts = (*PARTS, _WHOLE) if not adding else PARTS if self.split else ()
        related = _earlier(folder, stem, parts, targets)
        with complete_files(targets, inputs, related=related) as partials, ExitStack() as stack:
            streams = [stack.enter_context(text_file(partial)) for partial in partials]
            self._write(batches, dict(zip(self.files, streams, strict=True)))
        return targets

    def _write(
        self, batches: Iterable[Batch], streams: Mapping[tuple[str, Format], IO[str]]
    ) -> None:
        batches = filter(len, map(self._checked, batches))
        dealt = self.split.deal(batches) if self.split else ((_WHOLE, each) for each in batches)
        with ExitStack() as stack:
            writers = {file: file[1].writer(out, self.style) for file, out in streams.items()}
            for writer in writers.values():
                stack.callback(writer.close)
            for part, batch in dealt:
                self.counts[part] += len(batch)
                for each in self.formats:
                    writers[part, each].write(batch)
            for writer in writers.values():
                writer.finish()
        for part in self.split.parts if self.split else ():
            if not self.counts[part]:
                warn(f"the {part} part is empty")

    def _checked(self, batch: Batch) -> Batch:
        if not batch.questions:
            for each in self.formats:
                each.refuse_trees()
            batch = batch.take(batch.forest.others(lacking_trees(batch.forest, self.on_bad)))
        return batch.tagged(self.on_bad) if any(each.tags for each in self.formats) else batch


def _path(folder: StrPath, stem: str, part: str, each: Format) -> Path:
    return Path(folder, f"{stem}.{part}".rstrip(".") + each.suffix)


def _earlier(folder: StrPath, stem: str, parts: Sequence[str], targets: list[Path]) -> list[Path]:
    """Return the files that other formats or splits have left in the folder."""
    others = set(Path(folder).glob(f"{stem}.*")).difference(targets)
    formats = FORMATS.values() if others else ()  # asking for a suffix imports the format
    return sorted(others & {_path(folder, stem, part, each) for part in parts for each in formats})


def write(
    content: Content,
    path: StrPath,
    to: str | Sequence[str] | None = None,
    *,
    indent: bool = False,
    wrapper: str = "keep",
    plain: bool = False,
    comments: bool = False,
    derivations: bool = False,
    split: Split | None = None,
    on_bad: OnBad | None = None,
    inputs: Iterable[str] = (),
) -> list[Path]:
    """Write trees or questions as `qtreebank convert` does, and return the paths of the files.

    `path` is a file, or a folder for several formats or a split. Without `to`, the format is the
    one that its name spells out, or else ptb. ERG `derivations` become Penn trees unless they are
    asked for.
    """
    path = os.fspath(path)
    formats = registry.named(registry.implied(path) if to is None else to)
    export = Export(formats, Style(indent, wrapper, plain, comments), split, on_bad)
    batches = batched(content) if derivations else map(Batch.as_penn, batched(content))
    if not export.is_folder(path):
        return export.to_file(batches, path, inputs)
    first = list(islice(batches, 1))
    stem = QUESTIONS if first and first[0].questions else TREES
    return export.to_folder(chain(first, batches), path, stem, inputs)


def write_questions(
    questions: Iterable[Question],
    folder: StrPath,
    to: str | Sequence[str] = DEFAULT_FORMATS,
    *,
    indent: bool = False,
    wrapper: str = "keep",
    plain: bool = False,
    split: Split | None = None,
    inputs: Iterable[str] = (),
) -> list[Path]:
    """Write `questions.jsonl` and its like into a folder, and return their paths.

    The files appear only when complete. Those of an earlier, different run are moved aside, and
    none of the `inputs` is ever touched.
    """
    export = Export(registry.named(to), Style(indent, wrapper, plain), split)
    return export.to_folder(batched(questions), folder, QUESTIONS, inputs)
