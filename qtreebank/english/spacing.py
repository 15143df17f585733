"""Joins tokens into running text, and tells where each lands in it."""

import re
from dataclasses import dataclass

import numpy as np

from qtreebank.english.wordlists import word_map
from qtreebank.trees.arrays import Array, offsets
from qtreebank.trees.forest import Forest
from qtreebank.trees.labels import unescape

_CLINGS_LEFT = re.compile(r"(?i)[,;:.?!]+|[%)\]}”’]|''?|n['’]t|['’](s|re|ve|ll|d|m)")
_CLINGS_RIGHT = re.compile(r"[(\[{“‘#£€¥]|``?|[A-Z]{0,3}\$")
TOKEN_PATTERN = re.compile(
    r"\w+?(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+(?:[-.,/]\w+)*\.?|``|''|\S"
)
_QUOTES = {"``": '"', "''": '"', "`": "'"}

_LEFT, _RIGHT = 1, 2


@dataclass
class Texts:
    """The text of each tree. `starts` and `ends` hold character offsets for `forest.words`."""

    texts: list[str]
    starts: Array
    ends: Array


def _shown(word: str) -> str:
    return _QUOTES.get(word) or unescape(word)


def _word_clings(word: str) -> int:
    word = unescape(word)
    return _LEFT * bool(_CLINGS_LEFT.fullmatch(word)) + _RIGHT * bool(_CLINGS_RIGHT.fullmatch(word))


def _tag_clings(tag: str) -> int:
    return {"``": _RIGHT, "''": _LEFT, "POS": _LEFT, "HYPH": _LEFT | _RIGHT}.get(tag, 0)


def _joins(word: str) -> bool:
    return word in ("-", "–", "/", "\\/")


def _is_pause(tag: str) -> bool:
    return tag in (":", ",", ".", "SU", "NFP", "LS")


def _ends_in_stop(word: str) -> bool:
    return len(word) > 1 and word[-1] == "." and word[-2].isalpha()


def detokenise(forest: Forest) -> Texts:
    """Spell out each tree as a sentence.

    >>> from qtreebank.trees.tree import Tree
    >>> tree = Tree.parse("(S (`` ``) (NNP Bo) (MD wo) (RB n't) (VB pay) ($ $) (CD 5) ('' ''))")
    >>> detokenise(tree.forest).texts
    ['"Bo won\\'t pay $5"']
    """
    vocabulary, words = forest.vocabulary, forest.words
    symbols = forest.label.take(words)
    tags = forest.label.take(forest.parent(words))
    by_tag = vocabulary.lookup(_tag_clings, tags)
    clings = np.where(by_tag > 0, by_tag, vocabulary.lookup(_word_clings, symbols))
    clings[vocabulary.test(_joins, symbols) & ~vocabulary.test(_is_pause, tags)] = _LEFT | _RIGHT
    spaced = clings & _LEFT == 0
    spaced[1:] &= clings[:-1] & _RIGHT == 0
    lower = vocabulary.rewrite(str.lower, symbols)
    for left, right in word_map("joints", "fused").items():
        spaced[1:] &= (lower[:-1] != vocabulary[left]) | (lower[1:] != vocabulary[right])
    bounds = forest.bounds(words)
    heads = bounds[:-1][bounds[:-1] < bounds[1:]]
    spaced[heads] = False

    shown = vocabulary.rewrite(_shown, symbols)
    doubled = np.append(False, vocabulary.test(_ends_in_stop, symbols)[:-1])[: len(words)]
    doubled[heads] = False
    shown[doubled & (symbols == vocabulary["."])] = 0  # "Inc." ends a sentence by itself
    lengths = vocabulary.lookup(len, shown)
    ends = offsets(lengths + spaced)
    pieces = np.where(spaced, vocabulary.rewrite(" ".__add__, shown, key="spaced"), shown)
    whole = "".join(vocabulary.spell(pieces))
    cuts = ends.take(bounds).tolist()
    ends = ends[1:] - ends.take(bounds[:-1]).repeat(np.diff(bounds))
    return Texts(list(map(whole.__getitem__, map(slice, cuts, cuts[1:]))), ends - lengths, ends)


def tokenise(text: str) -> list[str]:
    """Split a plain question much as the Penn Treebank would.

    >>> tokenise("Why didn't Ada's U.S. firm pay $5?")
    ['Why', 'did', "n't", 'Ada', "'s", 'U.S.', 'firm', 'pay', '$', '5', '?']
    """
    return TOKEN_PATTERN.findall(text.replace("’", "'"))
