"""NLTK's taggers, trained repeatably and saved as JSON."""

import json
import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from qtreebank.errors import InputError

Tagged = Sequence[tuple[str, str]]


class Perceptron:
    """The averaged perceptron.

    >>> Perceptron.train([[("Owls", "NNS"), ("hoot", "VBP")]]).tag(["Owls", "hoot"])
    ['NNS', 'VBP']
    """

    FILE = "perceptron.json"

    def __init__(self, tagger: Any) -> None:
        self._tagger = tagger

    @classmethod
    def train(cls, sentences: Iterable[Tagged], *, seed: int = 0, epochs: int = 5) -> "Perceptron":
        from nltk.tag.perceptron import PerceptronTagger

        tagger, state = PerceptronTagger(load=False), random.getstate()
        random.seed(seed)  # NLTK shuffles with the global generator
        try:
            tagger.train([list(sentence) for sentence in sentences if sentence], nr_iter=epochs)
        finally:
            random.setstate(state)
        return cls(tagger)

    def tag(self, words: Sequence[str]) -> list[str]:
        return [tag for _, tag in self._tagger.tag(list(words))]

    def save(self, folder: Path) -> None:
        weights, tagdict, classes = self._tagger.encode_json_obj()
        weights = {feature: row for feature, row in weights.items() if row}
        _write(folder / self.FILE, {"weights": weights, "words": tagdict, "tags": sorted(classes)})

    @classmethod
    def load(cls, folder: Path) -> "Perceptron":
        from nltk.tag.perceptron import PerceptronTagger

        parts = _read(folder / cls.FILE, weights=dict, words=dict, tags=list)
        return cls(PerceptronTagger.decode_json_obj(parts))


class TnT:
    """Brants's trigram tagger, with capitalisation, and his suffix model for unknown words.

    Training is counting, so it is saved as its sentences and counts them again when loaded.
    """

    FILE = "tnt.json"

    def __init__(self, sentences: Iterable[Tagged]) -> None:
        from nltk.tag import tnt

        self._sentences = [[(word, tag) for word, tag in sentence] for sentence in sentences]
        self._tagger = tnt.TnT(C=True)
        self._tagger.train(self._sentences)

    def tag(self, words: Sequence[str]) -> list[str]:
        return [tag for _, tag in self._tagger.tag(list(words))]

    def save(self, folder: Path) -> None:
        _write(folder / self.FILE, {"sentences": self._sentences})

    @classmethod
    def load(cls, folder: Path) -> "TnT":
        return cls(*_read(folder / cls.FILE, sentences=list))


def _write(path: Path, parts: dict[str, Any]) -> None:
    path.write_text(json.dumps(parts, separators=(",", ":")), "utf-8")


def _read(path: Path, **kinds: type) -> list[Any]:
    try:
        saved = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(error.strerror or str(error), str(path)) from error
    except ValueError:
        saved = None
    if not isinstance(saved, dict) or any(type(saved.get(k)) is not v for k, v in kinds.items()):
        raise InputError("this is not a saved tagger, or it is damaged", str(path))
    return [saved[key] for key in kinds]
