"""The parts of a Penn or ERG label, and the escapes in Penn words."""

import re
from functools import lru_cache
from typing import NamedTuple

EMPTY = "-NONE-"
WRAPPERS = frozenset({"", "ROOT", "TOP", "S1"})
CLAUSES = frozenset({"S", "SQ", "SBARQ", "SINV", "FRAG"})
TYPE = r"[a-z0-9*+-]+_[a-z0-9_*+-]+"  # a regex for the name of one of the ERG's types

_CATEGORY = re.compile(r"([-=|#^~_])(?:[^-=|#^~_]+\1)?[^-=|#^~_]*|[^-=|#^~_]*")
_RULE = re.compile(rf"([a-z][a-z-]*)_(?:[a-z0-9_-]+_)?(?:c|rbst|(?:[diop]|od)lr)(?:@{TYPE})?")
_ENTRY = re.compile(rf"[^@]+@{TYPE}(?:(?<=_le)|(?<=_le_rbst)|(?<=_le_mal))")
_INDEX = re.compile(r"([-=])([0-9]{1,9})(?=[-=]|$)")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_BRACKET = re.compile("|".join(_BRACKETS))


def category(label: str) -> str:
    """Return a label's basic category, as Tregex's `@` sees it; for an ERG rule, its family.

    >>> [category(label) for label in ("NP-SBJ-1", "NP=2", "ADVP|PRT", "-NONE-", "#")]
    ['NP', 'NP', 'ADVP', '-NONE-', '#']
    >>> [category(label) for label in ("hd-cmp_u_c", "owl_n1", "in@p_np_i-reg_le")]
    ['hd-cmp', 'owl', 'in']
    """
    if "_" in label:
        label = name_and_type(label)[0]
        if family := rule_family(label):
            return family
    found = _CATEGORY.match(label)
    return found.group() if found else label


def rule_family(label: str) -> str | None:
    """Return the family of a label that is spelt like an ERG rule.

    >>> [rule_family(label) for label in ("hd-cmp_u_c", "n_pl_olr", "owl_n1", "NP")]
    ['hd-cmp', 'n', None, None]
    """
    found = _RULE.fullmatch(label)
    return found[1] if found else None


def name_and_type(label: str) -> tuple[str, ...]:
    """Split the label of an ERG entry or rule that carries its type; any other stays whole.

    >>> name_and_type("owl_n1@n_-_c_le"), name_and_type("owl@barn_door.org")
    (('owl_n1', 'n_-_c_le'), ('owl@barn_door.org',))
    """
    typed = "@" in label and (_ENTRY.fullmatch(label) or _RULE.fullmatch(label))
    return tuple(label.split("@")) if typed else (label,)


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
        if _RULE.fullmatch(text) or _ENTRY.fullmatch(text):  # their hyphens set off no tags
            return Label(text)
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
