"""The parts of a Penn or ERG label, and the escapes in Penn words."""

import re
from functools import lru_cache
from typing import NamedTuple

EMPTY = "-NONE-"
WRAPPERS = frozenset({"", "ROOT", "TOP", "S1"})
CLAUSES = frozenset({"S", "SQ", "SBARQ", "SINV", "FRAG"})

_CATEGORY = re.compile(r"([-=|#^~_])(?:[^-=|#^~_]+\1)?[^-=|#^~_]*|[^-=|#^~_]*")
_RULE = re.compile(r"([a-z][a-z-]*)_(?:[a-z0-9_-]+_)?(?:c|rbst|(?:[diop]|od)lr)(?:@[^@]+)?")
_INDEX = re.compile(r"([-=])([0-9]{1,9})(?=[-=]|$)")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_BRACKET = re.compile("|".join(_BRACKETS))


def category(label: str) -> str:
    """Return a label's basic category, as Tregex's `@` sees it.

    >>> [category(label) for label in ("NP-SBJ-1", "NP=2", "ADVP|PRT", "-NONE-", "#")]
    ['NP', 'NP', 'ADVP', '-NONE-', '#']
    """
    found = _CATEGORY.match(label)
    return found.group() if found else label


def rule_family(label: str) -> str | None:
    """Return the family of a label that is spelt like an ERG rule.

    >>> [rule_family(label) for label in ("hd-cmp_u_c", "n_pl_olr", "owl_n1", "NP")]
    ['hd-cmp', 'n', None, None]
    """
    found = _RULE.fullmatch(label)
    return found[1] if found else None


class Label(NamedTuple):
    """A label taken apart. `index` is the `-1` of a trace's partner, `gap` the `=1` of gapping.

    >>> Label.parse("NP-SBJ=1-3")
    Label(category='NP', tags=('SBJ',), index=3, gap=1)
    >>> str(Label.parse("*T*-2")._replace(index=1))
    '*T*-1'
    """

    category: str
    tags: tuple[str, ...] = ()
    index: int | None = None  # type: ignore[assignment]
    gap: int | None = None

    @staticmethod
    @lru_cache(maxsize=1 << 14)
    def parse(text: str) -> "Label":
        head = category(text)
        rest = text[len(head) :]
        numbers = {sign: int(number) for sign, number in _INDEX.findall(rest)}
        more, *tags = _INDEX.sub("", rest).split("-")
        return Label(head + more, tuple(tags), numbers.get("-"), numbers.get("="))

    def __str__(self) -> str:
        gap = "" if self.gap is None else f"={self.gap}"
        index = "" if self.index is None else f"-{self.index}"
        return "-".join((self.category, *self.tags)) + gap + index


def escape(word: str) -> str:
    """Spell a word so that it can stand in a bracketing."""
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def with_round_brackets(word: str) -> str:
    """Undo `escape`. Words are held in this form, so `file(s)` has one spelling in memory."""
    return word.replace("-LRB-", "(").replace("-RRB-", ")")


def without_backslashes(label: str) -> str:
    """Return a label as patterns see it."""
    return label.replace("\\/", "/").replace("\\*", "*") if "\\" in label else label


def unescape(word: str) -> str:
    r"""Return a word as it stood in the text.

    >>> unescape("-LCB-1\\/2-RCB-")
    '{1/2}'
    """
    if "B-" in word:
        word = _BRACKET.sub(lambda found: _BRACKETS[found.group()], word)
    return without_backslashes(word)
