"""A batch of trees as NumPy columns in preorder: the form that everything here works on."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from qtreebank.trees.arrays import NOTHING, Array, distinct, offsets, ranges
from qtreebank.trees.labels import EMPTY
from qtreebank.trees.vocabulary import Vocabulary

MAX_DEPTH = 10_000
MAX_NODES = 500_000

HOLLOW = "hollow"  # node column: a childless node that was written with brackets, as in `(())`
# Node columns: where a word stands in the text of its `Item`; 0 and 0 if that is unknown.
CHAR_START, CHAR_END = "char_start", "char_end"

Columns = dict[str, Array]
T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    """An instance of QGSTEC: its `id` attribute, `<id>` and `<source>`, and the types to ask."""

    instance: str
    collection: str
    source: str
    types: tuple[str, ...]


@dataclass(frozen=True)
class Item:
    """What comes with an ERG derivation: the text, markup included, and the undecoded SimpleMRS.

    Either is "" if the input lacks it. A sentence of plain text has its `offset` in the file, and
    one of QGSTEC its `request`.
    """

    text: str
    mrs: str
    offset: int | None = None
    request: Request | None = None


@dataclass
class Origins:
    """Where each tree of a forest was read.

    `comments` are keyed by the tree that they precede, and the `closing` comments of a file by
    its last tree. `folder` is the nearest one that holds all the files of the corpus: records
    name files relative to it. `items` are keyed by tree too, and `unanalysed` counts the items
    that were met while reading this batch and gave no tree.
    """

    files: list[str]
    file: Array
    number: Array
    line: Array
    comments: dict[int, list[str]] = field(default_factory=dict)
    folder: str = ""
    closing: dict[int, list[str]] = field(default_factory=dict)
    items: dict[int, Item] = field(default_factory=dict)
    unanalysed: int = 0

    def of(self, tree: int) -> tuple[str, int, int]:
        """Return file, line and tree number."""
        return self.files[self.file[tree]], int(self.line[tree]), int(self.number[tree])

    def take(self, trees: Array) -> "Origins":
        def kept(lines: dict[int, T]) -> dict[int, T]:
            pairs = enumerate(trees.tolist() if lines else ())
            return {new: lines[old] for new, old in pairs if old in lines}

        columns = self.file[trees], self.number[trees], self.line[trees]
        comments, closing, items = kept(self.comments), kept(self.closing), kept(self.items)
        return Origins(self.files, *columns, comments, self.folder, closing, items)


@dataclass(eq=False)
class Forest:
    """Trees laid end to end. A node is an index into the columns; words are nodes too.

    `size` counts the nodes of a subtree and `up` is the distance back to the parent, 0 for a
    root. Both are relative, so trees can be picked and joined without renumbering. `extras` are
    further columns for nodes and `notes` columns for trees: edits carry both along, and a
    missing column means zeros. No column is ever changed in place.
    """

    vocabulary: Vocabulary
    label: Array
    depth: Array
    size: Array
    up: Array
    roots: Array
    extras: Columns = field(default_factory=dict)
    notes: Columns = field(default_factory=dict)
    origins: Origins | None = None

    @classmethod
    def build(
        cls, vocabulary: Vocabulary, label: Array, depth: Array, extras: Columns | None = None
    ) -> "Forest":
        """Make a forest from the labels and depths of its nodes, in preorder."""
        depth = depth.astype(np.int16, copy=False)
        return cls(vocabulary, label, depth, *_shape(depth), extras or {})

    @classmethod
    def join(cls, forests: Sequence["Forest"]) -> "Forest":
        """Concatenate one or more forests."""
        unanalysed = sum(forest.origins.unanalysed for forest in forests if forest.origins)
        forests = [forest for forest in forests if len(forest)] or forests[:1]
        if len(forests) == 1:
            [only] = forests
            if only.origins and only.origins.unanalysed != unanalysed:
                return replace(only, origins=replace(only.origins, unanalysed=unanalysed))
            return only
        vocabulary = forests[-1].vocabulary
        sizes = [forest.node_count for forest in forests]
        starts = offsets(np.array(sizes))
        return cls(
            vocabulary,
            np.concatenate([forest.labels_in(vocabulary) for forest in forests]),
            np.concatenate([forest.depth for forest in forests]),
            np.concatenate([forest.size for forest in forests]),
            np.concatenate([forest.up for forest in forests]),
            np.concatenate([f.roots + start for f, start in zip(forests, starts, strict=False)]),
            join_columns([forest.extras for forest in forests], sizes),
            join_columns([forest.notes for forest in forests], list(map(len, forests))),
            _join_origins(forests, unanalysed),
        )

    def __len__(self) -> int:
        return len(self.roots)

    @property
    def node_count(self) -> int:
        return len(self.label)

    def labels_in(self, vocabulary: Vocabulary) -> Array:
        """Return the label column as symbols of another vocabulary."""
        if vocabulary is self.vocabulary:
            return self.label
        used = distinct(self.label)
        table = np.empty(len(self.vocabulary), np.int32)
        table[used] = vocabulary.symbols(self.vocabulary.spell(used))
        return table.take(self.label)

    def extra(self, name: str, dtype: type = np.int32) -> Array:
        return self.extras[name] if name in self.extras else np.zeros(self.node_count, dtype)

    def note(self, name: str) -> Array:
        return self.notes[name] if name in self.notes else np.zeros(len(self), np.intp)

    def noting(self, notes: Columns) -> "Forest":
        """Return the same trees with these notes added."""
        return replace(self, notes={**self.notes, **notes})

    def describe(self, tree: int) -> str:
        """Name a tree for a message: by its place in a file, or else by its first words."""
        if self.origins and self.origins.of(tree)[0]:
            file, line, number = self.origins.of(tree)
            return f"{file}, line {line}, tree {number}"
        one = self.take(np.array([tree]))
        words = self.vocabulary.spell(one.label.take(one.words[:9]))
        return f"the tree '{' '.join(words[:8])}{' …' * (len(words) > 8)}'"

    def end(self, nodes: Array) -> Array:
        """Return the first index after each node's subtree."""
        return nodes + self.size.take(nodes)

    def parent(self, nodes: Array) -> Array:
        """Return each node's parent, or the node itself for a root."""
        return nodes - self.up.take(nodes)

    def tree_of(self, nodes: Array) -> Array:
        if len(nodes) * 20 < self.node_count:
            return self.roots.searchsorted(nodes, "right") - 1
        return self._trees.take(nodes)

    def root_of(self, nodes: Array) -> Array:
        return self.roots.take(self.tree_of(nodes))

    @cached_property
    def _trees(self) -> Array:
        return np.arange(len(self), dtype=np.int32).repeat(self.size.take(self.roots))

    @cached_property
    def leaves(self) -> Array:
        return (self.size == 1).nonzero()[0]

    @cached_property
    def words(self) -> Array:
        """The leaves that stand for text: no empty elements, no empty brackets."""
        spoken = self.label.take(self.parent(self.leaves)) != self.vocabulary[EMPTY]
        if HOLLOW in self.extras:
            spoken &= ~self.extras[HOLLOW].take(self.leaves)
        return self.leaves[spoken]

    def bounds(self, nodes: Array) -> Array:
        """Given sorted nodes, return where each tree's begin, and their number last."""
        return np.append(nodes.searchsorted(self.roots), len(nodes))

    def subtrees(self, nodes: Array) -> "Forest":
        """Return a copy of the subtree of each node, as a tree of its own."""
        sizes = self.size.take(nodes)
        index = ranges(nodes, sizes)
        roots = offsets(sizes)[:-1]
        up, depth = self.up.take(index), self.depth.take(index)
        if (tops := depth.take(roots)).any():
            up[roots] = 0
            depth -= tops.repeat(sizes)
        label, size = self.label.take(index), self.size.take(index)
        forest = Forest(self.vocabulary, label, depth, size, up, roots, pick(self.extras, index))
        if self.notes:
            forest.notes = pick(self.notes, self.tree_of(nodes))
        return forest

    def take(self, trees: Array) -> "Forest":
        """Return the trees with these numbers, which may repeat."""
        return self.subtrees(self.roots.take(trees))

    def head(self, trees: int) -> "Forest":
        """Return the first trees, fewer than all, without copying."""
        stop = self.roots[trees]
        columns = (column[:stop] for column in (self.label, self.depth, self.size, self.up))
        label, depth, size, up = columns
        extras = {name: column[:stop] for name, column in self.extras.items()}
        return Forest(self.vocabulary, label, depth, size, up, self.roots[:trees], extras)

    def others(self, trees: Array) -> Array:
        """Return the numbers of the trees that are not among these."""
        left = np.ones(len(self), bool)
        left[trees] = False
        return left.nonzero()[0]


