"""Realizes a batch of graphs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from qtreebank.mrs.graph import Graph
from qtreebank.mrs.realizer import clauses, finishing, ranking
from qtreebank.mrs.realizer.choices import Chooser, Model, shipped_model
from qtreebank.mrs.realizer.links import Links, Unrealizable
from qtreebank.mrs.realizer.phrases import Phrase
from qtreebank.mrs.realizer.source import Source
from qtreebank.mrs.realizer.state import State
from qtreebank.trees.arrays import Array, offsets
from qtreebank.trees.forest import Forest

MOST_RIVALS = 3  # other realizations of a question that are ranked with the likeliest


@dataclass
class Realized:
    """A tree for each graph that could be realized, the number of that graph, and why not."""

    forest: Forest
    rows: Array
    failures: dict[int, str]


@dataclass
class _Draft:
    """One graph, which can be realized with different choices."""

    links: Links
    source: Source
    model: Model

    def realize(self, forced: Mapping[int, str], front: bool) -> tuple[Phrase, State]:
        state = State(self.links, self.source, Chooser(self.model, forced), plain=not front)
        tree = clauses.sentence(state, finish=front)
        if not any(leaf.label != "." for leaf in tree.leaves()):
            raise Unrealizable("the MRS holds nothing that has a word")
        return tree, state


def realize_graphs(
    graphs: Sequence[Graph], texts: Sequence[str] | None = None, *, front: bool = True
) -> Realized:
    """Turn graphs into Penn trees. `texts` are what their offsets point into.

    Without `front`, the main clause of a question is left uninverted with its wh-phrase in place,
    and no tree has a first capital or a final mark.
    """
    model = shipped_model()
    trees: list[Phrase] = []
    rows, failures = [], {}
    contests: dict[int, list[tuple[float, Phrase]]] = {}
    for row, graph in enumerate(graphs):
        try:
            links = Links(graph)
            draft = _Draft(links, Source(texts[row] if texts else "", links.nodes), model)
            tree, state = draft.realize({}, front)
            if state.is_question and state.chooser.rivals:
                rivals = sorted(state.chooser.rivals, reverse=True)[:MOST_RIVALS]
                others = [(odds, {at: option}) for odds, at, option in rivals]
                contests[len(trees)] = [
                    (odds, draft.realize(forced, front)[0]) for odds, forced in [(1.0, {}), *others]
                ]
        except Unrealizable as reason:
            failures[row] = str(reason)
            continue
        trees.append(tree)
        rows.append(row)
    for place, tree in zip(contests, _winners(list(contests.values())), strict=True):
        trees[place] = tree
    for tree in () if front else trees:
        tree.tagged("WH0")
    forest = finishing.fronted(finishing.to_forest(trees), finish=front)
    return Realized(forest, np.array(rows, np.intp), failures)


def _winners(contests: list[list[tuple[float, Phrase]]]) -> list[Phrase]:
    if not contests:
        return []
    odds, trees = zip(*(entry for contest in contests for entry in contest), strict=True)
    forest = finishing.fronted(finishing.to_forest(trees), finish=False)
    bounds = offsets(np.array(list(map(len, contests))))
    return [trees[place] for place in ranking.best(forest, np.array(odds), bounds)]
