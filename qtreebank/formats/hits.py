"""Chooses what a search lists: the matches of its patterns in order, in lots of bounded size."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from qtreebank.trees.arrays import NOTHING, Array, firsts
from qtreebank.trees.forest import Forest, Origins, join_columns, pick
from qtreebank.trees.treebank import Trees, batches
from qtreebank.tregex.pattern import Pattern
from qtreebank.tregex.query import Found

_LOT = 1 << 19  # nodes in the trees of one lot of hits: this bounds the text that is made of it


@dataclass
class Hits:
    """Matches in one batch. `pattern` tells whose each is; `serial` numbers trees across files."""

    forest: Forest
    origins: Origins
    serial: Array
    found: Found
    pattern: Array

    def __len__(self) -> int:
        return len(self.found)

    @property
    def trees(self) -> Array:
        return self.forest.tree_of(self.found.nodes)

    def named(self, name: str) -> Array:
        """Return the node that has this name in each match, or -1."""
        return self.found.names.get(name, np.full(len(self), -1))

    def part(self, start: int, stop: int) -> "Hits":
        rows = np.arange(start, min(stop, len(self)))
        return replace(self, found=self.found.take(rows), pattern=self.pattern.take(rows))


@dataclass
class Search:
    """Patterns to look for in one pass. `invert` asks for the trees that none of them matches."""

    patterns: Sequence[Pattern]
    unique: bool = False
    invert: bool = False

    def counts(self, forest: Forest) -> list[tuple[Array, Array]]:
        """Return for each pattern the nodes at which matches begin, and their number at each."""
        each = [pattern.query.count(forest) for pattern in self.patterns]
        if self.invert:
            matched = forest.tree_of(np.concatenate([nodes for nodes, _ in each]))
            roots = forest.roots.take(forest.others(matched))
            return [(roots, np.ones_like(roots))]
        return [(nodes, np.ones_like(nodes)) for nodes, _ in each] if self.unique else each

    def hits(self, trees: Trees, limit: int | None = None) -> Iterator[Hits]:
        """Yield the matches by node, then by pattern. Reading stops at the limit."""
        for forest, origins, serial in numbered(batches(trees)):
            for found, pattern in self._found(forest):
                hits = Hits(forest, origins, serial, found, pattern)
                if limit is not None:
                    hits, limit = hits.part(0, limit), limit - len(hits)
                sizes = forest.size.take(forest.root_of(hits.found.nodes))
                cuts = firsts(sizes.cumsum(dtype=np.int64) // _LOT).tolist()
                yield from map(hits.part, cuts, [*cuts[1:], len(hits)])
                if limit is not None and limit <= 0:
                    return

    def _found(self, forest: Forest) -> Iterator[tuple[Found, Array]]:
        if self.invert:
            roots = self.counts(forest)[0][0]
            return iter([(Found(roots, {}), np.zeros_like(roots))])
        return _merged([pattern.chunks(forest, unique=self.unique) for pattern in self.patterns])


def origins_of(forest: Forest) -> Origins:
    """Return a forest's origins; trees that were not read from a file count from 1."""
    zeros = np.zeros(len(forest), np.intp)
    return forest.origins or Origins([""], zeros, np.arange(1, len(forest) + 1), zeros)


def numbered(forests: Iterable[Forest]) -> Iterator[tuple[Forest, Origins, Array]]:
    """Number trees through all files, as Tregex does. A skipped tree still uses up its number.

    An ERG item stands outside the count, and keeps its own number.
    """
    file, number, serial = "", 0, 0
    for forest in filter(len, forests):
        origins = origins_of(forest)
        steps = np.diff(origins.number, prepend=number)
        new = (steps <= 0) | (np.diff(origins.file, prepend=origins.file[0]) != 0)
        new[0] |= origins.of(0)[0] != file
        steps, items = np.where(new, origins.number, steps), list(origins.items)
        steps[items] = 0
        serials = serial + steps.cumsum()
        (file, _, number), serial = origins.of(len(forest) - 1), serials[-1]
        serials[items] = origins.number[items]
        yield forest, origins, serials


def _merged(streams: list[Iterator[Found]]) -> Iterator[tuple[Found, Array]]:
    """Merge sorted streams of chunks, holding at most two chunks of each."""
    width, none = len(streams), Found(NOTHING, {})
    streams = [filter(len, stream) for stream in streams]
    # Looking one chunk ahead lets the matcher of a short stream finish and free its memory.
    queues = [[next(stream, none), next(stream, none)] for stream in streams]
    while live := [which for which in range(width) if len(queues[which][0])]:
        keys = {which: queues[which][0].nodes.astype(np.int64) * width + which for which in live}
        unfinished = (keys[which][-1] for which in live if len(queues[which][1]))
        safe = min(unfinished, default=np.iinfo(np.int64).max)
        parts = []
        for which in live:
            chunk, following = queues[which]
            cut = int(keys[which].searchsorted(safe, "right"))
            keys[which] = keys[which][:cut]
            parts.append(chunk.take(np.arange(cut)))
            if cut < len(chunk):
                queues[which][0] = chunk.take(np.arange(cut, len(chunk)))
            else:
                queues[which] = [following, next(streams[which], none)]
        key = np.concatenate(list(keys.values()))
        order = key.argsort(kind="stable")
        raised = [{name: column + 1 for name, column in part.names.items()} for part in parts]
        names = pick(join_columns(raised, list(map(len, parts))), order)  # 0 for a missing name
        nodes, pattern = np.divmod(key.take(order), width)
        yield Found(nodes, {name: column - 1 for name, column in names.items()}), pattern
