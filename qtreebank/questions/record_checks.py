"""Checks question records: their trees and MRSs, and that each answer's span is the answer."""

import re
from collections.abc import Iterator, Sequence

from qtreebank.erg.markup import without_markup
from qtreebank.errors import InputError
from qtreebank.questions.record import Answer, Question, Source
from qtreebank.questions.validation import tree_faults
from qtreebank.rules.model import TYPES
from qtreebank.trees import writer
from qtreebank.trees.forest import Forest

_RESPELT = str.maketrans("", "", "\"'`“”‘’.…-–—")
_STAND_IN = re.compile(r"<[a-z]+/>")  # the ERG's word for a formula or a piece of code


def record_faults(questions: Sequence[Question]) -> list[tuple[int, str]]:
    """Return the position of each faulty question with what is wrong."""
    faults: list[tuple[int, str]] = []
    forests, positions = [], []
    for position, question in enumerate(questions):
        faults += [(position, fault) for fault in _field_faults(question)]
        try:
            forests.append(question.tree.alone())
            positions.append(position)
        except InputError as error:
            faults.append((position, f"in its tree, {error.reason}"))
    if forests:
        forest = Forest.join(forests)
        faults += [(positions[tree], why) for tree, why in tree_faults(forest, questions=True)]
        for position, words in zip(positions, writer.tokens(forest), strict=True):
            if not _same_words(words, questions[position].text):
                faults.append((position, "the words of the tree are not the question"))
    return sorted(faults, key=lambda fault: fault[0])


def _same_words(tokens: Sequence[str], text: str) -> bool:
    """Compare without spaces, markup, or the punctuation that running text spells otherwise."""
    words, plain = _bare("".join(tokens)), _bare(without_markup(text))
    if "¦" in text or _STAND_IN.search(words):  # a template or a formula holds more than words
        letters = iter(plain)
        return all(letter in letters for letter in _STAND_IN.sub("", words))
    return words == plain


def _bare(text: str) -> str:
    return "".join(text.split()).translate(_RESPELT)


def _field_faults(question: Question) -> Iterator[str]:
    answer = question.answer
    if question.type not in TYPES:
        yield f"unknown type '{question.type}'"
    if question.type != "yes-no":
        for span in (answer, *answer.spans):
            yield from _span_faults(span, question.source)
    elif answer not in (Answer("yes"), Answer("no")):
        yield "the answer of a yes-no question must be yes or no, with null offsets"
    if question.mrs is not None:
        yield from _mrs_faults(question.mrs)


def _mrs_faults(text: str) -> Iterator[str]:
    from delphin import mrs

    from qtreebank.mrs.decoding import mrs_of

    try:
        decoded = mrs_of(text)
    except InputError as error:
        yield f"in its mrs, {error.reason}"
        return
    if not decoded.rels:
        yield "its MRS has no predications"
        return
    if not mrs.is_connected(decoded):
        yield "its MRS is not connected"
    if not mrs.has_intrinsic_variable_property(decoded):
        yield "its MRS is ill-formed: every predication but a quantifier needs an ARG0 of its own"
    if not mrs.plausibly_scopes(decoded):
        yield "its MRS is ill-formed: its top, holes and labels cannot be resolved into a scope"


def _span_faults(answer: Answer, source: Source) -> Iterator[str]:
    for start, end, whole, unit in (
        (answer.start, answer.end, source.tokens, "token"),
        (answer.char_start, answer.char_end, source.text, "character"),
    ):
        if start is None or end is None or not 0 <= start < end <= len(whole):
            yield f"the answer's {unit} offsets, {start} and {end}, are no span of the source"
            continue
        part = whole[start:end]
        if not (part == answer.text if isinstance(part, str) else _same_words(part, answer.text)):
            shown = part if isinstance(part, str) else " ".join(part)
            yield f"the answer is '{answer.text}', but its {unit} span is '{shown}'"
