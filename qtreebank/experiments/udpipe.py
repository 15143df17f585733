"""UDPipe 1 (Straka, Hajič and Straková 2016) as a trainer: its tagger, and its parser on top."""

import json
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from qtreebank.errors import InputError, QtreebankError
from qtreebank.experiments.conditions import tokens
from qtreebank.experiments.trainers import Model, Progress, Sentence, Setting, Trainer
from qtreebank.extras import require

FILE = "model.udpipe"

_TAGGER = "tagger.udpipe"  # kept until the parser is trained, for a run that is killed meanwhile
_SCRIPT = Path(__file__).resolve().with_name("udpipe_training.py")


class UDPipeTrainer(Trainer):
    task = "dependencies"
    libraries = ("ufal.udpipe",)
    defaults: ClassVar[Mapping[str, Setting]] = {
        "epochs": 5,
        "hidden": 100,
        "tagger_epochs": 3,
        "parser_options": "",
        "tagger_options": "",
    }

    def check(self) -> None:
        require("udpipe", "ufal.udpipe")
        for name in ("epochs", "hidden", "tagger_epochs"):
            if int(self.settings[name]) < 1:
                raise QtreebankError(f"UDPipe's setting '{name}' must be at least 1")

    def _seconds(self, sentences: Sequence[Sentence]) -> tuple[float, float]:
        """Estimate the training of the tagger and of the parser."""
        thousands, settings = tokens(sentences) / 1000, self.settings
        parser = int(settings["epochs"]) * (0.03 + 0.003 * int(settings["hidden"]))
        return thousands * 0.14 * int(settings["tagger_epochs"]), thousands * parser

    def estimate(self, sentences: Sequence[Sentence]) -> float:
        return 2 + sum(self._seconds(sentences))

    def train(
        self, sentences: Sequence[Sentence], folder: Path, *, seed: int, progress: Progress
    ) -> None:
        """UDPipe takes no seed; only the order of the sentences varies its result."""
        settings, text = self.settings, "".join(map(_conllu, sentences))
        seconds = self._seconds(sentences)
        first = seconds[0] / sum(seconds)
        tagger = (
            "models=1;use_lemma=0;provide_lemma=0;use_feats=0;provide_feats=0;"
            "guesser_suffix_rules=4;guesser_enrich_dictionary=3;"
            f"iterations={settings['tagger_epochs']};{settings['tagger_options']}"
        )
        parser = (
            "embedding_feats=0;embedding_xpostag=20;structured_interval=0;"
            f"iterations={settings['epochs']};"
            f"hidden_layer={settings['hidden']};{settings['parser_options']}"
        )
        if not (folder / _TAGGER).exists():
            step = first / int(settings["tagger_epochs"])
            _train(text, folder / _TAGGER, tagger, "none", lambda epoch: progress(epoch * step))
        step = (1 - first) / int(settings["epochs"])
        tagger = f"from_model=file:{_TAGGER}"
        _train(text, folder / FILE, tagger, parser, lambda n: progress(first + n * step))
        (folder / _TAGGER).unlink()

    def load(self, folder: Path) -> Model:
        return _Parser(folder / FILE)


def _conllu(sentence: Sentence) -> str:
    s = sentence
    rows = zip(s.words, s.upos or (), s.tags, s.heads or (), s.relations or (), strict=True)
    lines = (
        f"{number}\t{word}\t_\t{upos}\t{tag}\t_\t{head}\t{relation if head else 'root'}\t_\t_\n"
        for number, (word, upos, tag, head, relation) in enumerate(rows, 1)
    )
    return "".join(lines) + "\n"


def _train(text: str, target: Path, tagger: str, parser: str, progress: Progress) -> None:
    """Train in a process of its own, as UDPipe can be neither watched nor stopped from Python."""
    order = {"conllu": text, "target": target.name, "tagger": tagger, "parser": parser}
    pipe, last = subprocess.PIPE, ""
    with subprocess.Popen(
        [sys.executable, _SCRIPT], cwd=target.parent, stdin=pipe, stderr=pipe, errors="replace"
    ) as child:
        assert child.stdin and child.stderr
        try:
            child.stdin.write(json.dumps(order))
            child.stdin.close()
            for last in child.stderr:
                if found := re.match(r"Iteration (\d+)", last):
                    progress(int(found[1]))
        except BaseException:
            child.kill()
            raise
    if child.returncode:
        raise QtreebankError(f"UDPipe could not train: {last.strip()}")


class _Parser:
    def __init__(self, path: Path) -> None:
        from ufal import udpipe

        self._model = udpipe.Model.load(str(path))
        if self._model is None:
            raise InputError("this is not a UDPipe model, or it is damaged", str(path))

    def predict(self, sentences: Sequence[Sentence], *, gold_tags: bool = False) -> list[Sentence]:
        return [self._parsed(sentence, gold_tags) for sentence in sentences]

    def _parsed(self, given: Sentence, gold_tags: bool) -> Sentence:
        from ufal import udpipe

        sentence, error = udpipe.Sentence(), udpipe.ProcessingError()
        for at, form in enumerate(given.words):
            word = sentence.addWord(form)
            if gold_tags and given.upos:
                word.upostag, word.xpostag = given.upos[at], given.tags[at]
        if not gold_tags:
            self._model.tag(sentence, "", error)
        if error.occurred() or not self._model.parse(sentence, "", error):
            raise QtreebankError(f"UDPipe could not parse: {error.message}")
        rows = [(w.xpostag, w.head, w.deprel, w.upostag) for w in sentence.words][1:]
        tags, heads, relations, upos = zip(*rows, strict=True)
        return Sentence(given.words, tags, heads=heads, relations=relations, upos=upos)
