"""Reads the real questions that a report compares with, and that `--like` follows."""

import os
from collections.abc import Iterator
from dataclasses import replace

from qtreebank.english.spacing import detokenise
from qtreebank.erg.penn import to_penn
from qtreebank.errors import InputError
from qtreebank.formats import jsonl
from qtreebank.inputs import files, kinds
from qtreebank.inputs.treebanks import stream
from qtreebank.questions.mix import READY_MIXES, Mix, load_mix
from qtreebank.trees.reader import OnBad
from qtreebank.tregex.pattern import Pattern

# Many statements hold a wh-word, and would pass for questions by their text.
_ASKING = r"/^(SBARQ|SQ)\b|^\?/"


def load_reference(
    name_or_path: files.StrPath, encoding: str = "utf-8", on_bad: OnBad | None = None
) -> Mix:
    """Return a ready mix, or that of plain questions, question records or a treebank."""
    path = os.fspath(name_or_path)
    if name_or_path in READY_MIXES or not (os.path.isfile(path) or os.path.isdir(path)):
        mix = load_mix(name_or_path, encoding)
    elif jsonl.holds_records(path):
        mix = Mix.of(question.text for _, question in jsonl.numbered(path, on_bad))
    elif _holds_trees(path, encoding):
        mix = Mix.of(_questions(path, encoding, on_bad))
    else:
        mix = load_mix(name_or_path, encoding)
    if not mix.total:
        raise InputError("no English questions found to compare with", path)
    return replace(mix, name=os.path.basename(os.path.abspath(path)))


def _holds_trees(path: str, encoding: str) -> bool:
    if os.path.isdir(path) or files.is_saved(path):
        return True
    files.find([path])  # raises for a table of a profile
    with files.open_text(path, encoding) as text:
        return kinds.begins_with_tree(text.read(kinds.HEAD))


def _questions(path: str, encoding: str, on_bad: OnBad | None) -> Iterator[str]:
    pattern, trees, kept = Pattern(_ASKING), 0, 0
    for forest in map(to_penn, filter(len, stream(path, encoding=encoding, on_bad=on_bad))):
        asking = set(forest.tree_of(pattern.query.count(forest)[0]).tolist())
        yield from map(detokenise(forest).texts.__getitem__, asking)
        trees, kept = trees + len(forest), kept + len(asking)
    if 0 < kept < trees:
        files.warn(f"{path}: left out {trees - kept:,} of {trees:,} trees as no questions")
