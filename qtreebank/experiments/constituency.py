"""The constituency parser of the experiments: Stanza's, over the tags of NLTK's perceptron."""

import gc
import json
import os
import random
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from qtreebank.errors import InputError, QtreebankError
from qtreebank.experiments.trainers import Progress, Sentence, Setting, Trainer
from qtreebank.extras import require
from qtreebank.parsing.models import VECTORS, check_saved
from qtreebank.parsing.taggers import Perceptron
from qtreebank.trees.tree import Tree

SCORES = "held-out.json"

_TAGS = "tags.json"
_HELD_OUT = 32  # one sentence in so many
_FOLD_EPOCHS = 2
_TAGGED_A_SECOND, _PARSED_A_SECOND = 4_000, 1_500  # words in training, on one core


class StanzaTrainer(Trainer):
    task = "brackets"
    libraries = ("stanza", "torch", "nltk")
    defaults: ClassVar[Mapping[str, Setting]] = {
        "epochs": 6,
        "hidden": 128,
        "layers": 1,
        "batch": 250,  # words
        "rate": 0.006,
        "dropout": 0.1,
        "folds": 2,
        "dimensions": 50,
        "embeddings": "",
        "device": "auto",
    }

    def check(self) -> None:
        require("constituency", "stanza")
        settings = self.settings
        for name in ("epochs", "hidden", "layers", "batch", "rate"):
            if float(settings[name]) <= 0:
                raise QtreebankError(f"{name} must be above 0, not {settings[name]}")
        if not 0 <= float(settings["dropout"]) < 1:
            raise QtreebankError(f"dropout runs from 0 to under 1, not {settings['dropout']}")
        if settings["embeddings"] and not os.path.isfile(str(settings["embeddings"])):
            raise InputError("no such file of word vectors", str(settings["embeddings"]))
        if settings["device"] not in ("auto", "cpu", "cuda"):
            raise QtreebankError(f"device is auto, cpu or cuda, not '{settings['device']}'")
        if settings["device"] == "cuda":
            from qtreebank.parsing.network import best_device

            if best_device() != "cuda":
                raise QtreebankError("torch sees no GPU, so device cannot be cuda")

    def estimate(self, sentences: Sequence[Sentence]) -> float:
        return sum(len(sentence.words) for sentence in sentences) * sum(self._seconds_a_word())

    def _seconds_a_word(self) -> tuple[float, float]:
        size = 0.6 + 0.4 * (int(self.settings["hidden"]) / 128) ** 2
        return 1 / _TAGGED_A_SECOND, int(self.settings["epochs"]) * size / _PARSED_A_SECOND

    def train(
        self, sentences: Sequence[Sentence], folder: Path, *, seed: int, progress: Progress
    ) -> None:
        import torch

        from qtreebank.experiments import constituency_vectors as vectors
        from qtreebank.experiments.constituency_epochs import CHECKPOINT, Learner
        from qtreebank.parsing.network import running

        tagging, parsing = self._seconds_a_word()
        share = tagging / (tagging + parsing)
        retagged = self._retagged([each for each in sentences if each.words], folder, seed)
        progress(share)
        held_out = [each for each in retagged if _is_held_out(each)]
        training = [each for each in retagged if not _is_held_out(each)] or held_out
        state = random.getstate()
        try:
            with running(), torch.random.fork_rng([]):
                torch.manual_seed(seed)
                if given := str(self.settings["embeddings"]):
                    fixed = vectors.read_vectors(given)
                else:
                    words = [each.words for each in training]
                    fixed = vectors.counted_vectors(words, int(self.settings["dimensions"]))
                fixed.save(str(folder / VECTORS))
                learner = Learner(training, folder, self.settings)
                gc.freeze()  # or a third of the time goes on searching the trees for garbage
                scores = learner.run(held_out, seed, lambda x: progress(share + (1 - share) * x))
        finally:
            gc.unfreeze()
            random.setstate(state)
        (folder / SCORES).write_text(json.dumps([round(score, 2) for score in scores]) + "\n")
        for name in (CHECKPOINT, _TAGS):
            (folder / name).unlink()
        progress(1.0)

    def _retagged(self, sentences: Sequence[Sentence], folder: Path, seed: int) -> list[Sentence]:
        """Save the tagger, and tag each fold by the others: the parser must meet wrong tags."""
        try:
            tags = json.loads((folder / _TAGS).read_bytes())
        except (OSError, ValueError):
            tagged = [list(zip(each.words, each.tags, strict=True)) for each in sentences]
            Perceptron.train(tagged, seed=seed).save(folder)
            tags, folds = [each.tags for each in sentences], int(self.settings["folds"])
            fold_of = [_lot(each) // _HELD_OUT % max(folds, 1) for each in sentences]
            for fold in set(fold_of) if len(set(fold_of)) > 1 else ():
                others = (each for each, own in zip(tagged, fold_of, strict=True) if own != fold)
                tagger = Perceptron.train(others, seed=seed, epochs=_FOLD_EPOCHS)
                for at in (at for at, own in enumerate(fold_of) if own == fold):
                    tags[at] = tagger.tag(sentences[at].words)
            (folder / _TAGS).write_text(json.dumps(tags))
        return [replace(each, tags=tuple(own)) for each, own in zip(sentences, tags, strict=True)]

    def load(self, folder: Path) -> "StanzaModel":
        return StanzaModel(folder, str(self.settings["device"]))


class StanzaModel:
    def __init__(self, folder: Path, device: str) -> None:
        from qtreebank.parsing.saved import SavedParser

        check_saved(folder)
        self._parser = SavedParser(folder, None if device == "auto" else device)

    def predict(self, sentences: Sequence[Sentence], *, gold_tags: bool = False) -> list[Sentence]:
        if gold_tags:
            tagged = [list(zip(each.words, each.tags, strict=True)) for each in sentences]
            trees = self._parser.parse_tagged(tagged)
        else:
            trees = self._parser.parse([each.words for each in sentences])
        return [
            Sentence(each.words, tuple(tag for _, tag in Tree.parse(tree).tagged()), tree)
            for each, tree in zip(sentences, trees, strict=True)
        ]


def _lot(sentence: Sentence) -> int:
    """Draw by the words, so that a sentence falls alike in every condition, with its repeats."""
    return zlib.crc32(" ".join(sentence.words).encode())


def _is_held_out(sentence: Sentence) -> bool:
    return _lot(sentence) % _HELD_OUT == 0
