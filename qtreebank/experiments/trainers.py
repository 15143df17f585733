"""What every tagger and parser of an experiment can do, and the list of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import ClassVar, Literal, Protocol

from qtreebank.errors import QtreebankError, suggestion

Task = Literal["tags", "dependencies", "brackets"]
Setting = int | float | str
Progress = Callable[[float], object]  # told the share of the work that is done, from 0 to 1

TRAINERS = {  # a module is imported only when its trainer is chosen
    "tnt": "tagging.TnTTrainer",
    "perceptron": "tagging.PerceptronTrainer",
    "udpipe": "udpipe.UDPipeTrainer",
    "stanza": "constituency.StanzaTrainer",
}


@dataclass(frozen=True, slots=True)
class Sentence:
    """Unescaped words with their Penn tags, and the analysis that the task needs.

    `tree` is one line with the same words and tags, `(ROOT (S …))`, without empty elements,
    function tags or indices. `heads` count the words from 1, with 0 for the root.
    """

    words: tuple[str, ...]
    tags: tuple[str, ...]
    tree: str | None = None
    heads: tuple[int, ...] | None = None
    relations: tuple[str, ...] | None = None
    upos: tuple[str, ...] | None = None


class Model(Protocol):
    def predict(self, sentences: Sequence[Sentence], *, gold_tags: bool = False) -> list[Sentence]:
        """Analyse each sentence from its words alone, or with `gold_tags` from its tags too."""


class Trainer(ABC):
    """A way to train. It is sent to other processes, so it holds nothing but its settings."""

    task: ClassVar[Task]
    libraries: ClassVar[tuple[str, ...]]  # a model is trained anew if their versions change
    defaults: ClassVar[Mapping[str, Setting]] = {}

    def __init__(self, settings: Mapping[str, Setting] | None = None) -> None:
        self.settings = {**self.defaults, **(settings or {})}

    def check(self) -> None:  # noqa: B027
        """Raise a `QtreebankError` if a library is missing or a setting is wrong."""

    @abstractmethod
    def estimate(self, sentences: Sequence[Sentence]) -> float:
        """Return roughly how many seconds training takes, on one core or on the GPU."""

    @abstractmethod
    def train(
        self, sentences: Sequence[Sentence], folder: Path, *, seed: int, progress: Progress
    ) -> None:
        """Write a model into a folder that exists, in files that run no code when loaded.

        The sentences come shuffled. The folder may hold what a killed run with the same
        sentences, settings and seed left there, and the trainer may go on from that.
        `OMP_NUM_THREADS` is the process's share of the cores.
        """

    @abstractmethod
    def load(self, folder: Path) -> Model: ...


def trainer_class(name: str) -> type[Trainer]:
    """Return the trainer of this name."""
    if name not in TRAINERS:
        hint = suggestion(name, TRAINERS) or f"; there are {', '.join(TRAINERS)}"
        raise QtreebankError(f"there is no trainer '{name}'{hint}")
    module, _, attribute = TRAINERS[name].partition(".")
    return getattr(import_module(f"qtreebank.experiments.{module}"), attribute)
