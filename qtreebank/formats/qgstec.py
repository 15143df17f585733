"""XML as in the development data of QGSTEC 2010, task B: each sentence with its questions."""

import html
import re
from collections.abc import Iterator

from qtreebank.formats import base
from qtreebank.formats.batch import Batch
from qtreebank.questions.record import Source
from qtreebank.trees.forest import Request

SUFFIX = ".qgstec.xml"

_TYPES = {"yes-no": "yes/no", "how-many": "how many", "how-much": "how much", "how-adj": "how"}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_END = "  </instance>\n"


class Writer(base.Writer):
    source: Source | None = None
    instances = 0

    def start(self) -> None:
        self.out.write('<?xml version="1.0" encoding="utf-8"?>\n<dataset>\n')

    def write(self, batch: Batch) -> None:
        pieces: list[str] = []
        for question in batch.questions:
            if (source := question.source) != self.source:
                self.instances += 1
                pieces += _END if self.source else "", *_opening(source, self.instances)
                self.source = source
            kind = html.escape(_TYPES.get(question.type, question.type))
            pieces.append(f'    <question type="{kind}">{_text(question.text)}</question>\n')
        self.out.write(_NOT_XML.sub("\ufffd", "".join(pieces)))

    def finish(self) -> None:
        self.out.write((_END if self.source else "") + "</dataset>\n")


def _opening(source: Source, number: int) -> Iterator[str]:
    """Begin an instance: as it was read, if the sentence came from one."""
    request = source.request or Request("", source.file, str(source.index), ())
    yield f'  <instance id="{html.escape(request.instance) or number}">\n'
    yield f"    <id>{_text(request.collection)}</id>\n"
    yield f"    <source>{_text(request.source)}</source>\n"
    yield f"    <text>{_text(source.text)}</text>\n"
    for name in request.types:
        yield f"    <targetQuestionType>{_text(_TYPES.get(name, name))}</targetQuestionType>\n"


def _text(text: str) -> str:
    return html.escape(text, quote=False)
