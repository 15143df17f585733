"""Runs the rules on a batch, and keeps the question trees that are valid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from qtreebank.errors import InputError
from qtreebank.questions import ranking
from qtreebank.questions import summary as why
from qtreebank.questions.indices import tidy_indices
from qtreebank.questions.sentences import SENTENCE, Sentences
from qtreebank.questions.summary import Summary
from qtreebank.questions.validation import tree_faults, untagged_words
from qtreebank.rules import answers
from qtreebank.rules.engine import TRAIL, TYPE, Event, RuleFailure, Run
from qtreebank.rules.model import STAGES, TYPES, Rule
from qtreebank.trees.arrays import Array, firsts
from qtreebank.trees.forest import Forest
from qtreebank.trees.reader import OnBad

_ASK = STAGES.index("ask")
_BEFORE_ASKING = STAGES[STAGES.index("prepare") : _ASK]


@dataclass
class Candidates:
    """Valid question trees, in no order, with the names and the weights of the rules behind them.

    `rules` and `mrs` go by the note `TRAIL`. `reasons` tells why a sentence has no question.
    """

    forest: Forest
    rules: list[tuple[str, ...]]
    trail_weights: list[float]
    reasons: Array
    mrs: Callable[[int], str] | None = None

    @property
    def weights(self) -> Array:
        sums = np.array(self.trail_weights, float).take(self.forest.note(TRAIL))
        return sums + ranking.INTERRUPTED_ANSWER * (self.forest.note(answers.HOLE_LAST) > 0)


def candidates(
    sentences: Sentences,
    rules: Sequence[Rule],
    summary: Summary,
    on_bad: OnBad | None = None,
    observer: Callable[[Event], None] | None = None,
    among: Array | None = None,
) -> Candidates:
    """Run the tree engine on a batch, or on those sentences that are true in the mask `among`."""
    reasons = np.full(len(sentences.sources), why.NO_STATEMENT, object)
    reasons[sentences.lengths == 0] = why.EMPTY
    _refuse_untagged(sentences.forest, reasons, on_bad)
    while True:
        run = Run(rules, observer)
        usable = (reasons == why.NO_STATEMENT) & (True if among is None else among)
        try:
            statements = run.through(sentences.linked.take(usable.nonzero()[0]), _BEFORE_ASKING)
            asked = run.through(statements, STAGES[_ASK:])
            break
        except RuleFailure as failure:
            sentence = int(failure.tree.note(SENTENCE)[0])
            if not failure.rule.built_in:
                raise failure.error(sentences.forest.describe(sentence)) from None
            reasons[sentence] = why.RULE_FAILED
    reasons[statements.note(SENTENCE)] = why.NO_RULE
    reasons[asked.note(SENTENCE)] = why.FILTERED
    names = [tuple(rule.name for rule in trail) for trail in run.trails]
    weights = [sum(rule.weight for rule in trail) for trail in run.trails]
    return Candidates(valid(asked, summary), names, weights, reasons)


def valid(asked: Forest, summary: Summary) -> Forest:
    """Return the questions without their ROOT, less those that have a fault."""
    below_root = np.minimum(asked.roots + 1, asked.end(asked.roots) - 1)
    forest = tidy_indices(replace(asked, extras={}).subtrees(below_root))
    faults = dict(reversed(tree_faults(forest, questions=True)))
    unanswered = (forest.note(answers.LAST) == 0) & (forest.note(answers.VERDICT) == 0)
    faults.update(dict.fromkeys(unanswered.nonzero()[0].tolist(), "the answer has no words"))
    polar = forest.note(TYPE) == TYPES.index("yes-no") + 1
    misfit = polar != (forest.label.take(forest.roots) == forest.vocabulary["SQ"])
    misfit |= polar != (forest.note(answers.VERDICT) > 0)
    faults.update(dict.fromkeys(misfit.nonzero()[0].tolist(), "the type does not fit the tree"))
    if faults:
        summary.held_back.update(faults.values())
        forest = forest.take(forest.others(np.array(list(faults))))
    return forest


def _refuse_untagged(forest: Forest, reasons: Array, on_bad: OnBad | None) -> None:
    words = untagged_words(forest)
    trees = forest.tree_of(words)
    for first in firsts(trees).tolist():
        tree, word = int(trees[first]), forest.vocabulary.texts[forest.label[words[first]]]
        reason = f"'{word}' has no part-of-speech tag; generate needs one on every word"
        if forest.origins and forest.origins.of(tree)[0]:
            error = InputError(reason, *forest.origins.of(tree))
        else:
            error = InputError(f"in {forest.describe(tree)}, {reason}")
        if on_bad is None:
            raise error
        on_bad(error)
        reasons[tree] = why.UNTAGGED
