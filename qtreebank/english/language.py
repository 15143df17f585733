"""English as rule files see it: its properties, operations and kinds of word list."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from qtreebank.english import descriptions, kinds, lexicon, morphology, wording
from qtreebank.rules.model import Language
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.tregex.descriptions import Property


def _plain(word: str) -> tuple[str, ...]:
    return (word.lower().replace("’", "'"),)


@cache
def _as_verb(word: str) -> tuple[str, ...]:
    word = word.lower()
    if not word[:1].isalpha():
        return (word,)
    tags = ["VBG"] if word.endswith("ing") else ["VBZ"] if word.endswith("s") else ["VBD", "VBN"]
    return word, *map(partial(morphology.verb_lemma, word), tags)


@cache
def _as_noun(word: str) -> tuple[str, ...]:
    word = word.lower()
    may_be_plural = word.endswith(("s", "men")) or word in lexicon.irregular_plurals()
    return (word, morphology.singular(word)) if may_be_plural else (word,)


def _is_known(word: str) -> bool:
    return lexicon.noun_kind(word) != "unknown"


def of_word(test: Callable[[str], bool]) -> Property:
    """Make a property of words, and of the tags over them."""

    def holds(forest: Forest, nodes: Array) -> Array:
        words = np.where(forest.size.take(nodes) == 2, nodes + 1, nodes)
        return forest.vocabulary.test(test, forest.label.take(words))

    return holds


ENGLISH = Language(
    properties={
        **kinds.PROPERTIES,
        "mass": of_word(lexicon.is_mass_noun),
        "known": of_word(_is_known),
        "described": descriptions.is_described,
        "initial": wording.is_initial,
        "spells-out": wording.spells_out,
    },
    operations={
        "inflect": wording.inflect,
        "agree": wording.agree,
        "recase": wording.recase,
        "describe": descriptions.describe,
        "add-description": descriptions.insert_description,
        "classify": kinds.classify,
        "kind": kinds.set_kind,
        "class": kinds.set_class,
        "name-class": kinds.spell_class,
    },
    in_place=frozenset({"inflect", "agree", "recase", "classify", "kind", "class", "name-class"}),
    lists={"words": _plain, "verbs": _as_verb, "nouns": _as_noun},
)
