"""Takes punctuation out of trees while they are reshaped, and puts it back as Penn attaches it."""

from dataclasses import dataclass, replace

import numpy as np

from qtreebank.trees.arrays import Array, offsets
from qtreebank.trees.forest import Forest, join_columns, pick

_SET_OFF = "set off"  # node column: whether a comma, dash or bracket stood before this word
_PAUSES = (",", ":", "-LRB-")


def is_set_off(forest: Forest, nodes: Array) -> Array:
    first = forest.words.take(forest.words.searchsorted(nodes), mode="clip")
    return forest.extra(_SET_OFF, bool).take(first)


@dataclass
class Marks:
    """Tags with their marks, and for each its tree and the number of other words before it."""

    tags: Forest
    tree: Array
    position: Array


def take_out(forest: Forest, is_mark: Array) -> tuple[Forest, Marks]:
    """Remove the chosen words, and the nodes that they leave empty. A tree keeps one at least."""
    words, bounds = forest.words, forest.bounds(forest.words)
    trees = forest.tree_of(words)
    is_mark = is_mark & (np.bincount(trees[~is_mark], minlength=len(forest)) > 0).take(trees)
    before = offsets(~is_mark)
    rows = is_mark.nonzero()[0]
    position = before.take(rows) - before.take(bounds.take(trees.take(rows)))
    marks = Marks(forest.subtrees(words.take(rows) - 1), trees.take(rows), position)

    pauses = np.isin(forest.label.take(words - 1), forest.vocabulary.symbols(_PAUSES))
    set_off = np.zeros(forest.node_count, bool)
    set_off[words[~is_mark]] = np.diff(offsets(pauses)[:-1][~is_mark], prepend=0) > 0
    stays = forest.size == 1
    stays[words.take(rows)] = False
    leaves, nodes = offsets(stays), np.arange(forest.node_count)
    kept = (leaves.take(forest.end(nodes)) > leaves[:-1]).nonzero()[0]
    extras = pick({**forest.extras, _SET_OFF: set_off}, kept)
    rest = Forest.build(forest.vocabulary, forest.label[kept], forest.depth[kept], extras)
    return rest.noting(forest.notes), marks


def put_back(forest: Forest, marks: Marks) -> Forest:
    """Attach each mark under the lowest phrase that holds both its neighbours, or else the top.

    The trees are in the order in which `take_out` left them, and so are their words.
    """
    words, bounds = forest.words, forest.bounds(forest.words)
    following = bounds.take(marks.tree) + marks.position
    roots = forest.roots.take(marks.tree)
    at, depth = np.where(marks.position == 0, roots + 2, forest.end(roots)), np.full(len(roots), 2)
    inner = ((marks.position > 0) & (following < bounds.take(marks.tree + 1))).nonzero()[0]
    nodes, left = words.take(following.take(inner)), words.take(following.take(inner) - 1)
    while (rising := forest.parent(nodes) > left).any():
        nodes = np.where(rising, forest.parent(nodes), nodes)
    at[inner], depth[inner] = nodes, forest.depth.take(nodes)

    new = marks.tags
    order = np.concatenate([at.repeat(2), np.arange(forest.node_count)]).argsort(kind="stable")
    label = np.concatenate([new.label, forest.label]).take(order)
    depths = np.concatenate([new.depth + depth.repeat(2), forest.depth]).take(order)
    extras = join_columns([new.extras, forest.extras], [new.node_count, forest.node_count])
    whole = Forest.build(forest.vocabulary, label, depths, pick(extras, order))
    return replace(whole, notes=forest.notes)
