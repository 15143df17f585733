"""Reads the words, tags and basic dependencies of CoNLL-U files."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from qtreebank.errors import InputError
from qtreebank.experiments.trainers import Sentence
from qtreebank.inputs import files, kinds
from qtreebank.trees.reader import OnBad

BLANK = "_"

_NAME = re.compile(r"\.conll[ux]?(\.gz)?$", re.IGNORECASE)
_FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel")
_COLUMNS = 10


class SentenceError(InputError):
    unit = "sentence"


def find(path: str, encoding: str) -> list[str]:
    """Return the CoNLL-U files that a path stands for. In a folder, bracketed trees come first."""
    if Path(path).is_dir():
        names = sorted(str(p) for p in Path(path).rglob("[!.]*") if _NAME.search(p.name))
        return names if names and not files.in_folder(path, encoding, quiet=True)[0] else []
    if not Path(path).is_file():
        return []
    with files.open_text(path, encoding) as text:
        kind = kinds.other_kind(text.read(kinds.HEAD))
    if _NAME.search(path) and kind.startswith("UTF-16"):
        raise InputError(f"this is {kind}", path)
    return [path] if _NAME.search(path) or kind.startswith("CoNLL-U") else []


def read(
    path: str, *, parsed: bool, encoding: str = "utf-8", on_bad: OnBad | None = None
) -> Iterator[tuple[int, Sentence]]:
    """Yield each sentence with its number, without multiword tokens and empty nodes.

    Sentences must have dependencies if they are to be `parsed`, and otherwise tags.
    """
    with files.open_text(path, encoding) as text:
        lines = enumerate((line.lstrip("\ufeff").strip(" \t\r\n") for line in text), 1)
        runs = groupby(lines, key=lambda numbered: bool(numbered[1]))
        blocks = ([row for row in run if row[1][0] != "#"] for filled, run in runs if filled)
        for number, block in enumerate(filter(None, blocks), 1):
            try:
                yield number, _sentence(block, parsed)
            except InputError as fault:
                error = SentenceError(fault.reason, path, fault.line, number)
                if on_bad is None:
                    raise error from None
                on_bad(error)


def _sentence(block: list[tuple[int, str]], parsed: bool) -> Sentence:
    from conllu.exceptions import ParseException
    from conllu.parser import parse_id_value, parse_int_value

    rows: list[tuple[int, str, str, str, int | None, str]] = []
    for line, text in block:
        if re.search("[\udc80-\udcff]", text):
            raise InputError("this is not UTF-8 text; name its encoding with --encoding", line=line)
        cells = [cell.strip(" ") for cell in text.split("\t")]
        if len(cells) != _COLUMNS:
            reason = f"expected {_COLUMNS} columns with tabs between them, but found {len(cells)}"
            raise InputError(reason, line=line)
        token = dict(zip(_FIELDS, cells, strict=False))
        if empty := [name for name, cell in token.items() if not cell]:
            raise InputError(f"{empty[0].upper()} is empty; write _ for no value", line=line)
        try:
            number = parse_id_value(token["id"])
            head = parse_int_value(token["head"]) if parsed else None
        except ParseException as error:
            raise InputError(f"in ID or HEAD, {error}", line=line) from None
        if isinstance(number, tuple):
            continue
        if number != len(rows) + 1:
            hint = "; a blank line must end each sentence" * (number == 1)
            raise InputError(f"expected word {len(rows) + 1}, not {token['id']}{hint}", line=line)
        if not parsed and token["xpos"] == BLANK:
            raise InputError(f"'{token['form']}' has no Penn tag in the XPOS column", line=line)
        rows.append((line, token["form"], token["xpos"], token["upos"], head, token["deprel"]))
    if not rows:
        raise InputError("this sentence has no words", line=block[0][0])
    lines, words, tags, upos, heads, relations = zip(*rows, strict=True)
    if not parsed:
        return Sentence(words, tags)
    _check_tree(lines, heads, relations)
    return Sentence(words, tags, heads=heads, relations=relations, upos=upos)


def _check_tree(lines: tuple[int, ...], heads: tuple[int, ...], relations: tuple[str, ...]) -> None:
    for line, head, relation in zip(lines, heads, relations, strict=True):
        if head is None or relation == BLANK:
            raise InputError("a parser needs HEAD and DEPREL for each word", line=line)
        if not 0 <= head <= len(heads):
            raise InputError(f"the head is {head}, but there are {len(heads)} words", line=line)
    if heads.count(0) != 1:
        raise InputError(f"expected one word with head 0, not {heads.count(0)}", line=lines[0])
    for line, head in zip(lines, heads, strict=True):
        for _ in heads:
            head = head and heads[head - 1]
        if head:
            raise InputError("this word's heads lead round in a circle", line=line)
