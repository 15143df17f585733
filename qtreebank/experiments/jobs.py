"""One model: trained unless it is there already, and applied to the test sets."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import Any

from qtreebank import __version__
from qtreebank.errors import QtreebankError
from qtreebank.experiments.conditions import tokens
from qtreebank.experiments.trainers import Progress, Sentence, Trainer
from qtreebank.inputs.files import is_profile

CARD = "experiment.json"  # written last, so it marks a finished model

_row = attrgetter("words", "tags", "tree", "heads", "relations", "upos")
_LEARNT = {
    "tags": attrgetter("words", "tags"),
    "brackets": attrgetter("tree"),
    "dependencies": attrgetter("words", "tags", "heads", "relations", "upos"),
}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@dataclass
class Job:
    """Its folder is named after all that decides the model, so a stale one is never used."""

    name: str  # of the trainer
    condition: str
    trainer: Trainer
    seed: int
    sentences: Sequence[Sentence]
    tests: Mapping[str, Sequence[Sentence]]
    gold_tags: bool
    work: Path

    @cached_property
    def card(self) -> dict[str, Any]:
        return {
            "trainer": self.name,
            "settings": self.trainer.settings,
            "seed": self.seed,
            "versions": {"qtreebank": __version__}
            | {n: version(n) for n in self.trainer.libraries},
            "files": {  # that a setting names, such as word vectors
                key: [os.path.getsize(path), os.path.getmtime(path)]
                for key, path in self.trainer.settings.items()
                if isinstance(path, str) and os.path.isfile(path)
            },
            "sentences": len(self.sentences),
            "tokens": tokens(self.sentences),
            "data": _digest(list(map(_LEARNT[self.trainer.task], self.sentences))),
        }

    @cached_property
    def folder(self) -> Path:
        return self.work / f"{self.name}-{_digest(self.card)}"

    @property
    def model(self) -> Path:
        return self.folder / "model"

    @cached_property
    def _outputs(self) -> dict[str, Path]:
        seen = attrgetter("words", "tags", "upos") if self.gold_tags else attrgetter("words")
        digests = {name: _digest(list(map(seen, test))) for name, test in self.tests.items()}
        return {name: self.folder / f"predicted-{digest}.json" for name, digest in digests.items()}

    @property
    def trained(self) -> bool:
        return (self.model / CARD).exists()

    @property
    def finished(self) -> bool:
        return self.trained and all(self.predicted(test) for test in self.tests)

    def predicted(self, test: str) -> list[Sentence]:
        """Return the model's analyses of a test set; none if they are missing or damaged."""
        with suppress(OSError, ValueError, TypeError):
            rows = json.loads(self._outputs[test].read_bytes())
            fields: Any = ([tuple(x) if isinstance(x, list) else x for x in row] for row in rows)
            return [Sentence(*row) for row in fields]
        return []

    def run(self, progress: Progress) -> None:
        self.model.mkdir(parents=True, exist_ok=True)
        with _locked(self.folder / "lock"):
            if not self.trained:
                self.trainer.train(self.sentences, self.model, seed=self.seed, progress=progress)
                _write(self.model / CARD, json.dumps(self.card, indent=2) + "\n")
            if missing := [test for test in self.tests if not self.predicted(test)]:
                try:
                    model = self.trainer.load(self.model)
                except QtreebankError as error:
                    raise QtreebankError(f"{error}; delete {self.folder} to train anew") from None
                for test in missing:
                    found = model.predict(self.tests[test], gold_tags=self.gold_tags)
                    _write(self._outputs[test], json.dumps(list(map(_row, found))))

    def save(self, target: Path) -> None:
        """Copy the model to a folder that has passed `check_target`."""
        partial = target.with_name(f".{target.name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        shutil.copytree(self.model, partial)
        if target.exists():
            shutil.rmtree(target)
        partial.rename(target)


def check_target(target: Path) -> None:
    """Refuse to save a model over anything but an earlier one."""
    if target.exists() and not (target / CARD).is_file():
        raise QtreebankError(f"{target} exists and is no saved model; save to another folder")
    check_folder(target.parent)


def check_folder(folder: Path) -> None:
    """Make a folder to write into, so that a wrong one fails before the training and not after."""
    if any(is_profile(str(place)) for place in (folder.resolve(), *folder.resolve().parents)):
        raise QtreebankError(f"{folder} is inside a profile, which is only ever read")
    if folder.is_file():
        raise QtreebankError(f"{folder} is a file; name a folder to write into")
    folder.mkdir(parents=True, exist_ok=True)


def _write(path: Path, text: str) -> None:
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text, "utf-8")
    partial.replace(path)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Wait for any other run that is making the same model, where the system has locks."""
    with path.open("w") as file:
        with suppress(ImportError, OSError):
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
