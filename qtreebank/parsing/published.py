"""Stanza's published English tagger and parser, which are downloaded once."""

import logging
from collections.abc import Sequence

import stanza

from qtreebank.errors import QtreebankError
from qtreebank.parsing import network

_AS_IN_TEXT = {"``": '"', "''": '"'}  # its pipeline is given raw quotation marks


class PublishedParser:
    def __init__(self) -> None:
        notice = "loading Stanza's English models, which are downloaded the first time"
        logging.getLogger("qtreebank").warning(notice)
        try:
            self._pipeline = stanza.Pipeline(
                "en",
                processors="tokenize,pos,constituency",
                tokenize_pretokenized=True,
                download_method="reuse_resources",
                logging_level="ERROR",
            )
        except Exception as error:  # of requests, httpx, torch or Stanza itself
            cause = f"{type(error).__name__}: {error}".splitlines()[0][:200]
            raise QtreebankError(
                f"Stanza's English models could not be downloaded or loaded ({cause}). Try again "
                "online, or name with --parser a model that `experiment parser` has saved"
            ) from error
        # The pipeline's own last step gives up a whole document if one sentence fails.
        self._model = self._pipeline.processors["constituency"]._model

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[str]:
        spelt = [[_AS_IN_TEXT.get(word, word) for word in words] for words in sentences]
        document = self._pipeline(spelt, processors="tokenize,pos")
        tagged = [[(word.text, word.xpos) for word in each.words] for each in document.sentences]
        return network.bracketings(self._model, tagged)
