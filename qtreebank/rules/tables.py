"""Decision tables: lines of a value and a pattern, of which the first that fits a node decides.

An `in PATTERN` block is for the children of the nodes that fit, a `for PATTERN` block for those
nodes themselves.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import regex

from qtreebank.errors import PatternError
from qtreebank.rules.lines import Line, parse_lines
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.tregex.descriptions import Property
from qtreebank.tregex.query import Query

GOVERNOR = "governor"  # a pattern gives this name to the node that its subject depends on

_SCOPES = frozenset({"in", "for"})


@dataclass
class Entry:
    value: str
    query: Query

    def governors(self, forest: Forest, nodes: Array) -> Array:
        """Return for sorted nodes that fit the nearest governor that is named, or else -1."""
        if GOVERNOR not in self.query.names:
            return np.full(len(nodes), -1)
        found = self.query.all(forest)
        governors = found.names[GOVERNOR]
        order = np.lexsort((np.abs(governors - found.nodes), found.nodes))
        return governors.take(order.take(found.nodes.searchsorted(nodes)))


@dataclass
class Block:
    of_children: bool
    query: Query
    entries: list[Entry]


class Table:
    """One file. Its values must fit the regex `values`, which `expected` describes."""

    def __init__(
        self, text: str, file: str, properties: Mapping[str, Property], values: str, expected: str
    ) -> None:
        def query(line: Line) -> Query:
            try:
                return Query(line.value, properties=properties)
            except PatternError as error:
                raise error.within(line.source, line.start, line.file) from None

        self.blocks = []
        for header in parse_lines(text, file, _SCOPES):
            if header.keyword not in _SCOPES:
                raise header.error("expected 'in' or 'for', or else an indented line")
            for line in header.body:
                if not regex.fullmatch(values, line.keyword):
                    raise line.error(f"expected {expected}")
            entries = [Entry(line.keyword, query(line)) for line in header.body]
            self.blocks.append(Block(header.keyword == "in", query(header), entries))

    def matches(
        self, forest: Forest, nodes: Array, undecided: Array
    ) -> Iterator[tuple[Entry, Array]]:
        """Yield each entry with the rows that fit it. The caller strikes rows off `undecided`."""
        for block in self.blocks:
            rows = undecided.nonzero()[0]
            scope = nodes.take(rows)
            rows = rows[
                block.query.holds(forest, forest.parent(scope) if block.of_children else scope)
            ]
            for entry in block.entries:
                rows = rows[undecided.take(rows)]
                if len(fitting := rows[entry.query.holds(forest, nodes.take(rows))]):
                    yield entry, fitting

    def decide(self, forest: Forest, nodes: Array, defaults: Array) -> tuple[Array, Array]:
        """Return for each of the sorted nodes its value, as a symbol, and its governor or -1."""
        values, governors = defaults.copy(), np.full(len(nodes), -1)
        undecided = np.ones(len(nodes), bool)
        for entry, rows in self.matches(forest, nodes, undecided):
            undecided[rows] = False
            values[rows] = forest.vocabulary[entry.value]
            governors[rows] = entry.governors(forest, nodes.take(rows))
        return values, governors
