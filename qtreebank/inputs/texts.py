"""Parses plain text into batches of trees that keep each sentence's own spelling and place."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from qtreebank.errors import InputError
from qtreebank.extras import require
from qtreebank.inputs import prose
from qtreebank.inputs.files import warn
from qtreebank.inputs.opening import Progress
from qtreebank.parsing.models import Parser, ParserLike, as_parser
from qtreebank.parsing.splitting import sentence_spans
from qtreebank.parsing.tokens import Token, tokenise
from qtreebank.trees.arrays import NOTHING
from qtreebank.trees.forest import CHAR_END, CHAR_START, Forest, Item, Origins
from qtreebank.trees.reader import OnBad, read_batches
from qtreebank.trees.tree import Tree
from qtreebank.trees.treebank import Treebank

MAX_TOKENS = 500

_BATCH = 256
_FAMILIAR = {"[": "(", "]": ")", "£": "$", "€": "$", "¥": "$"}  # what a treebank has more of
_UNDECODED = re.compile("[\ud800-\udfff]")


class Passage(NamedTuple):
    """A sentence with its number and line in its file."""

    number: int
    line: int
    item: Item


def parse_text(text: str, parser: ParserLike | None = None) -> Treebank:
    """Split a string into sentences and parse them, by default with Stanza's English model."""
    return Treebank(parsed("", passages("", text, None), as_parser(parser)))


def passages(file: str, text: str, on_bad: OnBad | None) -> Iterator[Passage]:
    """Yield the sentences of a text. A faulty one keeps its number."""
    line, counted = 1, 0
    spans = sentence_spans(_UNDECODED.sub("\ufffd", text).replace("\r\n", " \n"))
    for number, (start, end) in enumerate(spans, 1):
        line, counted = line + text.count("\n", counted, start), start
        sentence = text[start:end]
        if _UNDECODED.search(sentence):
            reason = "this text is in another encoding; name it with --encoding"
        elif file and re.search(prose.NESTED, sentence):
            reason = "a bracketed tree stands here, in what began as plain text"
        else:
            yield Passage(number, line, Item(sentence, "", start))
            continue
        if on_bad is None:
            raise InputError(reason, file, line)
        on_bad(InputError(reason, file, line))


def parsed(
    file: str, sentences: Iterable[Passage], parser: Parser, progress: Progress | None = None
) -> Iterator[Forest]:
    """Yield the trees in batches. A sentence that is too long counts as unanalysed."""
    require("constituency", "stanza", "sentencex")
    waiting = iter(sentences)
    while some := list(islice(waiting, _BATCH)):
        kept, tokens = [], []
        for passage in some:
            parts = _tokenised(passage.item)
            if 0 < (count := sum(map(len, parts))) <= MAX_TOKENS:
                kept.append(passage)
                tokens.append(parts)
            else:
                reason = f"a sentence of {count:,} tokens is left unparsed"
                warn(str(InputError(reason, file, passage.line)))
        forest = _forest(tokens, parser)
        numbers, lines = (np.array([each[at] for each in kept], np.int64) for at in (0, 1))
        forest.origins = Origins([file], np.zeros(len(kept), np.intp), numbers, lines)
        forest.origins.items = {tree: passage.item for tree, passage in enumerate(kept)}
        forest.origins.unanalysed = len(some) - len(kept)
        if progress:
            progress(sum(len(passage.item.text) + 1 for passage in some))
        yield forest


def _tokenised(item: Item) -> list[list[Token]]:
    """Return the tokens of each sentence: the text of a QGSTEC instance may have several."""
    spans = sentence_spans(item.text) if item.request else [(0, len(item.text))]
    return [
        [Token(word, at + start, at + end) for word, start, end in tokenise(item.text[at:last])]
        for at, last in spans
    ]


def _forest(tokens: list[list[list[Token]]], parser: Parser) -> Forest:
    """Make one tree of each item's sentences, with the tokens and their offsets as its words."""
    if not tokens:
        return Tree.parse("(X w)").alone().take(NOTHING)
    sentences = [sentence for parts in tokens for sentence in parts]
    trees = iter(parser.parse([[_FAMILIAR.get(w, w) for w, *_ in each] for each in sentences]))
    lines = []
    for parts in tokens:
        inner = " ".join(tree[tree.index(" ") + 1 : -1] for tree in islice(trees, len(parts)))
        # Any spelling may be a word of a text, so the reader is shown none.
        inner = re.sub(r" [^ ()]+\)", " w)", inner)
        lines.append(f"(ROOT {inner})\n" if len(parts) == 1 else f"(ROOT (S {inner}))\n")
    forest = Forest.join(list(read_batches([("", lines)])))
    words, starts, ends = zip(*(token for each in sentences for token in each), strict=True)
    label, (start, end) = forest.label.copy(), np.zeros((2, forest.node_count), np.int32)
    label[forest.words] = forest.vocabulary.symbols(list(words))
    start[forest.words], end[forest.words] = starts, ends
    return Forest.build(forest.vocabulary, label, forest.depth, {CHAR_START: start, CHAR_END: end})
