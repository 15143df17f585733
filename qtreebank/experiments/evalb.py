"""Labelled brackets as EVALB (Sekine and Collins 1997) counts them with COLLINS.prm."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from qtreebank.trees import labels

PUNCTUATION = frozenset({",", ":", "``", "''", "."})
SHORT = 40  # EVALB's second summary is of the sentences up to this length

Bracket = tuple[str, int, int]

_EQUAL = {"PRT": "ADVP"}
_PIECES = re.compile(r"\(([^ ()]+) [^ ()]+\)|\(([^ ()]*)|\)")


def brackets(tree: str, gold_tags: Sequence[str]) -> Counter[Bracket]:
    """Count the phrases of a one-line tree. The gold tags say which words are left out.

    >>> brackets("(TOP (S (NP-SBJ (NNS Owls)) (VP (VBP hoot) (. !))))", ["NNS", "VBP", "."])
    Counter({('NP', 0, 1): 1, ('VP', 1, 2): 1, ('S', 0, 2): 1})
    """
    before = list(accumulate((tag not in PUNCTUATION for tag in gold_tags), initial=0))
    found: Counter[Bracket] = Counter()
    opened, word = [], 0
    for piece in _PIECES.finditer(tree):
        tag, phrase = piece.groups()
        if tag is not None:
            word += tag != labels.EMPTY
        elif phrase is not None:
            opened.append((labels.category(phrase), before[word]))
        else:
            label, start = opened.pop()
            if start < before[word] and label not in labels.WRAPPERS:
                found[_EQUAL.get(label, label), start, before[word]] += 1
    return found
