"""Lets the English rules choose what to ask of realized statements, and reads their choices back.

The rules know which phrases make good answers, which wh-word fits each, and what a question can
leave out. Every word that they keep is tied to its predication, so each tree that they make says
how to rewrite the graph.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from qtreebank.mrs.realizer import PREDICATION
from qtreebank.questions.sentences import SENTENCE, token_numbers
from qtreebank.rules import answers
from qtreebank.rules.engine import TRAIL, TYPE, Event, RuleFailure, Run
from qtreebank.rules.marks import MARKS, TOKEN
from qtreebank.rules.model import Rule
from qtreebank.trees.arrays import Array, split
from qtreebank.trees.forest import Forest

_ROW = "row"  # note: a question's number before fronting
_MAIN_CLAUSE = "main-clause"  # the one rule of `extract` that decomposition does not replace


@dataclass
class Choice:
    """A question to make of a statement. Predications go by their position in it, from 1."""

    statement: int
    type: int
    verdict: int
    words: str  # those that the rules added
    tokens: set[int]  # the statement's words that stay, from 1
    extent: tuple[int, int]  # the first and last of them in the answer
    answer: int
    answer_words: set[int]
    kept: set[int]
    gone: set[int]
    rules: tuple[Rule, ...]


def source_marks(sentences: Forest, rules: Sequence[Rule]) -> Array:
    """Return the marks that the rules give to whole sentences: rambling, terse and so on."""
    marking = [rule for rule in rules if rule.keywords <= {"mark", "relabel", "createSubtree"}]
    prepared = Run(marking).through(sentences, ["prepare"])
    marks = np.zeros(len(sentences), np.int64)
    marks[prepared.note(SENTENCE)] = prepared.extra(MARKS, np.int64).take(prepared.roots)
    return marks


def choices(
    statements: Forest,
    marks: Array,
    rules: Sequence[Rule],
    observer: Callable[[Event], None] | None = None,
) -> Iterator[Choice]:
    """Yield what to ask. `marks` are those of each statement's sentence."""
    rules = [rule for rule in rules if rule.stage != "extract" or rule.name == _MAIN_CLAUSE]
    extras = {TOKEN: token_numbers(statements)}
    linked = replace(statements, extras=extras, notes={SENTENCE: np.arange(len(statements))})
    run = Run(rules, observer)
    prepared = _through(run, linked, "prepare")
    column = prepared.extra(MARKS, np.int64).copy()
    column[prepared.roots] = marks.take(prepared.note(SENTENCE))
    prepared = replace(prepared, extras={**prepared.extras, MARKS: column})
    asked = _through(run, prepared, "extract", "simplify", "ask", "shorten")
    passed = _through(run, asked.noting({_ROW: np.arange(len(asked))}), "front", "rank")

    asked, phrases = asked.take(passed.note(_ROW)), _phrases(statements)
    bounds = asked.bounds(asked.words)
    tokens = split(asked.extra(TOKEN).take(asked.words).tolist(), bounds)
    words = split(asked.vocabulary.spell(asked.label.take(asked.words)), bounds)
    notes = (SENTENCE, TYPE, answers.VERDICT, answers.FIRST, answers.LAST, TRAIL)
    rows = zip(tokens, words, *(passed.note(name).tolist() for name in notes), strict=True)
    for own, spelt, statement, type_number, verdict, first, last, trail in rows:
        new = (word for word, token in zip(spelt, own, strict=True) if not token and word != ",")
        kept, gone, answer, answer_words = _fates(phrases[statement], set(own), first, last)
        fields = (
            " ".join(new).lower(),
            set(own),
            (first, last),
            answer,
            answer_words,
            kept,
            gone,
            run.trails[trail],
        )
        yield Choice(statement, type_number, verdict, *fields)


def fronted(questions: Forest, rules: Sequence[Rule]) -> Forest:
    """Take realized questions, with their wh-phrases in place, through islands and fronting."""
    marking = (rule for rule in rules if rule.stage == "simplify" and not rule.recorded)
    run = Run([*marking, *(rule for rule in rules if rule.stage == "front")])
    return _through(run, questions, "simplify", "front")


def _through(run: Run, forest: Forest, *stages: str) -> Forest:
    """Run stages, and leave out the trees of any `SENTENCE` on which a built-in rule fails."""
    while True:
        try:
            return run.through(forest, stages)
        except RuleFailure as failure:
            if not failure.rule.built_in:
                raise failure.error(failure.tree.describe(0)) from None
            sound = forest.note(SENTENCE) != failure.tree.note(SENTENCE)[0]
            forest = forest.take(sound.nonzero()[0])


Phrase = tuple[int, int, int, bool]  # a predication, its first and last token, if it is one word


def _has_letters(word: str) -> bool:
    return any(letter.isalnum() or letter in "$%&<" for letter in word)


def _phrases(forest: Forest) -> list[list[Phrase]]:
    """Return for each tree, in preorder, the words and phrases that have a predication."""
    owners = forest.extra(PREDICATION)
    words = forest.words
    nodes = owners.nonzero()[0]
    nodes = nodes[forest.size.take(nodes) != 2]
    is_word = forest.size.take(nodes) == 1
    nodes = nodes[~is_word | forest.vocabulary.test(_has_letters, forest.label.take(nodes))]
    before = words.searchsorted(forest.root_of(nodes))
    first, last = words.searchsorted(nodes) + 1, words.searchsorted(forest.end(nodes))
    spoken = first <= last
    columns = owners.take(nodes), first - before, last - before, forest.size.take(nodes) == 1
    rows = list(zip(*(column[spoken].tolist() for column in columns), strict=True))
    return split(rows, forest.bounds(nodes[spoken]))


def _fates(
    phrases: list[Phrase], tokens: set[int], first: int, last: int
) -> tuple[set[int], set[int], int, set[int]]:
    """Return the predications whose words stay; that go; that heads the answer; that are in it."""
    kept, alive, inside, outside, left = (set[int]() for _ in range(5))
    answer, width = 0, 1 << 30
    for owner, start, end, is_word in phrases:
        if is_word:
            (inside if first <= start <= last else outside).add(owner)
            if start in tokens:
                (left if first <= start <= last else kept).add(owner)
        elif not tokens.isdisjoint(range(start, end + 1)):
            alive.add(owner)
        if start <= first and last <= end and end - start < width:
            answer, width = owner, end - start
    kept = (
        kept - {answer}
    ) | left  # the "to" or "has" of a verb that is asked for does not keep it
    alive = kept | (alive - inside - outside)
    return (
        kept,
        {owner for owner, *_ in phrases} - alive,
        answer,
        (inside - outside) | (inside & {answer}),
    )
