"""Penn Treebank tokens, by NLTK's tokeniser, with their places in the sentence."""

import re
from typing import NamedTuple

from nltk.tokenize.destructive import NLTKWordTokenizer

from qtreebank.parsing.splitting import blanked

_APOSTROPHES = str.maketrans("’ʼ\n", "'' ")
_WHOLE = re.compile(
    r"(?:https?://|www\.)[^\s<>\"”)—]*[\w/]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w"  # addresses
    r"|(?<=[A-Z])&(?=[A-Z])|(?<=\w)–(?=\w)"  # AT&T, 1914–18
)
_PIECE = re.compile(r"[£€¥…]|[^£€¥…]+")
_ABBREVIATION = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]|Inc|Corp|Co|Ltd|Jr|Sr|etc")
_PENN = {"“": "``", "„": "``", "«": "``", "”": "''", "»": "''", "…": "..."}
_PENN |= dict.fromkeys("‒–—―", "--")


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tokenise(sentence: str) -> list[Token]:
    """Split one sentence. Quotation marks, apostrophes and dashes are spelt as Penn does.

    >>> [token.word for token in tokenise("“AT&T won’t pay £5 in the U.S.”")]
    ['``', 'AT&T', 'wo', "n't", 'pay', '£', '5', 'in', 'the', 'U.S.', '.', "''"]
    """
    text = blanked(sentence).translate(_APOSTROPHES)
    masked = _WHOLE.sub(lambda found: "x" * len(found.group()), text)
    tokens: list[Token] = []
    end, quoting = 0, False
    for whole in NLTKWordTokenizer().tokenize(masked):
        for piece in _PIECE.findall(whole):
            while masked[end] == " ":
                end += 1
            start = end
            if masked.startswith(piece, start):
                end += len(piece)
                word = _PENN.get(piece, text[start:end])
            else:  # the tokeniser has respelt a quotation mark
                end, word = end + (1 if masked[start] == '"' else 2), piece
            opens = text[start - 1 : start] in " ([" and text[end : end + 1].isalpha()
            if word == "‘" or (word == "'" and (opens or quoting)):  # else it is a possessive
                quoting = word == "‘" or opens
                word = "``" if quoting else "''"
            if word == "." and tokens and _ABBREVIATION.fullmatch(tokens[-1].word):
                tokens[-1] = Token(tokens[-1].word + ".", tokens[-1].start, end)
            tokens.append(Token(word, start, end))
    return tokens
