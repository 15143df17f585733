"""The question record: one line of `questions.jsonl`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from qtreebank.errors import InputError
from qtreebank.trees.forest import Request
from qtreebank.trees.tree import Tree

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode

OFFSETS = ("start", "end", "char_start", "char_end")
NUMBER_COLUMNS = {
    **{f"answer_{name}": "Int64" for name in OFFSETS},  # null for a yes-no answer
    "source_index": "int64",
    "source_realized": "bool",
    "score": "float64",
}
_KINDS = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "an object",
}


@dataclass(slots=True)
class Answer:
    """`start` and `end` slice the source's tokens, the `char_` offsets its text.

    A yes-no answer has no offsets. One that other words interrupt has its parts as `spans`.
    """

    text: str
    start: int | None = None
    end: int | None = None
    char_start: int | None = None
    char_end: int | None = None
    spans: tuple["Answer", ...] = ()

    def to_record(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "char_start": self.char_start,
            "char_end": self.char_end,
        }
        if self.spans:
            record["spans"] = [span.to_record() for span in self.spans]
        return record

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Answer":
        start, end, char_start, char_end = (
            None if record[key] is None else _whole(record, key) for key in OFFSETS
        )
        spans = _list(record, "spans", dict) if record.get("spans") else ()
        parts = tuple(map(cls.from_record, spans))
        return cls(_field(record, "text", str), start, end, char_start, char_end, parts)

    def __str__(self) -> str:
        return self.text


@dataclass
class Source:
    """The sentence that a question comes from. `index` counts the trees of its file from 1.

    A record need not have `tags`, one for each token, or `tree`, the sentence's bracketing.
    `realized` says that the text is the realizer's statement, as the MRS came without one.
    A sentence of plain text begins at the character `offset` of its file, on `line`. One of
    QGSTEC has its instance's `line` and `request`.
    """

    file: str
    index: int
    text: str
    tokens: list[str]
    tags: list[str] | None = None
    tree: str | None = None
    realized: bool = False
    line: int | None = None
    offset: int | None = None
    request: Request | None = None

    def to_record(self) -> dict[str, Any]:
        record = {"file": self.file, "index": self.index, "text": self.text, "tokens": self.tokens}
        optional = {"tags": self.tags, "tree": self.tree, "realized": self.realized or None}
        place = {"line": self.line, "offset": self.offset}
        record |= {key: value for key, value in place.items() if value is not None}
        if self.request:
            record["request"] = {**asdict(self.request), "types": list(self.request.types)}
        return record | {key: value for key, value in optional.items() if value is not None}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Source":
        file, text = _field(record, "file", str), _field(record, "text", str)
        source = cls(file, _whole(record, "index"), text, _list(record, "tokens", str))
        if record.get("tree") is not None:
            source.tree = _field(record, "tree", str)
        if record.get("realized") is not None:
            source.realized = _field(record, "realized", bool)
        source.line, source.offset = (
            None if record.get(key) is None else _whole(record, key) for key in ("line", "offset")
        )
        if record.get("request") is not None:
            request = _field(record, "request", dict)
            names = [_field(request, key, str) for key in ("instance", "collection", "source")]
            source.request = Request(
                names[0], names[1], names[2], tuple(_list(request, "types", str))
            )
        if record.get("tags") is not None:
            source.tags = tags = _list(record, "tags", str)
            if len(tags) != len(source.tokens):
                raise InputError(f"the source has {len(source.tokens)} tokens and {len(tags)} tags")
        return source

    @cached_property
    def json(self) -> str:
        """The record as JSON, made once for all the questions of a sentence."""
        return to_json(self.to_record())


@dataclass(slots=True)
class Question:
    """A question with its tree, its answer and where it came from; perhaps its SimpleMRS."""

    id: str
    type: str
    text: str
    brackets: str
    answer: Answer
    source: Source
    engine: str
    rules: tuple[str, ...]
    score: float
    mrs: str | None = None

    @property
    def tree(self) -> Tree:
        return Tree.parse(self.brackets)

    def _before_source(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "type": self.type,
            "question": self.text,
            "tree": self.brackets,
            "answer": self.answer.to_record(),
        }

    def _after_source(self) -> dict[str, Any]:
        record = {"engine": self.engine, "rules": list(self.rules), "score": self.score}
        return record if self.mrs is None else {**record, "mrs": self.mrs}

    def to_record(self) -> dict[str, Any]:
        return {**self._before_source(), "source": self.source.to_record(), **self._after_source()}

    def to_json(self) -> str:
        before, after = to_json(self._before_source()), to_json(self._after_source())
        return f'{before[:-1]}, "source": {self.source.json}, {after[1:]}'

    @classmethod
    def from_record(cls, record: Mapping[str, Any], previous: Source | None = None) -> "Question":
        """Make a question. It shares the `previous` source if that is its own."""
        source = _field(record, "source", dict)
        shared = previous if previous and previous.to_record() == source else None
        return cls(
            _field(record, "id", str),
            _field(record, "type", str),
            _field(record, "question", str),
            _field(record, "tree", str),
            Answer.from_record(_field(record, "answer", dict)),
            shared or Source.from_record(source),
            _field(record, "engine", str),
            tuple(_list(record, "rules", str)),
            _field(record, "score", float),
            None if record.get("mrs") is None else _field(record, "mrs", str),
        )

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from qtreebank.drawing.svg import question_svg

        return question_svg(self)


def _field(record: Mapping[str, Any], key: str, kind: type) -> Any:
    value = record[key]
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    raise _wrong(key, _KINDS[kind], value)


def _whole(record: Mapping[str, Any], key: str) -> int:
    """Return a whole number, which pandas writes as `3.0` in a column that has nulls."""
    value = record[key]
    return int(value) if type(value) is float and value.is_integer() else _field(record, key, int)


def _list(record: Mapping[str, Any], key: str, kind: type) -> list[Any]:
    items = _field(record, key, list)
    for item in items:
        if type(item) is not kind:
            raise _wrong(key, f"a list with {_KINDS[kind]} in each place", item)
    return items


def _wrong(key: str, expected: str, found: object) -> InputError:
    return InputError(f"'{key}' must be {expected}, but has {to_json(found)[:40]}")


def to_columns(questions: Sequence[Question]) -> dict[str, list[Any]]:
    """Return the fields of the records as columns, with names such as `answer_text`."""
    fields = {"id": "id", "type": "type", "question": "text", "tree": "brackets"}
    for name in ("text", *OFFSETS, "spans"):
        fields[f"answer_{name}"] = f"answer.{name}"
    for name in ("file", "index", "text", "tokens", "tags", "tree", "realized"):
        fields[f"source_{name}"] = f"source.{name}"
    fields |= {name: name for name in ("engine", "rules", "score", "mrs")}
    columns = {name: list(map(attrgetter(field), questions)) for name, field in fields.items()}
    columns["answer_spans"] = [list(map(Answer.to_record, s)) for s in columns["answer_spans"]]
    columns["rules"] = list(map(list, columns["rules"]))
    return columns


def frame_of(columns: Mapping[str, list[Any]]) -> Any:
    try:
        import pandas
    except ImportError as error:
        raise ImportError('to_frame needs pandas: pip install ".[pandas]" in a clone') from error
    types = {name: NUMBER_COLUMNS.get(name, object) for name in columns}
    return pandas.DataFrame(
        {name: pandas.Series(columns[name], dtype=types[name]) for name in types}
    )


def to_frame(questions: Iterable[Question]) -> Any:
    """Return a pandas frame with a row for each question, and columns such as `answer_text`."""
    return frame_of(to_columns(list(questions))).infer_objects()
