"""The two ways from a batch to its questions: by its trees, and by its MRSs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

import numpy as np

from qtreebank.errors import InputError, QtreebankError
from qtreebank.inputs.needs import need_trees
from qtreebank.questions import requests
from qtreebank.questions.candidates import candidates
from qtreebank.questions.record import Question
from qtreebank.questions.rulebook import for_requests
from qtreebank.questions.selection import Selection, selected
from qtreebank.questions.sentences import SENTENCE, Sentences
from qtreebank.questions.summary import UNREALIZED, Summary
from qtreebank.rules.engine import Event
from qtreebank.rules.model import Rule
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.trees.reader import OnBad
from qtreebank.trees.treebank import Trees, batches, regroup

ENGINES = ("tree", "mrs")

_BATCH_NODES = 300_000
_BATCH_GRAPHS = 500

Asked = tuple[list[tuple[int, Question]], Array]
"""Each question with its sentence, and for each sentence why it has none, if it has not."""


@dataclass
class Batch:
    """Penn trees, the number of the first, and how to ask of them."""

    forest: Forest
    first: int
    rules: Sequence[Rule]
    selection: Selection
    summary: Summary
    on_bad: OnBad | None
    observer: Callable[[Event], None] | None


@dataclass(frozen=True)
class Engine:
    name: str = "tree"
    fallback: bool = True

    def __post_init__(self) -> None:
        if self.name not in ENGINES:
            raise QtreebankError(f"no engine is called '{self.name}'; choose tree or mrs")

    def batches(self, trees: Trees, on_bad: OnBad | None) -> Iterator[Forest]:
        if self.name == "tree":
            return regroup(need_trees(batches(trees), on_bad), _BATCH_NODES)
        return (part for forest in batches(trees) for part in _with_graphs(forest))

    def ask(self, batch: Batch) -> Asked:
        if self.name == "tree":
            sentences = Sentences(batch.forest, batch.first)
            if (requesting := requests.requesting(sentences)).any():
                return _on_request(batch, sentences, requesting)
            return _by_trees(batch, sentences)
        from qtreebank.questions.semantic import engine
        from qtreebank.questions.semantic.sources import Sources

        sources = Sources(batch.forest, batch.first)
        found = engine.candidates(sources, batch.rules, batch.summary, batch.observer)
        kept = list(selected(sources.sentences, found, batch.selection))
        left = (found.reasons == UNREALIZED) & sources.parsed
        left[found.forest.note(SENTENCE)] = False
        if not (self.fallback and left.any()):
            return kept, found.reasons
        more, reasons = _by_trees(batch, Sentences(batch.forest, batch.first), left)
        batch.summary.fallbacks += int(left.sum())
        return sorted(kept + more, key=itemgetter(0)), np.where(left, reasons, found.reasons)


TREES = Engine()


def _by_trees(batch: Batch, sentences: Sentences, among: Array | None = None) -> Asked:
    found = candidates(sentences, batch.rules, batch.summary, batch.on_bad, batch.observer, among)
    return list(selected(sentences, found, batch.selection)), found.reasons


def _on_request(batch: Batch, sentences: Sentences, requesting: Array) -> Asked:
    """Ask with further rules where types are requested, and as usual elsewhere."""
    rules, selection = for_requests(batch.rules), requests.widened(batch.selection)
    asked, reasons = _by_trees(
        replace(batch, rules=rules, selection=selection), sentences, requesting
    )
    kept = list(requests.fulfilled(asked, batch.selection.top))
    wanted = (source.request.types for source in sentences.sources if source.request)
    batch.summary.requested += requests.EACH * sum(map(len, wanted))
    batch.summary.fulfilled += len(kept)
    more, others = _by_trees(batch, sentences, ~requesting)
    return sorted(kept + more, key=itemgetter(0)), np.where(requesting, reasons, others)


def _with_graphs(forest: Forest) -> Iterator[Forest]:
    """Cut a batch to a size whose graphs fit in memory. One without any MRS is a mistake."""
    origins = forest.origins
    if len(forest) and not (origins and any(item.mrs for item in origins.items.values())):
        reason = "the MRS engine needs MRSs, as in a profile or ACE's output; these are only trees"
        raise InputError(reason, origins.of(0)[0] if origins else None)
    for start in range(0, max(len(forest), 1), _BATCH_GRAPHS):
        chosen = np.arange(start, min(start + _BATCH_GRAPHS, len(forest)))
        part = forest.take(chosen)
        if origins:
            part.origins = origins.take(chosen)
            part.origins.unanalysed = 0 if start else origins.unanalysed
        yield part
