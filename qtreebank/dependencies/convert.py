"""The conversion from end to end."""

from dataclasses import dataclass, replace

import numpy as np

from qtreebank.dependencies import phrases
from qtreebank.dependencies.arcs import Arcs
from qtreebank.dependencies.grammar import BEFORE_HEAD, UPOS, Grammar, english
from qtreebank.dependencies.punctuation import attach_punctuation
from qtreebank.dependencies.tokens import Tokens, tokens, writable
from qtreebank.english.morphology import positive_degree, singular, verb_lemma
from qtreebank.rules.tables import Table
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.trees.vocabulary import Vocabulary


@dataclass
class Analysis:
    """A row for each word of a forest; `bounds` cuts them into sentences.

    `number` and `head` count the words of a sentence from 1. The other columns hold symbols.
    """

    vocabulary: Vocabulary
    bounds: Array
    tokens: Tokens
    number: Array
    lemma: Array
    upos: Array
    xpos: Array
    features: Array
    head: Array
    relation: Array


def convert(forest: Forest, grammar: Grammar | None = None) -> Analysis:
    """Convert one or more trees, each of which has words, all of them tagged.

    >>> from qtreebank.trees.tree import Tree
    >>> analysis = convert(Tree.parse("(S (NP (NNS Owls)) (VP (VBP hoot)))").forest)
    >>> analysis.head.tolist(), analysis.vocabulary.spell(analysis.relation)
    ([2, 0], ['nsubj', 'root'])
    """
    grammar, vocabulary = grammar or english(), forest.vocabulary
    written = tokens(forest)
    xpos = vocabulary.rewrite(_as_xpos, forest.label.take(forest.words - 1))
    tags = vocabulary.categories(xpos)
    lemma = vocabulary.combine(
        lambda word, tag: vocabulary[writable(_lemma(word, tag))],
        written.form,
        tags,
        dtype=np.int32,
    )
    keys = np.where(vocabulary.test(_is_ambiguous, written.form), written.form, lemma)
    keys = vocabulary.rewrite(_as_key, keys)

    arcs = phrases.attach(phrases.reshape(forest, keys, grammar), grammar)
    arcs = _revised(arcs, vocabulary, tags, keys, grammar.revisions)
    arcs = attach_punctuation(arcs, vocabulary, tags)

    trees, nodes = arcs.as_forest(vocabulary, tags, keys)
    upos = _decided(grammar.upos, trees, nodes, np.full_like(tags, vocabulary["X"]))[0]
    trees = _with_column(trees, nodes, UPOS, upos)
    features = _features(grammar.features, trees, nodes)
    lemma = _decided(grammar.lemmas, trees, nodes, lemma)[0]

    bounds = forest.bounds(forest.words)
    number = np.arange(1, len(tags) + 1) - bounds[:-1].repeat(np.diff(bounds))
    head = np.where(arcs.depth > 0, number.take(arcs.head), 0)
    return Analysis(
        vocabulary, bounds, written, number, lemma, upos, xpos, features, head, arcs.relation
    )


def _as_xpos(tag: str) -> str:
    return "_".join(writable(tag).split())


def _is_ambiguous(word: str) -> bool:
    return _as_key(word) in ("'s", "'d")


def _as_key(lemma: str) -> str:
    return lemma.lower().replace("’", "'")


def _lemma(word: str, tag: str) -> str:
    if tag.startswith("VB") or tag in ("MD", "AUX", "AUXG", "BES", "HVS"):
        return verb_lemma(word, tag) or word
    if tag in ("JJR", "JJS", "RBR", "RBS"):
        return positive_degree(word, tag)
    if tag in ("NNS", "NNPS"):
        word = singular(word) or word
    is_acronym = tag.startswith("NN") and not word[1:].islower() and not word.islower()
    return word if is_acronym or tag in ("NNP", "NNPS", "SYM", "$", "FW", "LS") else word.lower()


def _with_column(trees: Forest, nodes: Array, name: str, values: Array) -> Forest:
    column = np.zeros(trees.node_count, values.dtype)
    column[nodes] = values
    return replace(trees, extras={name: column})


def _decided(table: Table, trees: Forest, nodes: Array, defaults: Array) -> tuple[Array, Array]:
    """Apply a table to the tags of dependency trees. Governors are returned as words."""
    order = nodes.argsort()
    values, governors = table.decide(trees, nodes.take(order), defaults.take(order))
    governors = np.where(governors < 0, -1, order.take(governors // 3))
    return values.take(nodes // 3), governors.take(nodes // 3)


def _revised(arcs: Arcs, vocabulary: Vocabulary, tags: Array, keys: Array, table: Table) -> Arcs:
    trees, nodes = arcs.as_forest(vocabulary, tags, keys)
    trees = _with_column(trees, nodes, BEFORE_HEAD, np.arange(len(nodes)) < arcs.head)
    relation, governors = _decided(table, trees, nodes, arcs.relation)
    is_mark = arcs.relation == vocabulary["punct"]
    settled = is_mark | (arcs.depth == 0)
    relation = np.where(settled | (relation == vocabulary["same"]), arcs.relation, relation)
    moved = ((governors >= 0) & ~settled & ~is_mark.take(governors)).nonzero()[0]
    return Arcs(arcs.head, relation).reattached(moved, governors.take(moved))


def _features(table: Table, trees: Forest, nodes: Array) -> Array:
    """Collect the features of every line that fits. The first value of a feature stands."""
    vocabulary, features = trees.vocabulary, np.zeros(len(nodes), np.int32)
    for entry, rows in table.matches(trees, nodes, np.ones(len(nodes), bool)):
        old, which = np.unique(features.take(rows), return_inverse=True)
        new = vocabulary.symbols(_merged(known, entry.value) for known in vocabulary.spell(old))
        features[rows] = new.take(which)
    return np.where(features == 0, vocabulary["_"], features)


def _merged(known: str, more: str) -> str:
    by_name = {pair.partition("=")[0]: pair for pair in f"{more}|{known}".split("|") if pair}
    return "|".join(sorted(by_name.values(), key=str.lower))
