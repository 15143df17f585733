"""The source side of a batch of MRSs: a graph for each, with spans into a sentence of tokens."""

import re
from dataclasses import replace

import numpy as np

from qtreebank.english.spacing import TOKEN_PATTERN, detokenise
from qtreebank.erg.markup import MARK
from qtreebank.errors import InputError
from qtreebank.mrs.decoding import graph_of
from qtreebank.mrs.graph import Graph
from qtreebank.mrs.realizer import PREDICATION, realize_graphs
from qtreebank.questions.sentences import Sentences
from qtreebank.trees.forest import CHAR_END, CHAR_START, Forest, Item

Word = tuple[int, str, tuple[int, int]]  # its predication, from 1; its text; its characters


class Sources:
    """`graphs` has None for an MRS that is missing, or cannot be read or given a sentence.

    A sentence is the item's Penn tree; without a derivation, the tokens of its text; and without
    text or offsets, the realizer's statement, to which the graph's spans then refer.
    """

    def __init__(self, forest: Forest, first: int) -> None:
        items = dict(forest.origins.items) if forest.origins else {}
        self.graphs = [_decoded(items.get(tree)) for tree in range(len(forest))]
        self.parsed = np.diff(forest.bounds(forest.words)) > 0
        placed = np.bincount(forest.tree_of(forest.extra(CHAR_END).nonzero()[0]), None, len(forest))
        new: dict[int, Forest] = {}
        unspoken = []
        for tree, graph in enumerate(self.graphs):
            if graph is None:
                continue
            if not (items[tree].text and any(node.span for node in graph.nodes)):
                unspoken.append(tree)
            elif not placed[tree]:
                new[tree] = _tokens(items[tree].text, forest)
        plain = list(new)
        for tree, (text, statement) in self._realized(unspoken).items():
            items[tree], new[tree] = Item(text, items[tree].mrs), statement

        if new and forest.origins:
            changed = np.array(list(new))
            order = np.concatenate([changed, forest.others(changed)]).argsort()
            whole = Forest.join([*new.values(), forest.take(forest.others(changed))]).take(order)
            forest = replace(whole, origins=replace(forest.origins, items=items))
        self.sentences = Sentences(forest, first)
        for tree in new:
            source = self.sentences.sources[tree]
            source.realized = tree not in plain
            if tree in plain:
                source.tags = source.tree = None

    def _realized(self, trees: list[int]) -> dict[int, tuple[str, Forest]]:
        graphs = [graph for tree in trees if (graph := self.graphs[tree])]
        realized = realize_graphs(graphs)
        forest, spelt = realized.forest, detokenise(realized.forest)
        columns = {name: np.zeros(forest.node_count, np.int32) for name in (CHAR_START, CHAR_END)}
        columns[CHAR_START][forest.words], columns[CHAR_END][forest.words] = (
            spelt.starts,
            spelt.ends,
        )
        owners = forest.extra(PREDICATION).take(forest.words).tolist()
        spans = zip(spelt.starts.tolist(), spelt.ends.tolist(), strict=True)
        texts = forest.vocabulary.spell(forest.label.take(forest.words))
        words = list(zip(owners, texts, spans, strict=True))
        bounds, made = forest.bounds(forest.words).tolist(), {}
        forest = replace(forest, extras=columns, notes={})
        for at, row in enumerate(realized.rows.tolist()):
            self.graphs[trees[row]] = _with_spans(graphs[row], words[bounds[at] : bounds[at + 1]])
            made[trees[row]] = spelt.texts[at], forest.take(np.array([at]))
        for row in realized.failures:
            self.graphs[trees[row]] = None
        return made


def _decoded(item: Item | None) -> Graph | None:
    try:
        return graph_of(item.mrs) if item and item.mrs else None
    except InputError:
        return None


def _with_spans(graph: Graph, words: list[Word]) -> Graph:
    """Give each predication the span of its own word, and not of an auxiliary that it calls for."""

    def is_own(word: Word) -> bool:
        owner, text, _ = word
        node = graph.nodes[owner - 1]
        stems = (node.carg or node.lemma).lower().split("+")
        return any(text.lower()[:3] == stem[:3] for stem in stems)

    own = {word[0] for word in words if is_own(word)}
    spans: dict[int, tuple[int, int]] = {}
    for word in words:
        owner, text, (start, end) = word
        if is_own(word) or (owner not in own and text != ","):
            spans[owner] = spans.get(owner, (start, end))[0], end
    nodes = (replace(node, span=spans.get(at)) for at, node in enumerate(graph.nodes, 1))
    return replace(graph, nodes=tuple(nodes))


def _tokens(text: str, like: Forest) -> Forest:
    """Return a flat tree of a text's tokens. Only punctuation has its true tag."""
    blanked = MARK.sub("  ", text).replace("’", "'")
    found = list(TOKEN_PATTERN.finditer(re.sub(r"\.(?=\W*$)", "\0", blanked)))
    labels, depths, starts, ends = ["ROOT"], [0], [0], [0]
    for token in found:
        word = blanked[token.start() : token.end()]
        labels += "." if word in ".?!" else ":" if word in ":;" else "NN", word
        depths += 1, 2
        starts += 0, token.start()
        ends += 0, token.end()
    extras = {CHAR_START: np.array(starts, np.int32), CHAR_END: np.array(ends, np.int32)}
    return Forest.build(like.vocabulary, like.vocabulary.symbols(labels), np.array(depths), extras)
