"""Scores and times the realizer on gold profiles.

python benchmarks/realizer.py PROFILE... [--with-text] [--items FIRST LAST]

Offsets are removed, predications shuffled and variables renamed, unless --with-text is given.
Case and punctuation are ignored, and a failure counts as an empty line.
The rate is by processor time, with decoding and the loading of tables.
"""

import argparse
import random
import re
import time
from dataclasses import replace
from typing import NamedTuple

from delphin.codecs import simplemrs
from nltk.translate.bleu_score import corpus_bleu

import qtreebank as qt
from qtreebank.english.spacing import detokenise
from qtreebank.erg.markup import without_markup
from qtreebank.mrs.graph import Graph
from qtreebank.mrs.realizer import realize_graphs
from qtreebank.trees.forest import Item
from qtreebank.trees.treebank import batches


def scrambled(graph: Graph, chance: random.Random) -> Graph:
    """Return the same meaning without offsets, in another order and under other names."""
    names: dict[str, str] = {"": ""}
    numbers = iter(chance.sample(range(10**6), 20 * len(graph.nodes) + 20))

    def new(name: str) -> str:
        if name not in names:
            names[name] = f"{name[0]}{next(numbers)}"
        return names[name]

    nodes = [
        replace(n, label=new(n.label), args={r: new(v) for r, v in n.args.items()}, span=None)
        for n in chance.sample(graph.nodes, len(graph.nodes))
    ]
    qeq = {new(hole): new(label) for hole, label in graph.qeq.items()}
    variables = {new(name): values for name, values in graph.variables.items()}
    icons = [(new(left), relation, new(right)) for left, relation, right in graph.icons]
    chance.shuffle(icons)
    return Graph(new(graph.top), new(graph.index), tuple(nodes), qeq, variables, tuple(icons))


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", without_markup(text).lower())


def lines(graphs: list[Graph], texts: list[str] | None) -> list[str]:
    realized = realize_graphs(graphs, texts)
    found = dict(zip(realized.rows.tolist(), detokenise(realized.forest).texts, strict=True))
    return [found.get(row, "") for row in range(len(graphs))]


class Scores(NamedTuple):
    bleu: float
    exact: float
    coverage: float

    def __str__(self) -> str:
        return f"BLEU {self.bleu:.1f}, exact {self.exact:.1%}, coverage {self.coverage:.1%}"


def scores(outputs: list[str], texts: list[str]) -> Scores:
    made, wanted = list(map(tokens, outputs)), list(map(tokens, texts))
    bleu = corpus_bleu([[each] for each in wanted], made)
    exact = sum(one == other for one, other in zip(made, wanted, strict=True))
    return Scores(100 * bleu, exact / len(made), sum(map(bool, outputs)) / len(made))


def items_of(profile: str) -> list[Item]:
    forests = batches(qt.read(profile))
    return [item for each in forests if each.origins for item in each.origins.items.values()]


def decoded(items: list[Item]) -> list[Graph]:
    return [Graph.of(simplemrs.decode(item.mrs)) for item in items]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profiles", nargs="+", metavar="PROFILE")
    parser.add_argument("--with-text", action="store_true", help="keep offsets, and pass the text")
    parser.add_argument("--items", nargs=2, type=int, default=(1, None), metavar=("FIRST", "LAST"))
    options = parser.parse_args()
    for profile in options.profiles:
        items = items_of(profile)[options.items[0] - 1 : options.items[1]]
        texts = [item.text for item in items]
        start = time.process_time()
        graphs = decoded(items)
        decoding = time.process_time() - start
        if not options.with_text:
            chance = random.Random(0)
            graphs = [scrambled(graph, chance) for graph in graphs]
        start = time.process_time()
        outputs = lines(graphs, texts if options.with_text else None)
        rate = len(items) / (decoding + time.process_time() - start)
        print(f"{profile}: {len(items)} items, {scores(outputs, texts)}, {rate:.0f} MRSs a second")


if __name__ == "__main__":
    main()
