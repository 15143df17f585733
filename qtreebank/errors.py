"""The errors that qtreebank raises for a user's mistakes, all under one base class."""

from collections.abc import Iterable


class QtreebankError(Exception):
    """Bad input, a bad pattern or a bad rule. The message is complete without a traceback."""


class InputError(QtreebankError):
    """A fault in an input file, with its place as far as that is known."""

    unit = "tree"

    def __init__(
        self, reason: str, file: str | None = None, line: int | None = None, tree: int | None = None
    ) -> None:
        super().__init__(reason, file, line, tree)
        self.reason, self.file, self.line, self.tree = reason, file, line, tree

    def __str__(self) -> str:
        line = f"line {self.line}" if self.line else ""
        tree = "" if self.tree is None else f"{self.unit} {self.tree}"
        known = ", ".join(filter(None, [self.file, line, tree]))
        return f"{known}: {self.reason}" if known else self.reason


class ItemError(InputError):
    """A fault in an item of a profile or of ACE's output; `tree` is the item's id."""

    unit = "item"


class PatternError(QtreebankError):
    """A mistake in a pattern, an edit or a rule file, shown with a caret under it."""

    def __init__(self, reason: str, text: str, offset: int, file: str | None = None) -> None:
        super().__init__(reason, text, offset, file)
        self.reason, self.text, self.offset, self.file = reason, text, offset, file

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.offset) + 1

    def within(self, text: str, start: int, file: str | None) -> "PatternError":
        """Return the same error, placed in a longer `text` where this one's begins at `start`."""
        return PatternError(self.reason, text, start + self.offset, file)

    def __str__(self) -> str:
        start = self.text.rfind("\n", 0, self.offset) + 1
        shown = self.text[start:].split("\n", 1)[0].replace("\t", " ")
        column = self.offset - start
        cut = max(0, column - 100)
        place = f"{self.file}, line {self.line}: " if self.file else ""
        return f"{place}{self.reason}\n  {shown[cut : column + 60]}\n  {' ' * (column - cut)}^"


class EditError(QtreebankError):
    """An edit that cannot be carried out on some tree, or that never ends."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return "; did you mean …?" if one of the choices is close to `word`, else ""."""
    from difflib import get_close_matches

    close = get_close_matches(word, list(choices), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
