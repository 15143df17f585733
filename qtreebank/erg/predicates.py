"""The predicates of an item's MRS, as a property of the words that they come from."""

import re
from collections import defaultdict

import numpy as np

from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import CHAR_END, CHAR_START, Forest
from qtreebank.tregex.descriptions import Property
from qtreebank.tregex.query import Query

PREDICATES = "predicates"  # node column: for a word, its predicates joined by spaces, as a symbol

# Decoding each MRS would take longer than the rest of the conversion.
_PREDICATION = re.compile(r'\[ "?(\S+?)(?:_rel"?)?<(\d+):(\d+)>')


def predicates(forest: Forest) -> Array:
    """Return the column `PREDICATES`. A word gets those whose span holds no other word."""
    column = np.zeros(forest.node_count, np.int32)
    words, bounds = forest.words, forest.bounds(forest.words).tolist()
    starts, ends = (forest.extra(name).take(words).tolist() for name in (CHAR_START, CHAR_END))
    found: dict[int, list[str]] = defaultdict(list)
    for tree, item in forest.origins.items.items() if forest.origins else ():
        spans = {(starts[word], ends[word]): word for word in range(*bounds[tree : tree + 2])}
        for name, start, end in _PREDICATION.findall(item.mrs):
            if (word := spans.get((int(start), int(end)))) is not None:
                found[word].append(name)
    column[words.take(list(found))] = forest.vocabulary.symbols(map(" ".join, found.values()))
    return column


def has_predicate(pattern: str) -> Property:
    """Make a property of words, and of the tags over them, from a pattern such as `/_p_temp$/`."""
    query = Query(pattern)

    def holds(forest: Forest, nodes: Array) -> Array:
        vocabulary = forest.vocabulary

        def fitting(symbols: Array) -> Array:
            groups = [names.split(" ") for names in vocabulary.spell(symbols)]
            labels = vocabulary.symbols(name for names in groups for name in names)
            lone = Forest.build(vocabulary, labels, np.zeros(len(labels)))
            owners = np.arange(len(groups)).repeat(list(map(len, groups)))
            return np.bincount(owners[query.holds(lone, lone.roots)], minlength=len(groups)) > 0

        symbols = forest.extra(PREDICATES).take(nodes + (forest.size.take(nodes) == 2))
        return vocabulary.tabulate(fitting, symbols, np.int8, query).view(bool)

    return holds
