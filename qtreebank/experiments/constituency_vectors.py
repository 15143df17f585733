"""The fixed word vectors that Stanza's parser needs beside those that it learns."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.common.vocab import VOCAB_PREFIX
from stanza.utils.pretrain.convert_pretrain import convert_pretrain

from qtreebank.errors import InputError

_CONTEXTS = 500
_MOST_WORDS = 100_000


def read_vectors(path: str) -> Any:
    """Read Stanza's `.pt`, or the first words of a text file in word2vec's or GloVe's form."""
    try:
        vectors = Pretrain(path) if path.endswith(".pt") else convert_pretrain(path, _MOST_WORDS)
        if len(vectors) > len(VOCAB_PREFIX) and vectors.emb.shape[1]:
            return vectors
    except Exception as error:  # Stanza has no one class for a file that it cannot read
        raise InputError(f"these are not word vectors ({type(error).__name__})", path) from error
    raise InputError("this file holds no word vectors", path)


def counted_vectors(sentences: Sequence[Sequence[str]], dimensions: int) -> Any:
    """Factorise the positive mutual information of words and their neighbours on either side."""
    lowered = [[word.lower() for word in words] for words in sentences]
    counts = Counter(word for words in lowered for word in words).most_common(_MOST_WORDS)
    known = [word for word, count in counts if count > 1]
    number = {word: at for at, word in enumerate(known)}
    other = len(known)
    text = torch.tensor([number.get(w, other) for words in lowered for w in ("", *words, "")])
    context, one = text.clamp(max=_CONTEXTS - 1), torch.ones(1)
    pairs = torch.zeros(other + 1, 2 * _CONTEXTS)
    pairs.index_put_((text[1:], context[:-1]), one, accumulate=True)
    pairs.index_put_((text[:-1], context[1:] + _CONTEXTS), one, accumulate=True)
    expected = pairs.sum(1, keepdim=True) * pairs.sum(0) / pairs.sum()
    information = (pairs / expected).log().nan_to_num(0).clamp(min=0)
    spread = (information.T @ information).double()  # single precision fails on a small treebank
    axes = torch.linalg.eigh(spread).eigenvectors[:, -max(dimensions, 1) :].float()
    vectors = torch.nn.functional.normalize(information[:other] @ axes) * bool(dimensions) * 2
    rows = torch.cat([torch.zeros(len(VOCAB_PREFIX), vectors.shape[1]), vectors])
    return Pretrain(vocab=PretrainedWordVocab(known), emb=rows)
