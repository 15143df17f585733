"""Reading word lists: the editable ones in `patterns/en/words` and the compiled tables.

A list is UTF-8 text. A `[heading]` line opens a section, white space separates the entries,
`_` stands for a space inside an entry, and a line that starts with `#` is a comment.
"""

from functools import cache
from pathlib import Path

from qtreebank.data import data_folder

TABLE_FOLDER = Path(__file__).resolve().parent / "data"


def read_lines(path: Path) -> dict[str, list[str]]:
    """Return the lines of a word list under their headings."""
    sections: dict[str, list[str]] = {}
    lines: list[str] | None = None
    for number, whole in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        line = whole.strip()
        if not line or line[0] == "#":
            continue
        if line[0] == "[":
            if line[-1] != "]":
                raise ValueError(f"{path}:{number}: a [heading] needs a line to itself")
            lines = sections.setdefault(line[1:-1].strip(), [])
        elif lines is None:
            raise ValueError(f"{path}:{number}: words come before the first [heading]")
        else:
            lines.append(whole)
    return sections


def read_sections(path: Path) -> dict[str, list[str]]:
    """Return the entries of a word list under their headings."""
    return {heading: _entries(" ".join(lines)) for heading, lines in read_lines(path).items()}


def _entries(text: str) -> list[str]:
    return [entry.replace("_", " ") for entry in text.split()] if "_" in text else text.split()


@cache
def word_list(name: str) -> dict[str, list[str]]:
    """Return the sections of `patterns/en/words/NAME.txt`."""
    return read_sections(data_folder("patterns") / "en" / "words" / f"{name}.txt")


@cache
def word_set(name: str, heading: str) -> frozenset[str]:
    """Return one section of an editable list."""
    return frozenset(word_list(name)[heading])


@cache
def word_map(name: str, heading: str) -> dict[str, str]:
    """Return a section of `key=value` entries."""
    pairs = (entry.partition("=") for entry in word_list(name)[heading])
    return {key: value for key, _, value in pairs}


@cache
def headings(name: str) -> dict[str, str]:
    """Map each entry of an editable list to its heading."""
    return _by_entry(word_list(name))


@cache
def table(name: str) -> dict[str, str]:
    """Map each entry of a compiled table to its heading."""
    return _by_entry(read_sections(TABLE_FOLDER / f"{name}.txt"))


def _by_entry(sections: dict[str, list[str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for heading, entries in sections.items():
        found.update(dict.fromkeys(entries, heading))
    return found
