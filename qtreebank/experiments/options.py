"""The options of an experiment, checked before any data is read."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from qtreebank.errors import QtreebankError, suggestion
from qtreebank.experiments import conllu_files
from qtreebank.experiments.conditions import GOLD, KINDS
from qtreebank.experiments.corpora import Data
from qtreebank.experiments.parts import Part
from qtreebank.experiments.trainers import Setting, Trainer, trainer_class
from qtreebank.inputs.files import StrPath
from qtreebank.inputs.treebanks import Paths
from qtreebank.questions.engines import Engine
from qtreebank.trees.reader import OnBad
from qtreebank.trees.tree import Tree

Corpora = Data | Iterable[Data] | Mapping[str, Data]
Names = str | Sequence[str]

_CURVES = {"tags": (0.1, 0.25, 0.5), "dependencies": (0.25,), "brackets": ()}


class OptionError(QtreebankError):
    """Options that are wrong in themselves, whatever the data."""


@dataclass(kw_only=True)
class Options:
    """The keywords of `experiment`, as docs/experiments.md describes them."""

    kind: str
    train: Corpora
    test: Corpora
    gold: Corpora = ()
    questions: Corpora = ()
    questions_from: Corpora = ()
    engine: Names = ()
    fallback: bool = True
    like: StrPath | None = "factoid"
    patterns: Paths = ()
    add_patterns: Paths = ()
    trainer: Names = ()
    settings: Mapping[str, Setting] = field(default_factory=dict)
    conditions: Names = ()
    curve: Sequence[float] | None = None
    gold_tags: bool = False
    conventions: StrPath | None = None
    seed: int = 0
    runs: int = 1
    jobs: int | None = None
    output: StrPath | None = None
    work: StrPath | None = None
    save_models: StrPath | None = None
    encoding: str = "utf-8"
    on_bad: OnBad | None = None
    quiet: bool = False

    def __post_init__(self) -> None:
        self.corpora = {
            role: _named(getattr(self, role), role)
            for role in ("train", "test", "gold", "questions", "questions_from")
        }
        generating = self.corpora["questions_from"] or not self.corpora["questions"]
        self.engines = _names(self.engine) or ["tree"] * bool(generating)
        self.kinds = _names(self.conditions) or list(KINDS)
        try:
            for name in self.engines:
                Engine(name)
            self._check()
            classes = {name: trainer_class(name) for name in _names(self.trainer)}
        except QtreebankError as error:
            raise OptionError(str(error)) from None
        classes = classes or {name: trainer_class(name) for name in self._default_trainers()}
        self.trainers = self._configured(classes)
        self.task = next(iter(classes.values())).task
        self.shares = _CURVES[self.task] if self.curve is None else self.curve

    def _check(self) -> None:
        if self.kind not in ("tagger", "parser"):
            raise OptionError(f"an experiment is 'tagger' or 'parser', not '{self.kind}'")
        if not (self.corpora["train"] and self.corpora["test"]):
            raise OptionError("an experiment needs a treebank to train on and a test set")
        for kind in set(self.kinds) - set(KINDS):
            raise OptionError(f"'{kind}' is no condition; there are {', '.join(KINDS)}")
        if GOLD in _names(self.conditions) and not self.corpora["gold"]:
            raise OptionError("the condition 'gold' needs gold questions: --gold")
        if not all(0 < share <= 1 for share in self.curve or ()):
            raise OptionError("the points of the curve are shares, above 0 and at most 1")
        if self.runs < 1 or self.seed < 0 or (self.jobs is not None and self.jobs < 1):
            raise OptionError("runs and jobs must be at least 1, and the seed at least 0")
        if self.gold_tags and self.kind == "tagger":
            raise OptionError("--gold-tags is for parsers")
        if not self.fallback and "mrs" not in self.engines:
            raise OptionError("--no-fallback goes with --engine mrs")
        if (self.patterns or self.add_patterns) and not self.engines:
            raise OptionError("with --questions alone nothing is generated; add --engine tree")
        for _, data in (pair for pairs in self.corpora.values() for pair in pairs):
            if is_path(data):
                Part.parse(data)

    def _default_trainers(self) -> list[str]:
        if self.kind == "tagger":
            return ["tnt", "perceptron"]
        given = (data for pairs in self.corpora.values() for _, data in pairs if is_path(data))
        tables = any(conllu_files.find(Part.parse(data).path, self.encoding) for data in given)
        return ["udpipe" if tables else "stanza"]

    def _configured(self, classes: Mapping[str, type[Trainer]]) -> dict[str, Trainer]:
        for name, made in classes.items():
            if (made.task == "tags") != (self.kind == "tagger"):
                raise OptionError(f"{name} is no {self.kind}")
        if len({made.task for made in classes.values()}) > 1:
            raise OptionError(f"{' and '.join(classes)} are scored differently; choose one")
        known = {key: value for made in classes.values() for key, value in made.defaults.items()}
        settings = {}
        for key, value in self.settings.items():
            if key not in known:
                hint = suggestion(key, known) or f"; there are: {', '.join(known) or 'none'}"
                raise OptionError(f"'{key}' is no setting of {' or '.join(classes)}{hint}")
            try:
                settings[key] = type(known[key])(str(value))
            except ValueError:
                raise OptionError(
                    f"'{key}' takes a number like {known[key]}, not '{value}'"
                ) from None
        return {
            name: made({key: value for key, value in settings.items() if key in made.defaults})
            for name, made in classes.items()
        }

    def described(self) -> dict[str, Any]:
        """Return what decides the results, for JSON."""
        corpora = {
            role: [os.fspath(data) if is_path(data) else name for name, data in pairs]
            for role, pairs in self.corpora.items()
        }
        paths = {
            name: [os.fspath(data) for _, data in _named(getattr(self, name) or (), name)]
            for name in ("like", "patterns", "add_patterns", "conventions")
        }
        plain = ("kind", "engines", "fallback", "gold_tags", "seed", "runs")
        trainers = {name: trainer.settings for name, trainer in self.trainers.items()}
        return (
            {name: getattr(self, name) for name in plain} | corpora | paths | {"trainers": trainers}
        )


def is_path(data: object) -> bool:
    return isinstance(data, str | os.PathLike)


def _names(given: Names) -> list[str]:
    names = given.replace(",", " ").split() if isinstance(given, str) else given
    return list(dict.fromkeys(name.lower() for name in names))


def _named(given: Any, role: str) -> list[tuple[str, Any]]:
    """List one corpus or several, each with a name; that of a path comes from the path."""
    if isinstance(given, Mapping):
        return list(given.items())
    items = [given] if is_path(given) or isinstance(given, Tree) else list(given)
    if items and (isinstance(items[0], Tree) or hasattr(items[0], "brackets")):
        items = [items]
    return [("" if is_path(data) else role, data) for data in items]
