"""The two taggers as trainers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from qtreebank.errors import QtreebankError
from qtreebank.experiments.conditions import tokens
from qtreebank.experiments.trainers import Model, Progress, Sentence, Setting, Trainer
from qtreebank.parsing.taggers import Perceptron, Tagged, TnT


@dataclass
class _Tagging:
    tagger: Perceptron | TnT

    def predict(self, sentences: Sequence[Sentence], *, gold_tags: bool = False) -> list[Sentence]:
        return [Sentence(s.words, tuple(self.tagger.tag(s.words))) for s in sentences]


def _tagged(sentences: Sequence[Sentence]) -> list[Tagged]:
    return [list(zip(s.words, s.tags, strict=True)) for s in sentences]


class TnTTrainer(Trainer):
    task = "tags"
    libraries = ("nltk",)

    def check(self) -> None:
        from nltk.tag import tnt

        probe = tnt.TnT()
        probe.train([[("owls", "NNS"), ("hoot", "VBP")]])
        if probe.tag(["voles"]) == [("voles", "Unk")]:
            reason = "this NLTK's TnT cannot tag unknown words"
            raise QtreebankError(f'{reason}: pip install ".[experiments]" in a clone')

    def estimate(self, sentences: Sequence[Sentence]) -> float:
        return 2 + tokens(sentences) / 40_000

    def train(
        self, sentences: Sequence[Sentence], folder: Path, *, seed: int, progress: Progress
    ) -> None:
        TnT(_tagged(sentences)).save(folder)

    def load(self, folder: Path) -> Model:
        return _Tagging(TnT.load(folder))


class PerceptronTrainer(Trainer):
    task = "tags"
    libraries = ("nltk",)
    defaults: ClassVar[Mapping[str, Setting]] = {"epochs": 5}

    def check(self) -> None:
        if int(self.settings["epochs"]) < 1:
            raise QtreebankError("the perceptron needs at least one epoch")

    def estimate(self, sentences: Sequence[Sentence]) -> float:
        return 2 + tokens(sentences) * int(self.settings["epochs"]) / 40_000

    def train(
        self, sentences: Sequence[Sentence], folder: Path, *, seed: int, progress: Progress
    ) -> None:
        epochs = int(self.settings["epochs"])
        Perceptron.train(_tagged(sentences), seed=seed, epochs=epochs).save(folder)

    def load(self, folder: Path) -> Model:
        return _Tagging(Perceptron.load(folder))
