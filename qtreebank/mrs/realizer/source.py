"""What the source text, if there is one, shows of spellings and of words without a predicate."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence

from qtreebank.erg.markup import MARK, without_markup
from qtreebank.mrs.realizer.links import Node
from qtreebank.mrs.realizer.tables import listed, mapping

_TOKEN = re.compile(r"\w+|[^\w\s]")
_EDGES = re.compile(r"""^[\s"“‘'(\[⌊]+|[\s"”’')\],;:?!⌋-]+$""")
_OPENING = re.compile(r"(?:^\W*|[.:?!]\s+\W*|[\"“])$")
_LONGEST_RUN = 6


class Source:
    """The text is "" if there is none; then nothing is known."""

    def __init__(self, text: str, nodes: Sequence[Node]) -> None:
        if any((node.end or 0) > len(text) for node in nodes):
            text = ""  # the offsets are those of another text
        self.text = text
        tokens = list(_TOKEN.finditer(MARK.sub("  ", text)))
        self._ends = [token.end() for token in tokens]
        marks = mapping("marks")
        self._free = [marks.get(token.group(), token.group().lower()) for token in tokens]
        spans = [
            node.span
            for node in (nodes if text else ())
            if node.span and (node.lemma or node.carg or node.predicate in listed("pronouns"))
        ]
        starts = sorted(start for start, _ in spans)
        for start, end in spans:
            if bisect_right(starts, start) == bisect_left(starts, end):  # else it spans a phrase
                first, last = bisect_right(self._ends, start), bisect_right(self._ends, end)
                self._free[first:last] = [""] * (last - first)

    def spelling(self, node: Node) -> str:
        """Return a predication's own stretch of text, or ""."""
        if not node.span or not self.text:
            return ""
        text = " ".join(_EDGES.sub("", without_markup(self.text[slice(*node.span)])).split())
        return "" if "(" in text or "⌊" in text or "⌋" in text else text

    def is_initial(self, node: Node) -> bool:
        start = node.start or 0
        return bool(_OPENING.search(without_markup(self.text[max(start - 12, 0) : start])))

    def before(self, start: int | None) -> list[str] | None:
        """Return the function words and marks that lead up to an offset, the nearest first."""
        if start is None or not self.text:
            return None
        stop = bisect_right(self._ends, start)
        return _run(reversed(self._free[max(stop - _LONGEST_RUN, 0) : stop]))

    def after(self, end: int | None) -> list[str] | None:
        if end is None or not self.text:
            return None
        first = bisect_right(self._ends, end)
        return _run(self._free[first : first + _LONGEST_RUN])

    def leading(self, start: int | None, wanted: Container[str]) -> str | None:
        """Return which of some words leads up to an offset: "" if none, None if unknown."""
        run = self.before(start)
        return None if run is None else next((token for token in run if token in wanted), "")

    def follows(self, node: Node, token: str) -> bool | None:
        """Say whether a word that has no predicate comes soon after a predication."""
        if not node.span or not self.text:
            return None
        first = bisect_right(self._ends, node.span[1])
        return token in self._free[first : first + 2 * _LONGEST_RUN]

    def between(self, end: int | None, start: int) -> list[str]:
        """Return the tokens between two offsets; one that has a predicate is ""."""
        return self._free[bisect_right(self._ends, end or 0) : bisect_right(self._ends, start)]

    def is_near(self, node: Node, token: str) -> bool:
        """Say whether a word that has no predicate stands shortly before a predication."""
        stop = bisect_right(self._ends, node.start or 0)
        return token in self._free[max(stop - _LONGEST_RUN, 0) : stop]

    def joint(self, end: int | None, start: int | None) -> str | None:
        """Return "-" if a hyphen joins two words, "" if a space parts them, or else None."""
        if end is None or start is None or not self.text or not 0 < end <= start <= end + 8:
            return None
        between = without_markup(self.text[end:start])
        return "-" if between == "-" or (not between and self.text[end - 1] == "-") else ""


def _run(tokens: Iterable[str]) -> list[str]:
    run, known = [], listed("function words") | listed("prepositions")
    for token in tokens:
        if not token or (token.isalnum() and token not in known):
            break
        run.append(token)
    return run
