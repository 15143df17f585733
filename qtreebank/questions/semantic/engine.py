"""From a batch of MRSs to questions that have an MRS too."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from delphin.codecs import simplemrs
from delphin.mrs import is_well_formed

from qtreebank.mrs import rewrites
from qtreebank.mrs.decomposition import Statement, statements
from qtreebank.mrs.graph import Graph, Predication
from qtreebank.mrs.realizer import realize_graphs
from qtreebank.mrs.vocabulary import weight
from qtreebank.questions import summary as why
from qtreebank.questions.candidates import Candidates, valid
from qtreebank.questions.semantic import wording
from qtreebank.questions.semantic.choosing import Choice, choices, fronted, source_marks
from qtreebank.questions.semantic.sources import Sources
from qtreebank.questions.sentences import SENTENCE, Sentences
from qtreebank.questions.summary import Summary
from qtreebank.rules import answers
from qtreebank.rules.engine import TRAIL, TYPE, Event
from qtreebank.rules.model import Rule
from qtreebank.trees import writer

_ROW = "graph"  # note: which of the question graphs a tree is of
_NO = answers.VERDICTS.index("no")


@dataclass
class _Said:
    """A statement that could be realized."""

    sentence: int
    statement: Statement
    words: list[str]
    departures: set[int]


@dataclass
class _Asked:
    graph: Graph
    rules: tuple[str, ...]
    weight: float
    notes: dict[str, int]


def candidates(
    sources: Sources,
    rules: Sequence[Rule],
    summary: Summary,
    observer: Callable[[Event], None] | None = None,
) -> Candidates:
    """Run the MRS engine. A sentence's reason is `UNREALIZED` if any of its graphs was."""
    sentences = sources.sentences
    texts = [source.text for source in sentences.sources]
    reasons = np.array([why.NO_STATEMENT if g else why.UNREALIZED for g in sources.graphs], object)
    found = [
        (sentence, statement)
        for sentence, graph in enumerate(sources.graphs)
        for statement in (statements(graph, texts[sentence]) if graph else ())
    ]
    homes = np.array([sentence for sentence, _ in found], np.intp)
    graphs = [statement.graph for _, statement in found]
    plain = realize_graphs(graphs, [texts[home] for home in homes], front=False)
    marks = source_marks(sentences.linked, rules).take(homes.take(plain.rows))
    tagged = zip(writer.tokens(plain.forest), writer.tags(plain.forest), strict=True)
    said = []
    for row, (words, tags) in zip(plain.rows.tolist(), tagged, strict=True):
        sentence, statement = found[row]
        supplied = wording.supplied(words, tags, statement.steps)
        strays = wording.departures(words, sentences.sources[sentence].tokens, supplied)
        said.append(_Said(sentence, statement, words, strays))
    asked: list[_Asked] = []
    for choice in choices(plain.forest, marks, rules, observer):
        asked += _asked(choice, said[choice.statement], sentences, summary)
    owners = np.array([question.notes[SENTENCE] for question in asked], np.intp)
    graphs = [question.graph for question in asked]
    realized = realize_graphs(graphs, [texts[home] for home in owners], front=False)
    reasons[homes] = why.NO_RULE
    reasons[owners] = why.FILTERED
    reasons[homes.take(list(plain.failures))] = why.UNREALIZED
    reasons[owners.take(list(realized.failures))] = why.UNREALIZED

    names = asked[0].notes if asked else ()
    notes = {name: np.array([each.notes[name] for each in asked]) for name in names}
    notes = {name: column.take(realized.rows) for name, column in notes.items()}
    forest = fronted(realized.forest.noting({**notes, _ROW: realized.rows}), rules)
    forest = valid(forest.noting({TRAIL: forest.note(_ROW)}), summary)

    def mrs(row: int) -> str:
        return simplemrs.encode(asked[row].graph.to_mrs())

    return Candidates(forest, [q.rules for q in asked], [q.weight for q in asked], reasons, mrs)


def _asked(choice: Choice, said: _Said, sentences: Sentences, summary: Summary) -> Iterator[_Asked]:
    """Yield the question that a choice stands for, if its graph can be rewritten so."""
    statement, nodes = said.statement, said.statement.graph.nodes
    gone = {nodes[owner - 1] for owner in choice.gone}
    first = last = 0
    if choice.verdict:
        ask = rewrites.denied if choice.verdict == _NO else rewrites.yes_no
        graph, encoding = None if choice.words else ask(statement.graph, gone), "yes-no"
    else:
        first, last = _answer(choice, said, sentences)
        if not (choice.answer and 0 < first <= last):
            return
        made = rewrites.wh_question(statement.graph, nodes[choice.answer - 1], choice.words, gone)
        graph, encoding = made or (None, "")
    kept = _nouns_and_verbs(nodes[owner - 1] for owner in choice.kept)
    if graph is None or kept - _nouns_and_verbs(graph.nodes):
        return  # the rules have moved a phrase in a way that the graph has not followed
    if not is_well_formed(graph.to_mrs()):
        summary.held_back["the MRS is not well-formed"] += 1
        return
    steps = (*statement.steps, "realized", *["departure"] * bool(said.departures & choice.tokens))
    names = (*steps, *(rule.name for rule in choice.rules), f"encoding-{encoding}")
    total = sum(map(weight, names)) + sum(rule.weight for rule in choice.rules)
    notes = {SENTENCE: said.sentence, TYPE: choice.type, answers.VERDICT: choice.verdict}
    yield _Asked(graph, names, total, notes | {answers.FIRST: first, answers.LAST: last})


def _answer(choice: Choice, said: _Said, sentences: Sentences) -> tuple[int, int]:
    """Return the answer's first and last token in the source, by its predications' offsets."""
    nodes = said.statement.graph.nodes
    spans = [span for owner in choice.answer_words if (span := nodes[owner - 1].span)]
    if not spans:
        return 0, 0
    start, end = min(start for start, _ in spans), max(end for _, end in spans)
    words = said.words[choice.extent[0] - 1 : choice.extent[1]]
    extent = sentences.tokens_at(said.sentence, start, end)
    return wording.widened(extent, words, sentences.sources[said.sentence].tokens)


def _nouns_and_verbs(nodes: Iterable[Predication]) -> Counter[str]:
    return Counter(n.carg or n.predicate for n in nodes if n.carg or n.pos in ("n", "v", "u"))
