"""Tells ERG derivations from other trees, and gives them as Penn Treebank II trees."""

from collections.abc import Iterable
from typing import overload

import numpy as np

from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.trees.labels import rule_family
from qtreebank.trees.tree import Tree
from qtreebank.trees.treebank import Treebank, Trees, batches


def _names_a_rule(label: str) -> bool:
    return label.startswith("root_") or rule_family(label) is not None


def are_derivations(forest: Forest) -> Array:
    """Tell for each tree whether it is a derivation, by the labels at its top."""
    test, roots = forest.vocabulary.test, forest.roots
    below = np.minimum(roots + 1, forest.end(roots) - 1)
    top = test(_names_a_rule, forest.label.take(roots))
    return top | (test(_names_a_rule, forest.label.take(below)) & (forest.size.take(below) > 1))


@overload
def to_penn(trees: Forest) -> Forest: ...


@overload
def to_penn(trees: Tree) -> Tree: ...  # type: ignore[overload-overlap]


@overload
def to_penn(trees: Iterable[Tree | Forest]) -> Treebank: ...


def to_penn(trees: Trees) -> Forest | Tree | Treebank:
    """Convert the trees that are derivations. Order, origins and character offsets are kept.

    >>> owls = "(hdn_bnp_c (n_pl_olr (owl_n1 Owls)))"
    >>> print(to_penn(Tree.parse(f"(sb-hd_mc_c {owls} (v_n3s-bse_ilr (hoot_v1 hoot)))")))
    (ROOT (S (NP-SBJ (NNS Owls)) (VP (VBP hoot))))
    """
    if isinstance(trees, Forest):
        return _batch(trees)
    bank = Treebank(map(_batch, batches(Treebank([trees]) if isinstance(trees, Tree) else trees)))
    return bank[0] if isinstance(trees, Tree) else bank


def _batch(forest: Forest) -> Forest:
    chosen = are_derivations(forest).nonzero()[0]
    if not len(chosen):
        return forest
    from qtreebank.erg.conversion import convert

    return convert(forest, chosen)