def pick(columns: Columns, index: Array) -> Columns:
    return {name: column.take(index) for name, column in columns.items()}


def join_columns(parts: Sequence[Columns], lengths: Sequence[int]) -> Columns:
    """Concatenate columns by name, with zeros where a part lacks one."""
    dtypes = {name: column.dtype for part in parts for name, column in part.items()}
    return {
        name: np.concatenate(
            [
                part[name] if name in part else np.zeros(length, dtype)
                for part, length in zip(parts, lengths, strict=True)
            ]
        )
        for name, dtype in dtypes.items()
    }


def _join_origins(forests: Sequence[Forest], unanalysed: int) -> Origins | None:
    parts = [forest.origins for forest in forests if forest.origins]
    if len(parts) < len(forests):
        return None
    files: dict[str, int] = {}
    comments: dict[int, list[str]] = {}
    closing: dict[int, list[str]] = {}
    items: dict[int, Item] = {}
    file, trees = [], 0
    for part in parts:
        used = range(part.file.min(), part.file.max() + 1)
        numbers = np.array([files.setdefault(part.files[i], len(files)) for i in used])
        file.append(numbers.take(part.file - used.start))
        comments.update({tree + trees: lines for tree, lines in part.comments.items()})
        closing.update({tree + trees: lines for tree, lines in part.closing.items()})
        items.update({tree + trees: item for tree, item in part.items.items()})
        trees += len(part.file)
    number = np.concatenate([part.number for part in parts])
    line = np.concatenate([part.line for part in parts])
    folder = common_folder({part.folder for part in parts})
    columns = np.concatenate(file), number, line
    return Origins(list(files), *columns, comments, folder, closing, items, unanalysed)


