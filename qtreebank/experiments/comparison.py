"""Scores all conditions of one trainer on one test set, as rows of tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import nan
from typing import Any

import numpy as np

from qtreebank.english.shapes import QUESTION_SHAPES, measure
from qtreebank.experiments import bootstrap
from qtreebank.experiments.conditions import GENERATED, GOLD, REPEATED, TREEBANK, Condition, tokens
from qtreebank.experiments.scoring import SCORERS
from qtreebank.experiments.sentences import is_question
from qtreebank.experiments.trainers import Sentence, Task
from qtreebank.trees.arrays import Array

Row = dict[str, Any]

_TYPES = (*QUESTION_SHAPES, "other", "statement")
_EXAMPLES = 3


def type_of(sentence: Sentence) -> str:
    if not is_question(sentence):
        return "statement"
    return measure(" ".join(sentence.words))[0] or "other"


class Comparison:
    """`found` has the analyses of each run of each condition. Counts are summed over the runs."""

    def __init__(
        self,
        task: Task,
        gold: Sequence[Sentence],
        conditions: Sequence[Condition],
        found: Sequence[Sequence[Sequence[Sentence]]],
        known: Collection[str],
        seed: int,
    ) -> None:
        self._gold, self._conditions, self._seed = gold, conditions, seed
        score = SCORERS[task]
        self._marks = [
            [[score(*pair, known) for pair in zip(gold, run, strict=True)] for run in runs]
            for runs in found
        ]
        self._measures = list(self._marks[0][0][0].counts)
        counts = [[[[*m.counts.values()] for m in run] for run in runs] for runs in self._marks]
        self._counts = np.array(counts).sum(axis=1).swapaxes(0, 1)  # sentence, condition, measure
        self._scores = self._rows(self._counts)

    def _rows(self, counts: Array) -> list[tuple[Condition, Row]]:
        scores = bootstrap.percentages(counts.sum(axis=0))
        samples = bootstrap.resampled(counts, self._seed)
        whole = {(c.kind, c.source): at for at, c in enumerate(self._conditions) if c.share == 1}

        def against(at: int, other: int | None, column: int) -> tuple[float, ...]:
            if other is None or other == at:
                return nan, nan, nan, nan
            gains = samples[:, at, column] - samples[:, other, column]
            return scores[at, column] - scores[other, column], *bootstrap.interval(gains)

        rows = []
        for at, condition in enumerate(self._conditions):
            asks = condition.kind == GENERATED
            control = (
                whole.get((REPEATED, condition.source)) if asks and condition.share == 1 else None
            )
            ceiling = whole.get((GOLD, "")) if asks else None
            for column, name in enumerate(self._measures[: counts.shape[2]]):
                row = {"condition": condition.name, "measure": name, "score": scores[at, column]}
                row.update(zip(("gain", "low", "high", "p"), against(at, 0, column), strict=True))
                names = "over_control", "control_low", "control_high", "control_p"
                row.update(zip(names, against(at, control, column), strict=True))
                gap = 0 if ceiling is None else scores[ceiling, column] - scores[0, column]
                row["gap_closed"] = 100 * row["gain"] / gap if gap > 0 else nan
                rows.append((condition, row))
        return rows

    def scores(self) -> Iterator[Row]:
        return (row for condition, row in self._scores if condition.share == 1)

    def curve(self) -> Iterator[Row]:
        """Yield the main measure for each amount of each set of questions, from none up."""
        main = [(c, row) for c, row in self._scores if row["measure"] == self._measures[0]]
        for source in dict.fromkeys(c.source for c, _ in main if c.kind == GENERATED):
            for condition, row in main:
                if condition.kind == TREEBANK or (condition.kind, condition.source) == (
                    GENERATED,
                    source,
                ):
                    added = condition.added
                    sizes = {"source": source, "questions": len(added), "tokens": tokens(added)}
                    yield sizes | _brief(row)

    def by_type(self) -> Iterator[Row]:
        types = np.array(list(map(type_of, self._gold)))
        for name in filter(types.__contains__, _TYPES):
            counts = self._counts[types == name][:, :, :1]
            for condition, row in self._rows(counts):
                if condition.share == 1:
                    yield {"type": name, "sentences": len(counts), **_brief(row)}

    def confusions(self) -> Iterator[Row]:
        """Yield the first run's mistakes, commonest first."""
        for condition, runs in zip(self._conditions, self._marks, strict=True):
            words: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
            for marks in runs[0] if condition.share == 1 else ():
                for gold, found, word in marks.mistakes:
                    words[gold, found][word] += 1
            for (gold, found), seen in sorted(words.items(), key=lambda item: -item[1].total()):
                row = {"condition": condition.name, "gold": gold, "predicted": found}
                examples = " | ".join(word for word, _ in seen.most_common(_EXAMPLES))
                yield {**row, "count": seen.total(), "examples": examples}


def _brief(row: Row) -> Row:
    return {key: row[key] for key in ("condition", "measure", "score", "gain", "low", "high")}
