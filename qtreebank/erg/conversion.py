"""The steps from a batch of derivations to Penn trees. The rules are in `patterns/erg/`."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from qtreebank.erg import predicates, punctuation, tokens
from qtreebank.erg.grammar import grammar
from qtreebank.rules.engine import RuleFailure, Run
from qtreebank.rules.model import Rule
from qtreebank.rules.tables import Table
from qtreebank.trees.arrays import Array, distinct
from qtreebank.trees.forest import CHAR_END, CHAR_START, Forest, pick
from qtreebank.trees.heads import is_erg_rule

_PLACE = "place"  # note: where a tree stood before the rules shuffled it

log = logging.getLogger("qtreebank")


def convert(forest: Forest, chosen: Array) -> Forest:
    """Convert the chosen trees of a batch, and leave the others."""
    numbered = forest.noting({_PLACE: np.arange(len(forest))})
    derivations = numbered.take(chosen)
    derivations.origins = forest.origins and forest.origins.take(chosen)
    whole = Forest.join([_converted(derivations), numbered.take(forest.others(chosen))])
    return replace(_in_order(whole), notes=forest.notes, origins=forest.origins)


def _in_order(forest: Forest) -> Forest:
    return forest.take(forest.note(_PLACE).argsort())


def _converted(forest: Forest) -> Forest:
    _warn_of_unknown_rules(forest)
    offsets = {name: forest.extra(name) for name in (CHAR_START, CHAR_END)}
    columns = {
        predicates.PREDICATES: predicates.predicates(forest),
        tokens.SPACED: tokens.spaces(forest),
    }
    rules = grammar()
    forest = _through(replace(forest, extras=offsets | columns, origins=None), rules.tokens)
    forest = _through(_tagged(forest, rules.tags), rules.roles)
    forest = _in_order(_categorised(forest, rules.categories))
    forest, marks = punctuation.take_out(forest, rules.is_punctuation(forest, forest.words - 1))
    forest = punctuation.put_back(_in_order(_through(forest, rules.shapes)), marks)
    forest = _through(forest, rules.punctuation)
    forest = _through(_keeping(forest, *offsets, predicates.PREDICATES), rules.functions)
    return _keeping(forest, *offsets)


def _keeping(forest: Forest, *columns: str) -> Forest:
    return replace(forest, extras={name: forest.extra(name) for name in columns})


def _through(forest: Forest, rules: Sequence[Rule]) -> Forest:
    """Apply each rule in turn. A tree on which one cannot be carried out goes on without it."""
    for rule in rules:
        aside: list[Forest] = []
        while True:
            try:
                forest = Forest.join([*aside, Run([rule]).through(forest, [rule.stage])])
                break
            except RuleFailure as failure:
                failed = (forest.note(_PLACE) == failure.tree.note(_PLACE)[0]).nonzero()[0]
                log.debug("%s: %s", rule.place, failure.reason)
                aside.append(forest.take(failed))
                forest = forest.take(forest.others(failed))
    return forest


def _tagged(forest: Forest, tags: Table) -> Forest:
    """Put a tag between each word and its lexical entry."""
    words = forest.leaves
    copies = np.ones(forest.node_count, np.intp)
    copies[words] = 2
    index = np.arange(forest.node_count).repeat(copies)
    label, depth = forest.label.take(index), forest.depth.take(index)
    at = words + np.arange(len(words))
    label[at] = tags.decide(forest, words, np.full(len(words), forest.vocabulary["NN"]))[0]
    depth[at + 1] += 1
    tagged = Forest.build(forest.vocabulary, label, depth, pick(forest.extras, index))
    return tagged.noting(forest.notes)


def _is_ergs(label: str) -> bool:
    return not label[:1].isupper()


def _categorised(forest: Forest, categories: Table) -> Forest:
    """Label the rules and entries. Phrases that rules have added have their labels already."""
    vocabulary = forest.vocabulary
    nodes = ((forest.size > 2) & vocabulary.test(_is_ergs, forest.label)).nonzero()[0]
    label = forest.label.copy()
    label[nodes] = categories.decide(forest, nodes, np.full(len(nodes), vocabulary["head"]))[0]
    return replace(forest, label=label)


def _warn_of_unknown_rules(forest: Forest) -> None:
    phrases = (forest.size > 2).nonzero()[0]
    rules = phrases[forest.size.take(phrases + 1) > 1]
    for name in forest.vocabulary.spell(distinct(forest.label.take(rules))):
        _warn_if_unknown(name)


@cache  # once for each name
def _warn_if_unknown(name: str) -> None:
    if not is_erg_rule(name):
        log.warning(f"the rule {name} is not in the 2025 ERG; it is converted as its name suggests")
