"""Loads the rules that turn derivations into Penn trees."""

from dataclasses import replace
from functools import cache

from qtreebank.data import data_folder
from qtreebank.english import lexicon, morphology
from qtreebank.english.language import ENGLISH, of_word
from qtreebank.erg import predicates, punctuation, tokens
from qtreebank.rules.loader import Loader
from qtreebank.rules.model import Rule
from qtreebank.rules.tables import Table


def _is_common(word: str) -> bool:
    return not lexicon.keeps_capital(word) and morphology.is_listed(word.lower())


_ERG = replace(
    ENGLISH,
    properties={
        **ENGLISH.properties,
        "spaced": tokens.is_spaced,
        "set-off": punctuation.is_set_off,
        "common": of_word(_is_common),
    },
    operations={**ENGLISH.operations, "join": tokens.join, "divide": tokens.divide},
    definitions={"predicates": predicates.has_predicate},
)


def _file(name: str) -> tuple[str, str]:
    return (data_folder("patterns") / name).read_text(encoding="utf-8-sig"), f"patterns/{name}"


def _rules(loader: Loader, *names: str) -> list[Rule]:
    return [rule for name in names for rule in loader.load(*_file(name))]


class Grammar:
    """The files of `patterns/erg/`, in the order in which they apply."""

    def __init__(self) -> None:
        loader = Loader(_ERG)
        self.tokens = _rules(loader, "erg/00-words.rules", "erg/10-tokens.rules")
        self.tags = Table(*_file("erg/20-tags.txt"), loader.properties, r"\S+", "a tag")
        self.roles = _rules(loader, "erg/30-roles.rules", "erg/31-gaps.rules")
        self.categories = Table(
            *_file("erg/40-categories.txt"), loader.properties, "[-A-Z]+|head", "a label or 'head'"
        )
        shapes = ("50-flatten", "51-nouns", "52-clauses", "53-labels")
        self.shapes = _rules(loader, *(f"erg/{name}.rules" for name in shapes))
        self.is_punctuation = loader.properties["punctuation"]
        self.punctuation = _rules(loader, "erg/54-punctuation.rules")

        # Function tags need the kinds of noun that the English rules find, and so their marks.
        loader = Loader(_ERG)
        _rules(loader, "en/00-words.rules", "en/01-definitions.rules")
        kinds = _rules(loader, "en/11-kinds.rules")
        _rules(loader, "en/12-infer.rules")
        self.functions = kinds + _rules(loader, "erg/60-functions.rules")


@cache
def grammar() -> Grammar:
    return Grammar()
