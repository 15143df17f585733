"""Answers requests for types of question, as QGSTEC makes them: two of each type."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

import numpy as np

from qtreebank.questions.record import Question
from qtreebank.questions.selection import Selection
from qtreebank.questions.sentences import Sentences
from qtreebank.trees.arrays import Array

EACH = 2

_OTHER_ANSWER = 0.1  # what a second question gains by asking for something else
_SERVED_BY = {"how": ("how", "how-adj")}


def requesting(sentences: Sentences) -> Array:
    """Tell for each sentence whether types are requested of it."""
    return np.array([bool(s.request and s.request.types) for s in sentences.sources], bool)


def widened(selection: Selection) -> Selection:
    """Return the selection that gives all that a request may draw on."""
    return replace(selection, top=None, min_score=selection.min_score or 0)


def fulfilled(
    asked: Sequence[tuple[int, Question]], top: int | None
) -> Iterator[tuple[int, Question]]:
    """Keep each sentence's best questions of the requested types, in the request's order."""
    for sentence, group in groupby(asked, itemgetter(0)):
        questions = [question for _, question in group]
        request, kept = questions[0].source.request, []
        for name in request.types if request else ():
            kept += _best([q for q in questions if q.type in _SERVED_BY.get(name, (name,))])
        yield from ((sentence, question) for question in kept[:top])


def _best(questions: list[Question]) -> list[Question]:
    chosen: list[Question] = []

    def worth(question: Question) -> float:
        repeats = any(question.answer == other.answer for other in chosen)
        return question.score + _OTHER_ANSWER * (not repeats)

    while questions and len(chosen) < EACH:
        chosen.append(max(questions, key=worth))
        questions.remove(chosen[-1])
    return chosen
