"""The word lists that decomposition and the rewrites go by."""

from functools import cache

from qtreebank.data import data_folder
from qtreebank.english.wordlists import read_sections
from qtreebank.mrs.graph import Predication
from qtreebank.rules.lines import parse_lines
from qtreebank.rules.model import MODES


@cache
def _lists() -> dict[str, frozenset[str]]:
    """Return the sections of `words.txt`, and the verb lists of the English rules."""
    patterns = data_folder("patterns")
    lists = read_sections(patterns / "mrs" / "words.txt")
    shared = patterns / "en" / "00-words.rules"
    for line in parse_lines(shared.read_text(encoding="utf-8-sig"), shared.name, frozenset(MODES)):
        if line.keyword == "verbs":
            name, _, words = line.value.partition(":")
            lists[name] = words.split()
    return {name: frozenset(words) for name, words in lists.items()}


def listed(heading: str) -> frozenset[str]:
    return _lists()[heading]


def is_among(node: Predication | None, *lists: str) -> bool:
    """Tell whether a predication's word, or an abstract quantifier's name, is in some list."""
    if node is None:
        return False
    word = node.lemma or node.predicate.removesuffix("_q").replace("_", "+")
    return any(word in _lists()[name] for name in lists)


@cache
def _values(heading: str) -> dict[str, str]:
    return {key: value for key, _, value in (each.partition("=") for each in _lists()[heading])}


def weight(step: str) -> float:
    return float(_values("weights").get(step, 0))


def noun_predicate(noun: str) -> str:
    return f"_{noun}_n_{_values('senses').get(noun, '1')}"


def withholds(operator: Predication) -> bool:
    """Tell whether what stands under an operator may be untrue."""
    negation = operator.predicate == "neg" or is_among(operator, "negating", "hedging")
    return negation or operator.pos == "v" or is_among(operator, "conditional")
