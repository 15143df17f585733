"""Builds the report, and writes it."""

import base64
import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Template
from typing import cast

from qtreebank.drawing.markup import escaped, writable
from qtreebank.errors import InputError
from qtreebank.formats import jsonl
from qtreebank.formats.safe_files import write_text
from qtreebank.inputs import files
from qtreebank.inputs.files import StrPath
from qtreebank.inputs.needs import need_trees
from qtreebank.inputs.treebanks import files_behind, stream
from qtreebank.questions.mix import Mix
from qtreebank.questions.record import Question
from qtreebank.questions.reference import load_reference
from qtreebank.report import charts, coverage, listing
from qtreebank.report.figures import Figures
from qtreebank.report.sample import Sample
from qtreebank.trees.reader import OnBad
from qtreebank.trees.treebank import Trees

LISTED = 20_000
DRAWN = 1_000


def write_report(
    questions: StrPath | Iterable[Question],
    path: StrPath,
    *,
    reference: StrPath | Mix | None = None,
    treebank: StrPath | list[StrPath] | Trees | None = None,
    listed: int = LISTED,
    drawn: int = DRAWN,
    title: str | None = None,
    encoding: str = "utf-8",
    on_bad: OnBad | None = None,
) -> None:
    """Write one self-contained HTML page about questions, or a file of them. `-` prints it.

    `reference` holds real questions to compare with, and `treebank` the sentences that the
    questions were made from; `encoding` is theirs. The figures cover every question, but at most
    `listed` are listed, and `drawn` of those have their trees drawn.
    """
    if listed < 0 or drawn < 0:
        raise ValueError("listed and drawn count questions, and cannot be negative")
    file = os.fspath(questions) if isinstance(questions, str | os.PathLike) else None
    others = [*_paths(reference), *_paths(treebank)]
    if isinstance(reference, str | os.PathLike):
        reference = load_reference(reference, encoding, on_bad)
    if paths := _paths(treebank):
        treebank = need_trees(stream(paths, encoding=encoding, on_bad=on_bad), on_bad)

    def refuse(reason: str, line: int) -> None:
        error = InputError(reason, file, line) if file else InputError(f"question {line}: {reason}")
        if on_bad is None:
            raise error
        on_bad(error)

    figures, sample = Figures(), Sample(listed)
    for line, question in _numbered(questions, on_bad):
        if not isinstance(question, Question):
            raise TypeError(f"expected questions, but got {type(question).__name__}")
        if abs(question.score) <= sys.float_info.max:
            figures.add(question)
            sample.add(line, question)
        else:  # Python reads NaN and Infinity as JSON; a browser does not
            refuse("'score' must be a finite number", line)
    if treebank is None:
        covered = coverage.bounded(figures.sentences)
    else:
        covered = coverage.counted(figures.sentences, cast(Trees, treebank))
    entries = sample.ranked()
    page = _filled(
        title=escaped(title or (os.path.basename(file) if file and file != "-" else "Questions")),
        tiles=charts.tiles(figures, covered),
        cards=charts.cards(figures, covered, reference),
        data=listing.data(entries, figures.total),
        pictures="\n".join(listing.pictures(entries[:drawn], refuse)),
    )
    if path == files.STDIN:
        sys.stdout.write(page)
    else:
        write_text(os.fspath(path), [page], [*_paths(file), *files_behind(others, encoding)])


def _paths(given: object) -> list[str]:
    """Return the paths among the forms that an argument can take."""
    each = given if isinstance(given, list | tuple) else [given]
    return [os.fspath(item) for item in each if isinstance(item, str | os.PathLike)]


def _numbered(
    questions: StrPath | Iterable[Question], on_bad: OnBad | None
) -> Iterator[tuple[int, Question]]:
    if not isinstance(questions, str | os.PathLike):
        return enumerate(questions, 1)
    path = os.fspath(questions)
    if os.path.isdir(path):
        raise InputError("this is a folder; name a file of question records", path)
    files.find([path])
    if not jsonl.holds_records(path) and os.path.isfile(path) and os.path.getsize(path):
        raise InputError("these are no question records; `qtreebank generate` writes them", path)
    return jsonl.numbered(path, on_bad)


def _filled(**parts: str) -> str:
    template, style, script = (
        Path(__file__).with_name(f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return writable(Template(template).substitute(parts, style=style, script=script, hash=digest))
