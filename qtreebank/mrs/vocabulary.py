"""The word lists that decomposition goes by."""

from functools import cache

from qtreebank.data import data_folder
from qtreebank.english.wordlists import read_sections
from qtreebank.mrs.graph import Predication
from qtreebank.rules.lines import parse_lines
from qtreebank.rules.model import MODES


@cache
def _lists() -> dict[str, frozenset[str]]:
    """Return the sections of `decomposition.txt`, and the verb lists of the English rules."""
    patterns = data_folder("patterns")
    lists = read_sections(patterns / "mrs" / "decomposition.txt")
    shared = patterns / "en" / "00-words.rules"
    for line in parse_lines(shared.read_text(encoding="utf-8-sig"), shared.name, frozenset(MODES)):
        if line.keyword == "verbs":
            name, _, words = line.value.partition(":")
            lists[name] = words.split()
    return {name: frozenset(words) for name, words in lists.items()}


def is_among(node: Predication | None, *lists: str) -> bool:
    """Tell whether a predication's word, or an abstract quantifier's name, is in some list."""
    if node is None:
        return False
    word = node.lemma or node.predicate.removesuffix("_q").replace("_", "+")
    return any(word in _lists()[name] for name in lists)


@cache
def weight(step: str) -> float:
    pairs = (entry.partition("=") for entry in _lists()["weights"])
    return sum(float(value) for name, _, value in pairs if name == step)


def withholds(operator: Predication) -> bool:
    """Tell whether what stands under an operator may be untrue."""
    negation = operator.predicate == "neg" or is_among(operator, "negating", "hedging")
    return negation or operator.pos == "v" or is_among(operator, "conditional")
