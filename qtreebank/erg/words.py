"""Finds the words of a derivation's terminals in the item's text: their spelling and place."""

import re
from bisect import bisect_left
from functools import cached_property

from qtreebank.erg.markup import MARK, without_markup
from qtreebank.erg.udf import Terminal, token_carg, token_span
from qtreebank.trees.labels import with_round_brackets

Word = tuple[str, int, int]  # spelling, start and end; 0, 0 if the place is unknown

# The grammar normalises quotes and dashes, so these count as the same character.
_ALIKE = str.maketrans("“”‘’`´–—−İς", "\"\"''''---iσ")
_DOTS = re.compile(r"\.(?: ?\.){1,2}")
_WORD = re.compile(r"[^\s\0-\x1f\x7f]+")
_LETTERS = re.compile(r"\w+")
# The grammar sees one of these for a whole marked-up formula, piece of code or foreign phrase.
_PLACEHOLDER = re.compile(r"<\w+/>|⌋")
_FOREIGN, _ITALICS, _FORMULA = "⌊λ", "⌊/", "<math/>"


def _folded(text: str) -> str:
    return text.translate(_ALIKE).lower().translate(_ALIKE)


class Speller:
    """Takes the terminals of one item from left to right."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._marked = "⌊" in text or "⌋" in text
        self._done = 0  # the end of the last word: tokens may share one span
        self._missed = 0  # words since then that were not found

    def words(self, terminal: Terminal) -> list[Word]:
        """Return a terminal's words: several for "more than", none for bare markup."""
        form, tokens = terminal
        if len(tokens) == 1 and form.isalnum():
            start, end = token_span(tokens[0])
            written = self._text[start:end]
            if start >= self._done and (written == form or written.lower() == form):
                self._done = end
                return [(written, start, end)]
        if len(tokens) == 1 and self._marked and _PLACEHOLDER.fullmatch(without_markup(form)):
            return self._element(without_markup(form), *token_span(tokens[0]))
        forms = form.split()
        spans = list(map(token_span, tokens))
        if len(tokens) != len(forms):
            whole = (spans[0][0], spans[-1][1]) if spans else (0, 0)
            spans = [whole] * len(forms)
            cargs = " ".join(map(token_carg, tokens)).split()
        else:
            cargs = list(map(token_carg, tokens))
        if len(cargs) != len(forms):
            cargs = forms
        words = []
        for marked, carg, span in zip(forms, cargs, spans, strict=True):
            if plain := without_markup(marked).strip("⌊⌋"):
                found = self._find(plain, *span) or self._find(plain, 0, 0)
                spelling, start, end = found or self._guess(plain, carg, *span)
                self._done = max(self._done, end)
                words.append((with_round_brackets(spelling), start, end))
        return words

    @cached_property
    def _plain(self) -> str:
        return without_markup(self._text)

    @cached_property
    def _places(self) -> list[int] | range:
        """For each character of the text without markup, where it stands in the text."""
        if not self._marked:
            return range(len(self._text))
        hidden = MARK.sub("\0\0", self._text.replace("\0", " "))
        return [at for at, character in enumerate(hidden) if character != "\0"]

    def _within(self, start: int, end: int) -> tuple[int, int]:
        """Return what is left of a span, as a span of the text without markup."""
        first = bisect_left(self._places, max(start, self._done))
        return first, bisect_left(self._places, end or len(self._text))

    def _element(self, form: str, start: int, end: int) -> list[Word]:
        """Return the words of the element behind a placeholder.

        A formula keeps the placeholder, and so do several words of code.
        """
        text = self._text
        if form == "⌋":  # all that the grammar leaves of a foreign phrase in italics
            start = text.rfind(_FOREIGN, self._done, end)
        elif text.startswith(_ITALICS, start):
            start += len(_ITALICS)
        if start < 0 or not (mark := MARK.match(text, start)):
            return [] if form == "⌋" else [self._find(form, 0, 0) or (form, 0, 0)]
        stop = text.find(mark.group()[1] + "⌋", mark.end())
        content = text[start:stop] if stop >= 0 else text[start:]
        if foreign := form in ("⌋", "<foreign/>"):
            content = content.partition("¦")[0]
        first, last = self._within(start, start + len(content))
        words = [
            (with_round_brackets(word.group()), self._places[a], self._places[z - 1] + 1)
            for word in _WORD.finditer(self._plain, first, last)
            for a, z in [word.span()]
        ]
        self._done = max(self._done, stop + 2)
        if foreign or (len(words) == 1 and form != _FORMULA):
            return words
        return [(form, words[0][1], words[-1][2]) if words else (form, 0, 0)]

    def _find(self, form: str, start: int, end: int) -> Word | None:
        if end and start >= self._done and self._text[start:end] == form:
            return form, start, end
        first, last = self._within(start, end)
        skipped = _folded(self._plain[first:last]).find(_folded(form))
        at = first + skipped
        if skipped < 0 or (
            not end and len(_LETTERS.findall(self._plain[first:at])) > 2 * self._missed
        ):
            return None
        self._missed = 0
        written = self._plain[at : at + len(form)]
        return _cased(form, written), self._places[at], self._places[at + len(form) - 1] + 1

    def _guess(self, form: str, carg: str, start: int, end: int) -> Word:
        """Place a word that the text spells differently or lacks, by its token alone."""
        self._missed += 1
        carg = without_markup(carg)
        spelling = _cased(form, carg) if _folded(carg) == _folded(form) else form
        if not self._text:
            return (spelling, start, end) if end - start == len(form) else (spelling, 0, 0)
        if not 0 < end <= len(self._text):
            return spelling, 0, 0
        if form == "…" and (dots := _DOTS.match(self._text, max(start, self._done))):
            return spelling, *dots.span()
        first, last = self._within(start, end)
        written = self._plain[first:last]
        first, last = last - len(written.lstrip()), first + len(written.rstrip())
        if first >= last:
            return spelling, 0, 0
        if self._plain[first].isupper() and self._plain[first].lower() == spelling[0]:
            spelling = self._plain[first] + spelling[1:]
        return spelling, self._places[first], self._places[last - 1] + 1


def _cased(form: str, written: str) -> str:
    """Return the form with the letters of `written`, which is otherwise alike."""
    return "".join([new if new.isalpha() else old for old, new in zip(form, written, strict=True)])
