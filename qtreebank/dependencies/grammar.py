"""Loads the conversion rules."""

from functools import cache
from pathlib import Path

from qtreebank.data import data_folder
from qtreebank.english import wordlists
from qtreebank.english.lexicon import is_people
from qtreebank.rules.loader import Loader
from qtreebank.rules.model import Language, Rule
from qtreebank.rules.tables import Table
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.tregex.descriptions import Property

HEAD = "head"  # node column: whether this is the head child of its phrase
BEFORE_HEAD = "before-head"  # node column: whether a tag's word precedes the one it depends on
UPOS = "upos"  # node column: the symbol of a tag's universal part of speech

_PARTS_OF_SPEECH = "ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X"
_RELATION = (
    "(acl|advcl|advmod|amod|appos|aux|case|cc|ccomp|clf|compound|conj|cop|csubj|dep|det|discourse"
    "|dislocated|expl|fixed|flat|goeswith|iobj|list|mark|nmod|nsubj|nummod|obj|obl|orphan"
    "|parataxis|reparandum|vocative|xcomp)(:[a-z]+)?"
)
_FEATURE = "[A-Z][A-Za-z]*=[A-Z0-9][A-Za-z0-9]*"


class Grammar:
    """The files of a folder such as `patterns/ud/`. A mistake in one is a `PatternError`."""

    def __init__(self, folder: Path) -> None:
        given = {name: _has_upos(name) for name in _PARTS_OF_SPEECH.split("|")}
        given.update({name: _is_flagged(name) for name in (HEAD, BEFORE_HEAD)})
        given["nationality"] = lambda forest, nodes: forest.vocabulary.test(
            _is_nationality, forest.label.take(nodes + (forest.size.take(nodes) == 2))
        )
        loader = Loader(Language(given, {}, frozenset(), {"words": lambda word: (word,)}))
        for name, words in _lexicon().items():
            loader.properties.add_list(name, words, lambda word: (word,))

        def read(name: str) -> tuple[str, str]:
            return (folder / name).read_text(encoding="utf-8-sig"), str(folder / name)

        def edits(name: str) -> list[Rule]:
            return loader.load(*read(name))

        def table(name: str, values: str, expected: str) -> Table:
            return Table(*read(name), loader.properties, values, expected)

        self.traces = edits("00-words.rules") + edits("10-traces.rules")
        self.shapes = edits("20-gaps.rules") + edits("21-phrases.rules")
        self.heads = table("30-heads.txt", "first|last", "'first' or 'last'")
        self.relations = table("40-relations.txt", _RELATION, "a UD relation")
        self.revisions = table("50-revisions.txt", _RELATION + "|same", "a UD relation or 'same'")
        self.upos = table("60-upos.txt", _PARTS_OF_SPEECH, "a universal part of speech")
        self.features = table(
            "70-features.txt", rf"{_FEATURE}(\|{_FEATURE})*", "features, as in Case=Nom|Person=1"
        )
        self.lemmas = table("80-lemmas.txt", r"\S+", "a lemma")
        self.is_punctuation = loader.properties["punctuation"]


def _lexicon() -> dict[str, set[str]]:
    names = wordlists.word_list("titles")
    first_names = [*wordlists.table("first-names"), *names["given names"]]
    titles = [*names["honorifics"], *names["roles"]]
    return {
        "first-name": set(map(str.lower, first_names)),
        "title": {title.lower() + stop for title in titles for stop in ("", ".")},
        "common-noun": set(wordlists.table("nouns")),
    }


def _is_nationality(word: str) -> bool:
    return is_people(word.title())


def _is_flagged(column: str) -> Property:
    return lambda forest, nodes: forest.extra(column, bool).take(nodes)


def _has_upos(name: str) -> Property:
    def holds(forest: Forest, nodes: Array) -> Array:
        return forest.extra(UPOS).take(nodes) == forest.vocabulary[name]

    return holds


@cache
def english() -> Grammar:
    """Return the built-in rules."""
    return Grammar(data_folder("patterns") / "ud")
