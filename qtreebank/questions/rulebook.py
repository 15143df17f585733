"""The English rules that the generator runs."""

import os
from collections.abc import Sequence
from functools import cache

from qtreebank.data import data_folder
from qtreebank.english.language import ENGLISH
from qtreebank.inputs.files import read_text
from qtreebank.inputs.treebanks import Paths
from qtreebank.rules.model import STAGES, Rule
from qtreebank.rules.ruleset import File, load_rules, rule_files


def english_rules(patterns: Paths = (), add_patterns: Paths = ()) -> list[Rule]:
    """Load the built-in rules, with `patterns` in place of those that ask, and `add_patterns`."""
    return list(_loaded(_read(patterns), _read(add_patterns)))


def for_requests(rules: Sequence[Rule]) -> list[Rule]:
    """Add the looser rules that serve only where types of question are requested.

    Rules that ask are not added if the user's have replaced the built-in ones.
    """
    names = {rule.name for rule in rules}
    asks = any(rule.built_in and rule.stage == "ask" for rule in rules)
    more = [r for r in requested_rules() if r.name not in names and (asks or r.stage != "ask")]
    mending = [rule for rule in more if rule.stage == "prepare"]
    ordered = [*mending, *rules, *(rule for rule in more if rule not in mending)]
    return sorted(ordered, key=lambda rule: STAGES.index(rule.stage))


@cache
def requested_rules() -> list[Rule]:
    looser = _built_in("en/requested")
    rules = load_rules(ENGLISH, [*_built_in("en"), *looser], (), ())
    return [rule for rule in rules if rule.file in dict(looser)]


def _built_in(folder: str) -> list[File]:
    files = rule_files([data_folder("patterns") / folder])
    return [(f"patterns/{folder}/{file.name}", read_text(file)) for file in files]


def _read(paths: Paths) -> tuple[File, ...]:
    files = rule_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    return tuple((str(file), read_text(file)) for file in files)


@cache
def _loaded(replacing: tuple[File, ...], adding: tuple[File, ...]) -> list[Rule]:
    return load_rules(ENGLISH, _built_in("en"), replacing, adding)
