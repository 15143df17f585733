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
from qtreebank.questions import summary as why
from qtreebank.questions.candidates import Candidates, valid
from qtreebank.questions.semantic.choosing import Choice, choices, fronted, source_marks
from qtreebank.questions.semantic.sources import Sources
from qtreebank.questions.sentences import SENTENCE
from qtreebank.questions.summary import Summary
from qtreebank.rules import answers
from qtreebank.rules.engine import TRAIL, TYPE, Event
from qtreebank.rules.model import Rule

_ROW = "graph"  # note: which of the question graphs a tree is of
_NO = answers.VERDICTS.index("no")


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
    realizable = [found[row] for row in plain.rows.tolist()]
    asked = [
        question
        for choice in choices(plain.forest, marks, rules, observer)
        for question in _asked(choice, *realizable[choice.statement], sources, summary)
    ]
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


def _asked(
    choice: Choice, sentence: int, statement: Statement, sources: Sources, summary: Summary
) -> Iterator[_Asked]:
    """Yield the question that a choice stands for, if its graph can be rewritten so."""
    nodes = statement.graph.nodes
    gone = {nodes[owner - 1] for owner in choice.gone}
    first = last = 0
    if choice.verdict:
        ask = rewrites.denied if choice.verdict == _NO else rewrites.yes_no
        graph, encoding = None if choice.words else ask(statement.graph, gone), "yes-no"
    else:
        spans = [span for owner in choice.answer_words if (span := nodes[owner - 1].span)]
        if not (spans and choice.answer):
            return
        extent = min(start for start, _ in spans), max(end for _, end in spans)
        first, last = sources.sentences.tokens_at(sentence, *extent)
        answer = nodes[choice.answer - 1]
        made = rewrites.wh_question(statement.graph, answer, choice.words, gone)
        graph, encoding = made if made and first <= last else (None, "")
    if graph is None or _nouns_and_verbs(nodes[o - 1] for o in choice.kept) - _nouns_and_verbs(
        graph.nodes
    ):
        return  # the rules have moved a phrase in a way that the graph has not followed
    if not is_well_formed(graph.to_mrs()):
        summary.held_back["the MRS is not well-formed"] += 1
        return
    names = (*statement.steps, *(rule.name for rule in choice.rules), f"encoding-{encoding}")
    weight = statement.weight + sum(rule.weight for rule in choice.rules)
    notes = {SENTENCE: sentence, TYPE: choice.type, answers.VERDICT: choice.verdict}
    yield _Asked(graph, names, weight, notes | {answers.FIRST: first, answers.LAST: last})


def _nouns_and_verbs(nodes: Iterable[Predication]) -> Counter[str]:
    return Counter(n.carg or n.predicate for n in nodes if n.carg or n.pos in ("n", "v", "u"))
