"""Brings the words, tags and labels of different corpora to one convention."""

from dataclasses import dataclass, field

from qtreebank.data import data_folder
from qtreebank.errors import InputError, suggestion
from qtreebank.inputs.files import StrPath, read_text

_OPERANDS = {"drop": 1, "flatten": 1, "letters": 2, "word": 2, "tag": 2}


@dataclass
class Conventions:
    """The lines of a file of conventions.

    >>> Conventions.load().token("to", "IN"), Conventions.load().token("“", "``")
    (('to', 'TO'), ('``', '``'))
    """

    dropped: set[str] = field(default_factory=set)
    flattened: set[str] = field(default_factory=set)
    letters: dict[str, str] = field(default_factory=dict)
    words: dict[str, list[tuple[str, set[str]]]] = field(default_factory=dict)
    tags: dict[str, list[tuple[str, set[str]]]] = field(default_factory=dict)

    @classmethod
    def load(cls, path: StrPath | None = None) -> "Conventions":
        """Read a file of conventions, by default the built-in one."""
        path = path or data_folder("patterns") / "experiments" / "conventions.txt"
        made = cls()
        for number, line in enumerate(read_text(path).split("\n"), 1):
            kind, *rest = line.split() or ["#"]
            if kind.startswith("#"):
                continue
            if kind not in _OPERANDS:
                hint = suggestion(kind, _OPERANDS) or f"; there are {', '.join(_OPERANDS)}"
                raise InputError(f"'{kind}' is no kind of convention{hint}", str(path), number)
            if len(rest) < _OPERANDS[kind] or (kind == "letters" and len(rest) > 2):
                needs = "a label" if _OPERANDS[kind] == 1 else "an old form and a new one"
                raise InputError(f"'{kind}' needs {needs}", str(path), number)
            made._add(kind, rest)
        return made

    def _add(self, kind: str, operands: list[str]) -> None:
        if kind in ("drop", "flatten"):
            (self.dropped if kind == "drop" else self.flattened).update(operands)
            return
        old, new, *only = operands
        if kind == "letters":
            self.letters[old] = new
        elif kind == "word":
            self.words.setdefault(old, []).append((new, set(only)))
        else:
            self.tags.setdefault(old, []).append((new, set(map(str.lower, only))))

    def token(self, word: str, tag: str) -> tuple[str, str]:
        for old, new in self.letters.items():
            word = word.replace(old, new)
        word = _renamed(word, self.words, tag)
        return word, _renamed(tag, self.tags, word.lower())


def _renamed(old: str, lines: dict[str, list[tuple[str, set[str]]]], context: str) -> str:
    for new, only in lines.get(old, ()):
        if not only or context in only:
            return new
    return old
