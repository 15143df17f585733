"""From phrases to a forest: case, articles and commas, then the rules that front and invert."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from qtreebank.data import data_folder
from qtreebank.english.language import ENGLISH
from qtreebank.mrs.realizer.phrases import Phrase
from qtreebank.mrs.realizer.spelling import takes_an
from qtreebank.mrs.realizer.tables import FOLDER, entries, mapping
from qtreebank.rules.engine import Run
from qtreebank.rules.loader import Loader
from qtreebank.rules.model import Rule
from qtreebank.trees.forest import Forest
from qtreebank.trees.labels import escape
from qtreebank.trees.vocabulary import current

PREDICATION = "predication"  # node column: 1 + the position in `Graph.nodes`, or 0

_PLACE = "place"  # note: rules change the order of trees
_PAUSES = (",", ":", ".", "-RRB-")


def _polish(tree: Phrase) -> set[Phrase]:
    """Choose between "a" and "an", and return the commas that are one too many."""
    leaves, spare = list(tree.leaves()), set()
    last = ","
    for leaf, following in zip(leaves, [*leaves[1:], None], strict=True):
        if leaf.label == "," and (
            last in (",", ":", "-LRB-") or not following or following.label in _PAUSES
        ):
            spare.add(leaf)
            continue
        if leaf.label == "DT" and leaf.word in ("a", "an") and following:
            leaf.word = "an" if takes_an(following.word) else "a"
        last = leaf.label
    return spare


def _nominative(subject: Phrase) -> None:
    stack = list(subject.children)
    while stack:
        child = stack.pop()
        if child.label == "PRP":
            child.word = mapping("nominatives").get(child.word, child.word)
        elif child.label == "NP":
            stack += child.children


def _is_finite(clause: Phrase) -> bool:
    while found := [child for child in clause.children if child.category == "VP"]:
        clause = found[0]
        if any(child.label in ("VBD", "VBZ", "VBP", "MD") for child in clause.children):
            return True
    return False


def _write(
    phrase: Phrase, depth: int, spare: set[Phrase], rows: list[tuple[str, int, int]]
) -> None:
    """Add the label, depth and predication of each node. A phrase without words is left out."""
    own = phrase.node.position + 1 if phrase.node else 0
    if phrase in spare:
        return
    rows.append((phrase.label, depth, own))
    if phrase.word:
        rows.append((escape(phrase.word), depth + 1, own))
        return
    length = len(rows)
    for child in phrase.children:
        if "-SBJ" in child.label and _is_finite(phrase):
            _nominative(child)
        _write(child, depth + 1, spare, rows)
    if len(rows) == length:
        rows.pop()


def to_forest(trees: Sequence[Phrase]) -> Forest:
    rows: list[tuple[str, int, int]] = []
    for tree in trees:
        rows.append(("ROOT", 0, 0))
        _write(tree, 1, _polish(tree), rows)
    vocabulary = current()
    labels = vocabulary.symbols(row[0] for row in rows)
    depths, predications = (np.array([row[at] for row in rows], np.int32) for at in (1, 2))
    return Forest.build(vocabulary, labels, depths, {PREDICATION: predications})


@cache
def _rules() -> list[Rule]:
    loader = Loader(ENGLISH)
    for name in entries("rule files"):
        path = data_folder("patterns") / name
        loader.load(path.read_text(encoding="utf-8-sig"), f"patterns/{name}")
    text = (FOLDER / "realizer.rules").read_text(encoding="utf-8-sig")
    return loader.load(text, "patterns/mrs/realizer.rules")


def fronted(forest: Forest, *, finish: bool) -> Forest:
    """Move the wh-phrases that are paired with a clause, and invert the questions.

    `finish` adds the first capital.
    """
    run = Run([rule for rule in _rules() if finish or not rule.name.startswith("capital")])
    done = run.through(forest.noting({_PLACE: np.arange(len(forest))}), ["front"])
    done = done.take(done.note(_PLACE).argsort())
    kept = {PREDICATION: done.extra(PREDICATION)}
    return Forest(done.vocabulary, done.label, done.depth, done.size, done.up, done.roots, kept)
