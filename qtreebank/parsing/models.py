"""Chooses a constituency parser, and loads it when it is first needed."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from qtreebank.errors import InputError
from qtreebank.extras import require
from qtreebank.parsing.taggers import Perceptron

if TYPE_CHECKING:
    from qtreebank.parsing.published import PublishedParser
    from qtreebank.parsing.saved import SavedParser

WEIGHTS, VECTORS = "parser.pt", "vectors.pt"


class Parser:
    """The parser saved in a folder, or else Stanza's published one for English."""

    def __init__(self, model: str | os.PathLike[str] | None = None) -> None:
        self.folder = None if model is None else Path(model)
        if self.folder:
            check_saved(self.folder)

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[str]:
        """Return a bracketing for each sentence of Penn tokens, with one word for each token."""
        return self._loaded.parse(sentences)

    @cached_property
    def _loaded(self) -> "PublishedParser | SavedParser":
        require("constituency", "stanza")
        if self.folder is None:
            from qtreebank.parsing.published import PublishedParser

            return PublishedParser()
        from qtreebank.parsing.saved import SavedParser

        return SavedParser(self.folder)


ParserLike = Parser | str | os.PathLike[str]


def as_parser(parser: ParserLike | None) -> Parser:
    return parser if isinstance(parser, Parser) else Parser(parser)


def check_saved(folder: Path) -> None:
    """Raise an `InputError` unless a folder has the files of a saved parser."""
    missing = [n for n in (WEIGHTS, VECTORS, Perceptron.FILE) if not (folder / n).is_file()]
    if not missing:
        return
    if not folder.is_dir():
        reason = "a saved parser is a folder" if folder.exists() else "no such folder"
    elif inside := sorted([*folder.glob(f"*/{WEIGHTS}"), *folder.glob(f"*/*/{WEIGHTS}")]):
        reason = f"this folder holds saved parsers; name one, such as {inside[0].parent}"
    else:
        reason = f"this is no saved constituency parser, or an unfinished one: no {missing[0]}"
    raise InputError(reason, str(folder))
