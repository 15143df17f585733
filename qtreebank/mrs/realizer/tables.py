"""The realizer's editable tables, in `patterns/mrs/realizer-words.txt`."""

from collections.abc import Iterator
from functools import cache

from qtreebank.data import data_folder

FOLDER = data_folder("patterns") / "mrs"


def rows(text: str) -> Iterator[tuple[str, str]]:
    """Yield each line that is no comment, after the `[heading]` that it stands under."""
    heading = ""
    for line in text.splitlines():
        if line.startswith("["):
            heading = line.strip()[1:-1]
        elif line.strip() and not line.startswith("#"):
            yield heading, line


@cache
def _sections() -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for heading, line in rows((FOLDER / "realizer-words.txt").read_text(encoding="utf-8-sig")):
        sections.setdefault(heading, []).extend(line.split())
    return sections


@cache
def entries(heading: str) -> tuple[str, ...]:
    return tuple(_sections()[heading])


@cache
def listed(heading: str) -> frozenset[str]:
    return frozenset(entries(heading))


@cache
def mapping(heading: str) -> dict[str, str]:
    """Return a section of `key=value` entries; `+` in a value stands for a space."""
    pairs = (entry.partition("=") for entry in entries(heading))
    return {key: value.replace("+", " ") for key, _, value in pairs}
