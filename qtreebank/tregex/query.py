"""A compiled pattern, with its results as arrays: what search, edits and rules all build on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from qtreebank.trees.arrays import Array, firsts, offsets
from qtreebank.trees.forest import Columns, Forest, pick
from qtreebank.trees.heads import HeadRules, default_heads
from qtreebank.tregex.descriptions import Property
from qtreebank.tregex.matcher import UNBOUND, Matcher, capped
from qtreebank.tregex.plan import TOP, Step, TooComplex, make_plan
from qtreebank.tregex.syntax import Parser

CHUNK = 1 << 16


@dataclass
class Found:
    """Matches in order: the node that each begins at, and a column for each name and variable."""

    nodes: Array
    names: Columns

    def __len__(self) -> int:
        return len(self.nodes)

    def take(self, index: Array) -> "Found":
        return Found(self.nodes.take(index), pick(self.names, index))

    def shifted(self, distance: Array | int) -> "Found":
        """Return the same matches in trees that have moved."""
        names = {
            name: column if name[0] == "%" else np.where(column < 0, UNBOUND, column + distance)
            for name, column in self.names.items()
        }
        return Found(self.nodes + distance, names)


class Query:
    """A pattern. One that is `given` names may begin with `=name`, and is run with `holds`."""

    def __init__(
        self,
        text: str,
        *,
        heads: HeadRules | None = None,
        properties: Mapping[str, Property] | None = None,
        given: Sequence[str] = (),
    ) -> None:
        parser = Parser(text, heads or default_heads(), properties, given)
        self.root = parser.pattern()
        self.text, self.names, self.variables = text, parser.names, parser.variables
        try:
            self._plan = make_plan(self.root, frozenset(given))
        except TooComplex:
            reason = "too many choices (| and ?) name nodes that later parts refer to"
            raise parser.error(reason, 0) from None

    def _solve(self, matcher: Matcher) -> tuple[Array, Array]:
        assert isinstance(self._plan, Step)
        return matcher.solve(self._plan)

    def count(self, forest: Forest) -> tuple[Array, Array]:
        """Return the nodes at which matches begin, and the number of matches at each."""
        return self._solve(Matcher(forest))

    def holds(self, forest: Forest, nodes: Array, names: Columns | None = None) -> Array:
        """Return for each node whether a match begins there, given the nodes of `names`."""
        rows = {**(names or {}), TOP: nodes}
        return Matcher(forest).count(self._plan, rows, len(nodes)) > 0

    def _picked(self, matcher: Matcher, nodes: Array, which: Array, rank: Array) -> Found:
        bound = matcher.pick(self._plan, {TOP: nodes}, which, rank)
        unbound = np.full(len(which), UNBOUND)
        names = {name: bound.get(name, unbound) for name in self.names + self.variables}
        return Found(nodes.take(which), names)

    def first(
        self,
        forest: Forest,
        *,
        per_tree: bool = False,
        choose: Callable[[Forest, Array], Array] | None = None,
    ) -> Found:
        """Return the first match at each node, in each tree, or at the nodes `choose` keeps."""
        matcher = Matcher(forest)
        nodes = self._solve(matcher)[0]
        if len(nodes) > 1 and choose:
            nodes = choose(forest, nodes)
        elif len(nodes) > 1 and per_tree:
            nodes = nodes.take(firsts(forest.tree_of(nodes)))
        return self._picked(matcher, nodes, np.arange(len(nodes)), np.zeros(len(nodes), np.int64))

    def chunks(self, forest: Forest) -> Iterator[Found]:
        """Yield all matches, a bounded number at a time."""
        matcher = Matcher(forest)
        nodes, counts = self._solve(matcher)
        before = offsets(capped(counts))
        for start in range(0, before[-1], CHUNK):
            number = np.arange(start, min(start + CHUNK, before[-1]))
            which = before.searchsorted(number, "right") - 1
            yield self._picked(matcher, nodes, which, number - before.take(which))

    def all(self, forest: Forest) -> Found:
        parts = list(self.chunks(forest))
        if len(parts) == 1:
            return parts[0]
        parts.append(self._picked(Matcher(forest), *[np.zeros(0, np.intp)] * 3))
        names = {name: np.concatenate([p.names[name] for p in parts]) for name in parts[0].names}
        return Found(np.concatenate([part.nodes for part in parts]), names)
