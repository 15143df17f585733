"""The realizer's editable tables, in `patterns/mrs/realizer-words.txt`."""

from functools import cache

from qtreebank.data import data_folder
from qtreebank.english.wordlists import read_lines

FOLDER = data_folder("patterns") / "mrs"


@cache
def _sections() -> dict[str, list[str]]:
    return read_lines(FOLDER / "realizer-words.txt")


@cache
def entries(heading: str) -> tuple[str, ...]:
    return tuple(" ".join(_sections()[heading]).split())


@cache
def listed(heading: str) -> frozenset[str]:
    return frozenset(entries(heading))


@cache
def mapping(heading: str) -> dict[str, str]:
    """Return a section of `key=value` entries; `+` in a value stands for a space."""
    pairs = (entry.partition("=") for entry in entries(heading))
    return {key: value.replace("+", " ") for key, _, value in pairs}
