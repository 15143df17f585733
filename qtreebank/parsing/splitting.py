"""Finds the sentences of a text: its layout here, and the full stops by sentencex."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

_UNSEEN = re.compile(
    r"\x1b\[[0-9;]*m|[^\S\n]|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]"
    r"|(?<=[^\s\[])\[(?:\d{1,3}|citation needed)\]"
)
_MARKER = re.compile(r" *(?:[-*•]|#{1,6}|\d{1,2}[.)]|\([a-z0-9]{1,2}\)) +(?=\S)")
_ENDED = re.compile(r"[.?!][\"'”’)\]]* *$")
_RUNS_ON = re.compile(r"[\"'”’)\]]* *(?:[,;:)\]]|[a-z]+\b(?![A-Z])|--)")
_OPEN_END = re.compile(r"(?:,|\b(?:the|an?|of|in|to|by|and|for|with|at|from|Mrs?\.|Dr\.)) *$")
_QUOTE = re.compile(r"[\"“”‘`]|(?<!\w)['’]|['’](?!\w)")
_TITLE = re.compile(r"\b(?:Ms|Mrs?|Dr|Prof|St|vs|e\.g|i\.e)\. *$")
_SHORT = 0.6  # of the width: a line that ends before this was not wrapped
_WIDEST = 130  # no text is wrapped at more columns


def blanked(text: str) -> str:
    """Put spaces for odd white space, control codes and footnote marks such as `[12]`."""
    return _UNSEEN.sub(lambda found: " " * len(found.group()), text)


def sentence_spans(text: str) -> Iterator[Span]:
    """Yield where each sentence begins and ends. Stretches without a letter or digit are none."""
    text = blanked(text)
    for first, last in _passages(text):
        passage = text[first:last].replace("\n", " ")
        for start, end in pairwise([*_cuts(passage), len(passage)]):
            sentence = passage[start:end]
            if any(map(str.isalnum, sentence)):
                yield first + end - len(sentence.lstrip()), first + start + len(sentence.rstrip())


def _cuts(passage: str) -> list[int]:
    """Return where the sentences begin. Quotation marks are hidden, or a speech would be one."""
    import sentencex

    cuts = [0]
    for found in sentencex.get_sentence_boundaries("en", _QUOTE.sub(" ", passage))[1:]:
        cut = found["start_index"]
        space = passage.rfind(" ", cuts[-1], cut)
        if not any(map(str.isalnum, passage[space:cut])):
            cut = space + 1
        before = passage[max(cuts[-1], cut - 60) : cut]
        runs_on = _RUNS_ON.match(passage, cut) and not passage[cuts[-1] : cut].islower()
        if cut > cuts[-1] and not runs_on and not _TITLE.search(before):
            cuts.append(cut)
    return cuts


def _passages(text: str) -> Iterator[Span]:
    """Yield the stretches that no sentence leaves: paragraphs, headings, items, whole lines."""
    lines = text.split("\n")
    inner = [line for line, after in pairwise(lines) if line.strip() and after.strip()]
    by_line = len(inner) > 2 and sum(bool(_ENDED.search(line)) for line in inner) > 0.6 * len(inner)
    width = sorted(map(len, inner))[len(inner) * 3 // 4] if inner else 0
    start = at = 0
    for before, line in pairwise(["", *lines]):
        marker = _MARKER.match(line)
        if not (before.strip() and line.strip()) or before.lstrip().startswith("#"):
            apart = True
        elif _OPEN_END.search(before[-12:]) or line.lstrip()[0].islower():
            apart = by_line and bool(_ENDED.search(before)) and before[0].islower()
        else:
            short = len(before) + len(line.split()[0]) < _SHORT * max(width, min(len(line), 80))
            listed = bool(marker) and (_MARKER.match(before) or before.rstrip()[-1] in ".:?!")
            apart = by_line or short or bool(listed) or len(before) > _WIDEST
        if apart:
            if text[start:at].strip():
                yield start, at
            start = at + (marker.end() if marker else 0)
        at += len(line) + 1
    yield start, len(text)
