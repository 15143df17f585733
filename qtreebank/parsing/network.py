"""Stanza's shift-reduce parser, from tagged words to bracketings. Importing this imports torch."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch

from qtreebank.parsing.taggers import Tagged
from qtreebank.trees.labels import escape

_BATCH = 64


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


@contextmanager
def running() -> Iterator[None]:
    """Keep Stanza quiet, and do without oneDNN, which is slow on an LSTM's single steps."""
    loggers = [logging.getLogger(name) for name in ("stanza", "stanza.constituency.trainer")]
    levels = [logger.level for logger in loggers]
    one_dnn: Any = torch.backends.mkldnn
    was_enabled, one_dnn.enabled = one_dnn.enabled, False
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        one_dnn.enabled = was_enabled
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def bracketings(model: Any, sentences: Sequence[Tagged]) -> list[str]:
    """Parse each sentence. One that the model fails on gets a flat tree."""
    trees = ["(ROOT ())"] * len(sentences)
    order = sorted((n for n, s in enumerate(sentences) if s), key=lambda n: len(sentences[n]))
    with running():
        for start in range(0, len(order), _BATCH):
            numbers = order[start : start + _BATCH]
            parsed = _parsed(model, [sentences[number] for number in numbers])
            for number, tree in zip(numbers, parsed, strict=True):
                trees[number] = tree
    return trees


def _parsed(model: Any, batch: Sequence[Tagged]) -> list[str]:
    trees = model.parse_tagged_words(batch, len(batch))
    if len(trees) == len(batch):
        return list(map(_line, trees))
    if len(batch) > 1:  # Stanza leaves out its failures without saying which they were
        return [_parsed(model, [sentence])[0] for sentence in batch]
    return [f"(ROOT (X {' '.join(f'({tag} {escape(word)})' for word, tag in batch[0])}))"]


def _line(tree: Any) -> str:
    pieces, waiting = [], [tree]
    while waiting:
        node = waiting.pop()
        if node is None:
            pieces.append(")")
        elif node.children:
            pieces.append(f" ({node.label}")
            waiting += None, *reversed(node.children)
        else:
            pieces.append(f" {escape(node.label)}")
    return "".join(pieces)[1:]
