"""Names for a part of a corpus, such as `wsj:files=0001-0179`."""

import os
import re
from dataclasses import dataclass, replace

from qtreebank.errors import InputError, QtreebankError, suggestion
from qtreebank.inputs.files import StrPath

Ranges = tuple[tuple[int, float], ...]

_SELECTORS = ("files", "trees", "questions", "statements", "name")
_USAGE = "files=1-179, trees=1001-2000, questions, statements or name=NAME"


@dataclass(frozen=True)
class Part:
    """A path, and which of its sentences are meant. `asking` is None for questions and all.

    >>> part = Part.parse("corpora/wsj:files=0001-0179:statements")
    >>> part.path, part.name, part.files, part.asking
    ('corpora/wsj', 'wsj:files=0001-0179:statements', ((1, 179),), False)
    """

    path: str
    name: str
    files: Ranges = ()
    trees: Ranges = ()
    asking: bool | None = None

    @classmethod
    def parse(cls, given: StrPath) -> "Part":
        path = os.fspath(given)
        selectors: list[str] = []
        while not os.path.exists(path) and (found := re.fullmatch(r"(.+):([^:/\\]*)", path)):
            path = found[1]
            selectors.insert(0, found[2])
        part = cls(path, ":".join([os.path.basename(os.path.abspath(path)), *selectors]))
        for selector in selectors:
            key, _, value = selector.partition("=")
            if selector in ("questions", "statements"):
                part = replace(part, asking=key == "questions")
            elif key == "files":
                part = replace(part, files=part.files + _ranges(value, selector))
            elif key == "trees":
                part = replace(part, trees=part.trees + _ranges(value, selector))
            elif key == "name" and value:
                part = replace(part, name=value)
            else:
                hint = "" if key in _SELECTORS else suggestion(key, _SELECTORS)
                raise QtreebankError(
                    f"{given}: expected {_USAGE} after ':', not '{selector}'{hint}"
                )
        return part

    def among(self, names: list[str]) -> list[str]:
        """Return the files that are meant, by the last number in their names."""
        if not self.files:
            return names
        stems = {name: re.sub(r"\.[a-zA-Z]\w*", "", os.path.basename(name)) for name in names}
        numbers = {name: re.findall("[0-9]+", stem) for name, stem in stems.items()}
        kept = [
            name for name, found in numbers.items() if found and _in(int(found[-1]), self.files)
        ]
        if not kept:
            raise InputError("no file here has a name with a number in that range", self.path)
        return kept

    def has_tree(self, number: int) -> bool:
        return not self.trees or _in(number, self.trees)


def _ranges(text: str, selector: str) -> Ranges:
    ranges = []
    for piece in text.split(","):
        found = re.fullmatch("([0-9]+)(?:([-–])([0-9]*))?", piece.strip())
        if not found or (found[3] and int(found[3]) < int(found[1])):
            raise QtreebankError(f"'{selector}': expected ranges such as 1-179, 1001- or 2-21,24")
        first = int(found[1])
        ranges.append((first, int(found[3]) if found[3] else float("inf") if found[2] else first))
    return tuple(ranges)


def _in(number: int, ranges: Ranges) -> bool:
    return any(first <= number <= last for first, last in ranges)
