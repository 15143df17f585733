"""What a sentence calls a name, as in "Acme, a Dutch shipyard": kept with it, to ask with."""

import numpy as np

from qtreebank.trees import writer
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.trees.tree import Tree
from qtreebank.tregex.edit_syntax import EditParser
from qtreebank.tregex.operations import Operation
from qtreebank.tregex.surgery import Surgery

DESCRIPTION = "description"  # node column: the symbol of a bracketed phrase, or 0


def is_described(forest: Forest, nodes: Array) -> Array:
    return forest.extra(DESCRIPTION).take(nodes) > 0


def describe(parser: EditParser) -> Operation:
    """`describe NODE OTHER`: keep a copy of the other phrase as the node's description."""
    name, other = parser.name(), parser.name()

    def operation(surgery: Surgery) -> None:
        symbols = surgery.vocabulary.symbols(writer.bracket_lines(surgery.copy(surgery[other])))
        surgery.extra(DESCRIPTION, np.int32)[surgery[name]] = symbols

    return operation


def insert_description(parser: EditParser) -> Operation:
    """`add-description PHRASE NODE`: put the words of a node's description last in a phrase."""
    phrase, name = parser.name(), parser.name()

    def operation(surgery: Surgery) -> None:
        symbols = surgery.extra(DESCRIPTION, np.int32)[surgery[name]]
        surgery.require(symbols > 0, f"'{name}' has no description; test it with {{described}}")
        trees = [Tree.parse(text).forest for text in surgery.vocabulary.spell(symbols)]
        new = surgery.add(Forest.join(trees))
        surgery.attach(new, surgery.before(surgery.closing(surgery[phrase])))
        surgery.unwrap(new)

    return operation
