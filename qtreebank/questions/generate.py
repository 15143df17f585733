"""From trees to ranked questions."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from qtreebank.errors import QtreebankError
from qtreebank.inputs.files import StrPath
from qtreebank.inputs.treebanks import Paths
from qtreebank.questions.candidates import candidates
from qtreebank.questions.derivations import converted
from qtreebank.questions.engines import TREES, Batch, Engine
from qtreebank.questions.mix import Mix
from qtreebank.questions.record import Question
from qtreebank.questions.reference import load_reference
from qtreebank.questions.rulebook import english_rules
from qtreebank.questions.sampling import like as sample_like
from qtreebank.questions.selection import Selection, selected
from qtreebank.questions.sentences import Sentences
from qtreebank.questions.summary import UNANALYSED, Summary
from qtreebank.rules.engine import Event
from qtreebank.rules.model import TYPES, Rule
from qtreebank.trees.forest import Forest
from qtreebank.trees.reader import OnBad
from qtreebank.trees.tree import Tree
from qtreebank.trees.treebank import Trees
from qtreebank.tregex.ahead import Ahead


def generate(
    trees: Trees,
    *,
    types: Collection[str] | str | None = None,
    top: int | None = None,
    min_score: float | None = None,
    max_length: int | None = None,
    like: StrPath | Mix | None = None,
    patterns: Paths = (),
    add_patterns: Paths = (),
    engine: str = "tree",
    fallback: bool = True,
    on_bad: OnBad | None = None,
    summary: Summary | None = None,
) -> Iterator[Question]:
    """Yield the questions of each sentence in turn, best first.

    `top` limits their number for a sentence, and `max_length` their tokens. `like` keeps a
    sample that follows a ready mix or a file of real questions. The rule files in
    `patterns` replace the built-in rules that ask, and those in `add_patterns` join them.
    `engine="mrs"` works from each item's MRS, and with `fallback` from its derivation where the
    MRS cannot be realized.

    >>> from qtreebank import Tree
    >>> tree = Tree.parse("(S (NP-SBJ (NNP Ada)) (VP (VBD sold) (NP (NNS figs))) (. .))")
    >>> [(q.text, q.answer.text) for q in generate(tree, types=["who"])]
    [('Who sold figs?', 'Ada')]
    """
    chosen = TYPES if types is None else types.split(",") if isinstance(types, str) else types
    mix = like if like is None or isinstance(like, Mix) else load_reference(like, on_bad=on_bad)
    selection = Selection(chosen, top, min_score, max_length, mix)
    rules = english_rules(patterns, add_patterns)
    alone = isinstance(trees, Tree) and summary is None and mix is None and engine == "tree"
    if (
        alone
        and isinstance(trees, Tree)
        and trees.origin
        and trees.words()
        and not _requests(trees)
    ):
        ready = _ahead(tuple(rules), replace(selection, types=frozenset(chosen))).get(trees)
        if ready is not None:
            return iter(ready.get(trees.position, ()))
    return generate_with(trees, rules, selection, Engine(engine, fallback), on_bad, summary)


def _requests(tree: Tree) -> bool:
    item = tree.forest.origins and tree.forest.origins.items.get(tree.position)
    return bool(item and item.request)


@lru_cache(maxsize=4)
def _ahead(rules: tuple[Rule, ...], selection: Selection) -> Ahead[dict[int, list[Question]]]:
    """Serve a loop over a treebank's trees from one run of the rules on their whole batch."""

    def by_tree(forest: Forest) -> dict[int, list[Question]] | None:
        try:
            sentences = Sentences(converted(forest, rules))
            found = candidates(sentences, rules, Summary())
        except QtreebankError:  # on a tree that the caller may never ask for
            return None
        grouped = groupby(selected(sentences, found, selection), key=itemgetter(0))
        return {tree: [question for _, question in group] for tree, group in grouped}

    return Ahead(by_tree)


def generate_with(
    trees: Trees,
    rules: Sequence[Rule],
    selection: Selection,
    engine: Engine = TREES,
    on_bad: OnBad | None = None,
    summary: Summary | None = None,
    observer: Callable[[Event], None] | None = None,
) -> Iterator[Question]:
    """Do what `generate` does with rules that are loaded already."""
    summary = summary or Summary()
    questions = _questions(trees, rules, selection, engine, on_bad, summary, observer)
    for question in sample_like(questions, selection.like) if selection.like else questions:
        summary.types[question.type] += 1
        yield question


def _questions(
    trees: Trees,
    rules: Sequence[Rule],
    selection: Selection,
    engine: Engine,
    on_bad: OnBad | None,
    summary: Summary,
    observer: Callable[[Event], None] | None,
) -> Iterator[Question]:
    seen = 0
    for forest in engine.batches(trees, on_bad):
        penn = converted(forest, rules, observer)
        kept, reasons = engine.ask(
            Batch(penn, seen + 1, rules, selection, summary, on_bad, observer)
        )
        seen += len(forest)
        answered = np.zeros(len(forest), bool)
        answered[[sentence for sentence, _ in kept]] = True
        unanalysed = forest.origins.unanalysed if forest.origins else 0
        summary.sentences += len(forest) + unanalysed
        summary.skipped += Counter({UNANALYSED: unanalysed})
        summary.skipped.update(reasons[~answered].tolist())
        yield from (question for _, question in kept)
