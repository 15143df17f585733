"""Text to read: each question on a line with a tab and its answer, or each sentence on a line."""

import re

from qtreebank.english.spacing import detokenise
from qtreebank.formats.batch import Batch

SUFFIX = ".txt"

_BREAK = re.compile(r" *[\t-\r\x85\u2028\u2029]\s*")


def render(batch: Batch) -> str:
    if batch.questions:
        return "".join([f"{each.text}\t{_line(each.answer.text)}\n" for each in batch.questions])
    return "".join([text + "\n" for text in detokenise(batch.forest).texts])


def _line(text: str) -> str:
    """Unwrap an answer from plain text."""
    return _BREAK.sub(" ", text)
