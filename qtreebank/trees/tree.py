"""One tree: an immutable view of a node in a forest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from qtreebank.errors import InputError
from qtreebank.trees import labels, writer
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import HOLLOW, MAX_DEPTH, Forest
from qtreebank.trees.heads import default_heads
from qtreebank.trees.reader import read_batches
from qtreebank.trees.single import plain_tree
from qtreebank.trees.vocabulary import current


class Tree:
    """A phrase, a tag or a word. Trees are equal if they are written alike.

    >>> tree = Tree.parse("(S (NP-SBJ (NNS Owls)) (VP (VBP hoot)))")
    >>> tree[0].label, tree[0].category, tree[0].function_tags, tree.words()
    ('NP-SBJ', 'NP', ('SBJ',), ['Owls', 'hoot'])
    >>> print(tree.head)
    (VP (VBP hoot))
    """

    __slots__ = ("forest", "node")

    def __init__(self, forest: Forest, node: int = 0) -> None:
        self.forest, self.node = forest, node

    @classmethod
    def parse(cls, text: str) -> "Tree":
        """Read one bracketed tree."""
        if forest := plain_tree(text):
            return cls(forest)
        forests = list(read_batches([("", [text])]))
        if (count := sum(map(len, forests))) != 1:
            raise InputError(f"expected one tree, but found {count}")
        tree = cls(forests[0])
        return tree if tree.comments else cls(replace(tree.forest, origins=None))

    @classmethod
    def from_nltk(cls, tree: Any) -> "Tree":
        """Convert an `nltk.Tree`. A word may hold round brackets, but no ASCII white space."""
        rows = []
        stack = [(tree, 0)]
        while stack:
            node, depth = stack.pop()
            phrase = isinstance(node, list)
            text = str(node.label()) if phrase else labels.with_round_brackets(str(node))
            if set(text) & set(" \t\n\r\f\v") or not (text or phrase):
                raise InputError(f"{text!r} cannot be one label or word of a bracketed tree")
            if phrase and not text and node and not isinstance(node[0], list):
                raise InputError(f"the word {node[0]!r} cannot come first in an unlabelled bracket")
            if depth > MAX_DEPTH:
                raise InputError(f"this tree is more than {MAX_DEPTH:,} levels deep")
            rows.append((labels.escape(text) if phrase else text, depth, phrase and not node))
            stack += [(child, depth + 1) for child in reversed(node)] if phrase else []
        return _from_columns(*zip(*rows, strict=True))

    def to_nltk(self) -> Any:
        """Convert to an `nltk.Tree`, with words spelt as in a file; a word becomes a string."""
        from nltk import Tree as NltkTree

        path: list[Any] = [[]]
        for node in self.subtrees():
            depth = int(self.forest.depth[node.node] - self.forest.depth[self.node])
            made = node.label if node.is_word else NltkTree(node.label, [])
            path[depth].append(made)
            path[depth + 1 :] = [made]
        return path[0][0]

    def alone(self) -> Forest:
        """Return a forest that holds just this tree."""
        if self.node == 0 and len(self.forest) == 1:
            return self.forest
        return self.forest.subtrees(np.array([self.node]))

    @property
    def label(self) -> str:
        """The label, or the word, as it is written in a file."""
        return labels.escape(self.forest.vocabulary.texts[self.forest.label[self.node]])

    @property
    def category(self) -> str:
        return labels.category(self.label)

    @property
    def function_tags(self) -> tuple[str, ...]:
        return labels.Label.parse(self.label).tags

    @property
    def index(self) -> int | None:
        """The number that pairs this node with a trace."""
        return labels.Label.parse(self.label).index

    @property
    def is_word(self) -> bool:
        hollow = self.forest.extras.get(HOLLOW)
        return self._end == self.node + 1 and not (hollow is not None and hollow[self.node])

    @property
    def _end(self) -> int:
        return self.node + self.forest.size.item(self.node)

    @property
    def children(self) -> list["Tree"]:
        children, node, end = [], self.node + 1, self._end
        while node < end:
            children.append(Tree(self.forest, node))
            node += self.forest.size.item(node)
        return children

    @property
    def parent(self) -> "Tree | None":
        up = self.forest.up.item(self.node)
        return Tree(self.forest, self.node - up) if up else None

    @property
    def root(self) -> "Tree":
        return Tree(self.forest, self.forest.roots.item(self.position))

    @property
    def head(self) -> "Tree | None":
        """The head child, by Collins's rules or in a derivation the ERG's; None for a word."""
        heads = default_heads().head(self.forest, np.array([self.node]))[1]
        return Tree(self.forest, heads.item()) if len(heads) else None

    @property
    def position(self) -> int:
        """Which tree of its forest this node belongs to."""
        return int(self.forest.roots.searchsorted(self.node, "right")) - 1

    @property
    def origin(self) -> tuple[str, int, int] | None:
        """File, line and tree number, if this tree was read from a file."""
        return self.forest.origins.of(self.position) if self.forest.origins else None

    @property
    def comments(self) -> list[str]:
        """The comment lines that stood before this tree."""
        origins = self.forest.origins
        return list(origins.comments.get(self.position, ())) if origins else []

    @property
    def span(self) -> tuple[int, int]:
        """The slice of the whole sentence's `words()` that this node covers."""
        root, start, end = self.forest.words.searchsorted([self.root.node, self.node, self._end])
        return int(start - root), int(end - root)

    def subtrees(self) -> Iterator["Tree"]:
        """Yield this node and all below it, words too, in preorder."""
        return (Tree(self.forest, node) for node in range(self.node, self._end))

    def _within(self, nodes: Array) -> Array:
        start, end = nodes.searchsorted([self.node, self._end])
        return nodes[start:end]

    def _texts(self, nodes: Array) -> list[str]:
        return self.forest.vocabulary.spell(self.forest.label.take(nodes))

    def leaves(self) -> list[str]:
        """Return every leaf as it is written in a file, empty elements included."""
        return list(map(labels.escape, self._texts(self._within(self.forest.leaves))))

    def words(self) -> list[str]:
        """Return the words as they stood in the text: unescaped, without empty elements."""
        return list(map(labels.unescape, self._texts(self._within(self.forest.words))))

    def tagged(self) -> list[tuple[str, str]]:
        """Return `words()` with their tags."""
        tags = self._texts(self.forest.parent(self._within(self.forest.words)))
        return list(zip(self.words(), tags, strict=True))

    def pretty(self) -> str:
        """Return the bracketing indented over several lines."""
        return writer.indented(self.alone())[0]

    def __str__(self) -> str:
        return writer.bracket_line(self.forest, self.node)

    def __repr__(self) -> str:
        return f"<Tree {self}>"

    def _repr_svg_(self) -> str:
        from qtreebank.drawing.svg import tree_svg

        return tree_svg(self)

    def __len__(self) -> int:
        return len(self.children)

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator["Tree"]:
        return iter(self.children)

    def __getitem__(self, child: int) -> "Tree":
        return self.children[child]

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Tree) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        forest = self.alone()
        texts = forest.vocabulary.spell(forest.label)
        return _from_columns, (texts, forest.depth.tolist(), forest.extra(HOLLOW, bool).tolist())


def _from_columns(texts: Sequence[str], depths: Sequence[int], hollow: Sequence[bool]) -> Tree:
    vocabulary = current()
    extras = {HOLLOW: np.array(hollow)} if any(hollow) else {}
    return Tree(Forest.build(vocabulary, vocabulary.symbols(texts), np.array(depths), extras))
