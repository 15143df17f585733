"""Question records as JSON lines."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from qtreebank.errors import InputError
from qtreebank.formats.batch import Batch
from qtreebank.inputs import kinds
from qtreebank.inputs.files import STDIN, StrPath, open_text
from qtreebank.trees.reader import OnBad

if TYPE_CHECKING:  # converting a treebank starts sooner without the records
    from qtreebank.questions.record import Question, Source

SUFFIX = ".jsonl"


def render(batch: Batch) -> str:
    return "".join([question.to_json() + "\n" for question in batch.questions])


def numbered(path: str, on_bad: OnBad | None = None) -> Iterator[tuple[int, Question]]:
    """Yield each record of a file with its line."""
    source = None
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                question = _parse(line.lstrip("\ufeff"), source)
            except InputError as error:
                if on_bad is None:
                    raise InputError(error.reason, path, number) from None
                on_bad(InputError(error.reason, path, number))
            else:
                source = question.source
                yield number, question


def _parse(line: str, previous: Source | None) -> Question:
    from qtreebank.questions.record import Question

    try:
        line.encode()
        question = Question.from_record(json.loads(line), previous)
        if "\\ud" in line or "\\uD" in line:  # half a surrogate pair is JSON, but no text
            question.to_json().encode()
        return question
    except UnicodeEncodeError:
        raise InputError("this is not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        reason = f"not JSON: {error.msg} at column {error.colno}"
        raise InputError(f"{reason}; each line must be one whole record") from None
    except KeyError as error:
        raise InputError(f"the record has no {error}") from None
    except (TypeError, AttributeError, ValueError, RecursionError):
        raise InputError("this is JSON, but no question record") from None


def read_questions(path: StrPath) -> list[Question]:
    """Read a file of question records."""
    return [question for _, question in numbered(os.fspath(path))]


def holds_records(path: str) -> bool:
    """Tell a file of records from a treebank: by its name, or else by its first character."""
    head = ""
    if path == STDIN:
        head = getattr(sys.stdin.buffer, "peek", bytes)(0).decode("utf-8-sig", "replace")
    elif os.path.isfile(path):
        with open_text(path) as text:
            head = text.read(kinds.HEAD)
    named = path.lower().removesuffix(".gz").endswith(SUFFIX)
    return (named or head.lstrip().startswith("{")) and kinds.kind_of(head) not in kinds.BARE