def common_folder(folders: Iterable[str]) -> str:
    """Return the deepest folder that holds all these, or "" if they share none."""
    known = [folder for folder in folders if folder]
    same_drive = len({os.path.splitdrive(folder)[0] for folder in known}) == 1
    return os.path.commonpath(known) if same_drive else ""


def _shape(depth: Array) -> tuple[Array, Array, Array]:
    """Derive `size`, `up` and `roots`.

    Sorted stably by depth, the nodes that have children, their families of children and their
    closing brackets all come in the same order, so that each can be paired with the others.
    """
    count = len(depth)
    size, up = np.ones(count, np.int32), np.zeros(count, np.int32)
    if not count:
        return size, up, NOTHING
    key = depth.astype(np.uint8) if depth.max() < 256 else depth  # one pass of radix sort
    order = key.argsort(kind="stable")
    drop = np.empty(count, np.int16)  # brackets that close after each node; -1 if one opens
    np.subtract(depth[:-1], depth[1:], out=drop[:-1])
    drop[-1] = depth[-1]

    roots = order[: np.count_nonzero(depth == 0)]
    below = order[len(roots) :]
    before = below - 1
    eldest = (drop < 0).take(before)
    parents = before.take(eldest.nonzero()[0])
    family = eldest.cumsum(dtype=np.int32)
    family -= 1
    up[below] = below - parents.take(family)

    last = (drop > 0).nonzero()[0]
    closed = drop.take(last)
    levels = ranges(depth.take(last) - closed, closed).astype(key.dtype)
    size[parents] = last.repeat(closed).take(levels.argsort(kind="stable")) - parents + 1
    return size, up, roots.copy()
