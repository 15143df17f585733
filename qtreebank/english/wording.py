"""Rule operations that change a word's form: inflection, agreement and capitals."""

import re
from collections.abc import Callable

import numpy as np

from qtreebank.english import lexicon, morphology
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.tregex.edit_syntax import EditParser
from qtreebank.tregex.operations import Operation
from qtreebank.tregex.surgery import Surgery

_FORMS = ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "NN", "NNS")
_SINGULAR = {"were": "was"}
_PLURAL = {"was": "were", "am": "are"}


def inflected(tag: str, word: str, new_tag: str) -> tuple[str, str]:
    """Return a tagged word in another form. Modals have no other.

    >>> inflected("VBD", "outsold", "VB"), inflected("NNS", "mice", "NN")
    (('VB', 'outsell'), ('NN', 'mouse'))
    """
    if tag in (new_tag, "MD") or new_tag not in _FORMS:
        return tag, word
    if new_tag.startswith("NN"):
        return new_tag, (morphology.plural if new_tag == "NNS" else morphology.singular)(word)
    lemma = morphology.verb_lemma(word, tag if tag in _FORMS[:6] else "VB")
    return new_tag, morphology.inflect_verb(lemma, new_tag)


def agreeing(tag: str, word: str, number: str) -> tuple[str, str]:
    """Return a finite verb as it goes with a third-person subject, singular or plural."""
    word = (_SINGULAR if number == "singular" else _PLURAL).get(word, word)
    if tag not in ("VBZ", "VBP"):
        return tag, word
    return inflected(tag, word, "VBZ" if number == "singular" else "VBP")


def _is_tag(surgery: Surgery, nodes: Array) -> Array:
    """Tell which nodes were made with just one word under them: that word is the next node."""
    is_tag = surgery.forest.size.take(nodes, mode="clip") == 2
    if (new := nodes >= surgery.forest.node_count).any():
        is_tag[new] = surgery.closing(nodes[new]) - surgery.opening(nodes[new]) == 3
    return is_tag


def _respell(
    surgery: Surgery, name: str, change: Callable[[str, str, str], tuple[str, str]], how: Array
) -> None:
    vocabulary, tags = surgery.vocabulary, surgery[name]
    surgery.require(_is_tag(surgery, tags), f"'{name}' is not a tag over one word")
    old = surgery.label[tags], surgery.label[tags + 1], how

    def packed(*texts: str) -> int:
        tag, word = change(*texts)
        return vocabulary[tag] << 32 | vocabulary[word]

    new = vocabulary.combine(packed, *old, dtype=np.int64)
    surgery.label[tags], surgery.label[tags + 1] = np.divmod(new, 1 << 32)


def _constant(surgery: Surgery, text: str) -> Array:
    return np.full(len(surgery.active), surgery.vocabulary[text], np.int32)


def inflect(parser: EditParser) -> Operation:
    """`inflect TAG VBZ`, or `inflect TAG like OTHER`."""
    name, form = parser.name(), parser.choice([*_FORMS, "like"], "form")
    other = parser.name() if form == "like" else None
    return lambda surgery: _respell(
        surgery,
        name,
        inflected,
        surgery.label[surgery[other]] if other else _constant(surgery, form),
    )


def agree(parser: EditParser) -> Operation:
    """`agree TAG singular` or `agree TAG plural`."""
    name, number = parser.name(), parser.choice(["singular", "plural"], "number")
    return lambda surgery: _respell(surgery, name, agreeing, _constant(surgery, number))


def _upper(word: str) -> str:
    return word[:1].upper() + word[1:]


def _inner(word: str) -> str:
    return word if lexicon.keeps_capital(word) else word.lower()


def recase(parser: EditParser) -> Operation:
    """`recase WORD upper`, `lower`, or `inner`: as it is spelt inside a sentence."""
    cases = {"upper": _upper, "lower": str.lower, "inner": _inner}
    name, change = parser.name(), cases[parser.choice(cases, "case")]

    def operation(surgery: Surgery) -> None:
        words = surgery[name]
        words = words + _is_tag(surgery, words)
        surgery.label[words] = surgery.vocabulary.rewrite(change, surgery.label[words])

    return operation


def _ends_sentence(word: str) -> bool:
    return word in ("``", "`", '"', "“", "‘", "'", ":", ".", "?", "!", "--", "...", "•", "*")


def _opens_bracket(word: str) -> bool:
    return word in ("(", "-LRB-")


def is_initial(forest: Forest, nodes: Array) -> Array:
    """Tell whether each node begins the sentence, a quotation, or what follows a colon."""
    if not len(forest.words):
        return np.zeros(len(nodes), bool)
    position = forest.words.searchsorted(nodes)
    before = forest.words.take(position - 1)
    root = forest.root_of(nodes)
    first = (position == 0) | (before < root)
    second = (position == 1) | (forest.words.take(position - 2, mode="clip") < root)
    first |= second & forest.vocabulary.test(_opens_bracket, forest.label.take(before))
    return first | forest.vocabulary.test(_ends_sentence, forest.label.take(before))


def spells_out(forest: Forest, nodes: Array) -> Array:
    """Tell whether the second word after each phrase, as in "… ( AI )", is made of its initials."""
    words, spell = forest.words, forest.vocabulary.spell
    spans = zip(words.searchsorted(nodes), words.searchsorted(forest.end(nodes)), strict=True)

    def fits(start: int, end: int) -> bool:
        long, short = (spell(forest.label[part]) for part in (words[start:end], words[end:][1:2]))
        initials = "".join(part[:1] for word in long for part in word.split("-")).upper()
        letters = "".join(short).removesuffix("s")
        first = initials[1:] if long[0].lower() in ("the", "a", "an") else initials
        return bool(re.fullmatch(".?".join(map(re.escape, letters)), first))

    return np.array([start < end and fits(start, end) for start, end in spans], bool)
