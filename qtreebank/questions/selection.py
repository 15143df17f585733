"""Scores the candidates of a batch, chooses among them, and makes their records."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from qtreebank.english.spacing import detokenise
from qtreebank.errors import QtreebankError, suggestion
from qtreebank.questions import ranking
from qtreebank.questions.candidates import Candidates
from qtreebank.questions.mix import Mix
from qtreebank.questions.record import Answer, Question
from qtreebank.questions.sentences import SENTENCE, Sentences
from qtreebank.rules import answers
from qtreebank.rules.engine import TRAIL, TYPE
from qtreebank.rules.model import TYPES
from qtreebank.trees import writer

MIN_SCORE = 0.5
LAST_RESORT = 0.03  # by default a sentence keeps its best question down to this score


@dataclass(frozen=True)
class Selection:
    """Which of a sentence's questions to keep."""

    types: Collection[str] = TYPES
    top: int | None = None
    min_score: float | None = None
    max_length: int | None = None
    like: Mix | None = None

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise QtreebankError(f"scores run from 0 to 1, so {self.min_score} is no minimum")
        for name in self.types:
            if name not in TYPES:
                hint = suggestion(name, TYPES) or "; choose from " + ", ".join(TYPES)
                raise QtreebankError(f"no type of question is called '{name}'{hint}")


def selected(
    sentences: Sentences, found: Candidates, selection: Selection
) -> Iterator[tuple[int, Question]]:
    """Yield each question that is kept, with its sentence. No option changes a question's id."""
    forest = found.forest
    bounds = forest.bounds(forest.words)
    score = ranking.scores(forest.vocabulary, forest.label[forest.words], bounds, found.weights)
    minimum = MIN_SCORE if selection.min_score is None else selection.min_score
    good = (score >= (LAST_RESORT if selection.min_score is None else minimum)).nonzero()[0]
    forest = forest.take(good)
    trails = forest.note(TRAIL).tolist()
    spans = (answers.FIRST, answers.LAST, answers.HOLE_FIRST, answers.HOLE_LAST, answers.VERDICT)
    rows = zip(
        forest.note(SENTENCE).tolist(),
        (-score.take(good)).tolist(),
        detokenise(forest).texts,
        zip(*(forest.note(name).tolist() for name in spans), strict=True),
        writer.bracket_lines(forest),
        map(found.rules.__getitem__, trails),
        trails,
        forest.note(TYPE).tolist(),
        np.diff(bounds).take(good).tolist(),
        strict=True,
    )
    texts: set[tuple[int, str]] = set()
    numbers: Counter[int] = Counter()
    kept: Counter[int] = Counter()
    for sentence, cost, text, span, brackets, rules, trail, type_number, length in sorted(rows):
        if (sentence, text) in texts or (-cost < minimum and numbers[sentence]):
            continue
        texts.add((sentence, text))
        numbers[sentence] += 1
        type_name = TYPES[type_number - 1]
        if type_name not in selection.types or kept[sentence] == selection.top:
            continue
        if selection.max_length is not None and length > selection.max_length:
            continue
        kept[sentence] += 1
        source, verdict = sentences.sources[sentence], answers.VERDICTS[span[4]]
        answer = Answer(verdict) if verdict else sentences.answer(sentence, span[:2], span[2:4])
        key = f"{source.file}:{source.index}:{numbers[sentence]}".lstrip(":")
        question = Question(key, type_name, text, brackets, answer, source, "tree", rules, -cost)
        if found.mrs:
            question.engine, question.mrs = "mrs", found.mrs(trail)
        yield sentence, question
