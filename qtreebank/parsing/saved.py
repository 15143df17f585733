"""A parser that was trained here: a folder with a tagger, word vectors and Stanza's weights."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from stanza.models.constituency.trainer import Trainer

from qtreebank.errors import InputError
from qtreebank.parsing import network
from qtreebank.parsing.models import VECTORS, WEIGHTS
from qtreebank.parsing.taggers import Perceptron, Tagged

# Whatever its settings say, a model is read from its own folder alone.
_NOTHING_ELSE = {
    "bert_model": None,
    "use_peft": False,
    "charlm_forward_file": None,
    "charlm_backward_file": None,
}


class SavedParser:
    def __init__(self, folder: Path, device: str | None = None) -> None:
        self._tagger = Perceptron.load(folder)
        self._model = _network(folder).to(device or network.best_device())

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[str]:
        tagged = [list(zip(words, self._tagger.tag(words), strict=True)) for words in sentences]
        return self.parse_tagged(tagged)

    def parse_tagged(self, sentences: Sequence[Tagged]) -> list[str]:
        return network.bracketings(self._model, sentences)


def _network(folder: Path) -> Any:
    try:
        params = torch.load(folder / WEIGHTS, "cpu", weights_only=True)["params"]
        params["config"] |= _NOTHING_ELSE | {"wordvec_pretrain_file": str(folder / VECTORS)}
        with network.running():
            return Trainer.model_from_params(params, None, {"device": "cpu"})
    except Exception as error:  # torch has no one class for a file that it cannot read
        reason = f"this saved parser is damaged, or of another Stanza ({type(error).__name__})"
        raise InputError(reason, str(folder)) from error
