"""Turns Penn trees into the sentences that trainers take."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from qtreebank.dependencies.convert import convert
from qtreebank.erg.penn import to_penn
from qtreebank.errors import InputError
from qtreebank.experiments.conventions import Conventions
from qtreebank.experiments.trainers import Sentence
from qtreebank.trees import labels
from qtreebank.trees.arrays import split
from qtreebank.trees.reader import OnBad, read_batches
from qtreebank.trees.tree import Tree
from qtreebank.trees.treebank import Treebank


def from_trees(
    trees: Sequence[Tree], conventions: Conventions, *, parsed: bool, on_bad: OnBad | None = None
) -> list[Sentence | None]:
    """Return a sentence for each tree, with dependencies if `parsed`; None if it has no words.

    >>> tree = Tree.parse("(S (NP-SBJ (-NONE- *)) (VP (VB Hoot) (PP-DIR (IN to) (NP (PRP us)))))")
    >>> from_trees([tree], Conventions.load(), parsed=False)[0].tree
    '(ROOT (S (VP (VB Hoot) (PP (TO to) (NP (PRP us))))))'
    """
    made: list[Sentence | None] = []
    full: dict[int, str] = {}  # with the traces and function tags, which the conversion uses
    for given, tree in zip(trees, to_penn(Treebank(trees)), strict=True):
        tokens: list[tuple[str, str]] = []
        try:
            plain, whole = _brackets(tree.to_nltk(), conventions, tokens)
        except InputError as fault:
            error = InputError(fault.reason, *(given.origin or ()))
            if on_bad is None:
                raise error from None
            on_bad(error)
            tokens = []
        if tokens:
            words, tags = zip(*tokens, strict=True)
            full[len(made)] = whole
        made.append(Sentence(words, tags, f"(ROOT {plain})") if tokens else None)
    if parsed and full:
        for at, columns in zip(full, _dependencies(list(full.values())), strict=True):
            made[at] = replace(made[at], **columns)  # type: ignore[type-var]
    return made


def _brackets(
    node: Any, conventions: Conventions, tokens: list[tuple[str, str]]
) -> tuple[str, str]:
    """Write an `nltk.Tree` plain and in full, without what is dropped, and collect its tokens."""
    if isinstance(node, str):
        raise InputError(f"'{node}' has no part-of-speech tag; an experiment needs it")
    label = node.label()
    category = labels.category(label)
    if category in conventions.dropped:
        return "", ""
    if len(node) == 1 and isinstance(node[0], str) and label:
        whole = f"({label} {node[0]})"
        if label == labels.EMPTY:
            return "", whole
        word, tag = conventions.token(labels.unescape(node[0]), category or label)
        tokens.append((word, tag))
        return f"({tag} {labels.escape(word)})", whole
    children = [_brackets(child, conventions, tokens) for child in node]
    plain, whole = (" ".join(child[side] for child in children if child[side]) for side in (0, 1))
    if plain and category not in labels.WRAPPERS and category not in conventions.flattened:
        plain = f"({category} {plain})"
    return plain, whole and f"({label} {whole})"


def _dependencies(trees: list[str]) -> list[dict[str, Any]]:
    found = []
    for forest in filter(len, read_batches([("", ["\n".join(trees) + "\n"])])):
        analysis = convert(forest)
        spell = analysis.vocabulary.spell
        columns: list[list[Any]] = [
            analysis.head.tolist(),
            spell(analysis.relation),
            spell(analysis.upos),
        ]
        for heads, relations, upos in zip(
            *(split(c, analysis.bounds) for c in columns), strict=True
        ):
            found.append(
                {"heads": tuple(heads), "relations": tuple(relations), "upos": tuple(upos)}
            )
    return found


def is_question(sentence: Sentence) -> bool:
    """Tell a question by its top phrase, or by a question mark after its last word."""
    if (sentence.tree or "").startswith(("(ROOT (SBARQ ", "(ROOT (SQ ")):
        return True
    for word in reversed(sentence.words):
        if "?" in word or any(map(str.isalnum, word)):
            return "?" in word and not word[-1].isalnum()
    return False
