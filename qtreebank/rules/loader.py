"""Loads rule files, and reports each mistake at its place."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from qtreebank.errors import InputError, PatternError, suggestion
from qtreebank.rules.fill import fill
from qtreebank.rules.lines import Line, parse_lines
from qtreebank.rules.marks import MOST_MARKS, Properties
from qtreebank.rules.model import (
    DERIVATION,
    MODES,
    STAGES,
    TYPES,
    Condition,
    Example,
    Language,
    Rule,
)
from qtreebank.trees.tree import Tree
from qtreebank.tregex.edit_syntax import READERS, EditParser
from qtreebank.tregex.query import Query
from qtreebank.tregex.syntax import NAME

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]*")
_DEFINITION = re.compile(rf"({_NAME.pattern})\s*:")
_KEYWORD = re.compile(r"(?:^|\[|exists\s+\S+)\s*(?!if\b)([A-Za-z-]+)")
_FIELDS = (
    *("about", "match", "if", "unless", "do", "repeat"),
    *("answer", "type", "weight", "example", "gives", "never"),
)


class Loader:
    """Reads files in turn. A file may use the marks, lists and definitions of those before it."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.properties = Properties(language.properties)
        self._operations = {"fill": fill, **language.operations, **self.properties.operations()}
        self._in_place = language.in_place | {"mark", "unmark", "relabel"}
        self._defining = ["define", *language.lists, *language.definitions]
        self._earlier: dict[str, Rule] = {}

    def load(self, text: str, file: str) -> list[Rule]:
        rules: dict[str, Rule] = {}
        stage = "ask"
        lines = parse_lines(text, file, frozenset(MODES))
        for line in lines:
            if line.keyword in _FIELDS:
                raise line.error(f"'{line.keyword}' belongs to a rule: indent it under one")
        for line in lines:
            if line.keyword == "stage":
                stage = _one_of(line, STAGES, "stage")
            elif line.keyword == "marks":
                self._marks(line)
            elif line.keyword in self._defining:
                self._definition(line)
            elif line.keyword == "use":
                rules.update({rule.name: replace(rule, stage=stage) for rule in self._used(line)})
            elif line.keyword in MODES:
                if line.value in rules:
                    raise line.error(f"line {rules[line.value].line} has a rule of this name", 0)
                rules[line.value] = self._rule(line, stage)
            else:
                known = [*MODES, "stage", "marks", "use", *self._defining]
                raise _unknown(line, line.keyword, known, "keyword", None)
        self._earlier.update(rules)
        return list(rules.values())

    def _used(self, line: Line) -> Iterator[Rule]:
        for found in re.finditer(r"\S+", line.value):
            if found.group() not in self._earlier:
                raise _unknown(line, found.group(), list(self._earlier), "rule", found.start())
            yield self._earlier[found.group()]

    def _marks(self, line: Line) -> None:
        for found in re.finditer(r"\S+", line.value):
            if not _NAME.fullmatch(found.group()):
                raise line.error("a name has letters, digits and hyphens only", found.start())
            if len(self.properties.bits) == MOST_MARKS:
                raise line.error(f"there can be only {MOST_MARKS} marks", found.start())
            self.properties.add_mark(found.group())

    def _definition(self, line: Line) -> None:
        found = _DEFINITION.match(line.value)
        if not found:
            raise line.error(f"expected a name and a colon, as in '{line.keyword} my-name: …'", 0)
        name, value = found.group(1), line.value[found.end() :]
        if line.keyword == "define":
            with _placed(line, found.end()):
                self.properties.add_definition(name, Query(value, properties=self.properties).holds)
        elif make := self.language.definitions.get(line.keyword):
            with _placed(line, found.end()):
                self.properties.add_definition(name, make(value))
        else:
            words = set(value.lower().replace(",", " ").split())
            self.properties.add_list(name, words, self.language.lists[line.keyword])

    def _rule(self, header: Line, stage: str) -> Rule:
        if not _NAME.fullmatch(header.value):
            raise header.error("a rule needs a name of letters, digits and hyphens", 0)
        for line in header.body:
            if line.keyword in READERS or line.keyword in self._operations:
                if line.keyword != "if":
                    raise line.error(f"an operation follows 'do', as in 'do {line.keyword} …'")
            elif line.keyword not in _FIELDS:
                raise _unknown(line, line.keyword, _FIELDS, "keyword", None)
        matches = [line for line in header.body if line.keyword == "match"]
        if len(matches) != 1:
            raise (matches[1:] or [header])[0].error("a rule has exactly one 'match' line")
        with _placed(matches[0]):
            query = Query(matches[0].value, properties=self.properties)
        rule = Rule(header.value, header.keyword, stage, header.file, header.number, query)
        names = query.names + query.variables  # operations add the names of new nodes
        for line in header.body:
            self._field(rule, line, names)

        if rule.mode in ("reject", "score") and rule.operations:
            raise header.error(f"a {rule.mode} rule changes nothing, so it has no 'do' line")
        if rule.mode in ("sweep", "rewrite", "split") and not rule.operations:
            raise header.error(f"a {rule.mode} rule needs a 'do' line")
        if stage == DERIVATION and rule.mode not in ("sweep", "rewrite"):
            raise header.error("a rule on derivations marks or edits them: use sweep or rewrite")
        if rule.mode == "fork" and stage == "ask" and not (rule.type and rule.answer):
            raise header.error("a rule that asks a question needs a 'type' and an 'answer' line")
        return rule

    def _field(self, rule: Rule, line: Line, names: list[str]) -> None:
        keyword, value = line.keyword, line.value
        if keyword == "about":
            rule.about = " ".join(value.split())
        elif keyword in ("if", "unless"):
            rule.conditions.append(self._condition(rule, line))
        elif keyword == "do":
            with _placed(line):
                rule.operations.append(EditParser(value, names, self._operations).whole())
            rule.keywords.update(_KEYWORD.findall(value))
            rule.at_once = rule.keywords <= self._in_place
        elif keyword == "repeat":
            if rule.mode != "sweep" or value:
                raise line.error("'repeat' stands alone, in a sweep rule")
            rule.repeats = True
        elif keyword == "answer":
            rule.answer = _answer(line, rule.query.names)
        elif keyword == "type":
            rule.type = _one_of(line, TYPES, "type")
        elif keyword == "weight":
            if not re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", value) or math.isinf(float(value)):
                raise line.error("expected a number, such as -0.5", 0)
            rule.weight = float(value)
        elif keyword == "example":
            rule.examples.append(Example(_example_tree(line), line.number))
        elif keyword in ("gives", "never"):
            if not rule.examples:
                raise line.error(f"'{keyword}' follows an 'example' line")
            question, _, answer = " ".join(value.split()).partition(" => ")
            if keyword == "gives":
                rule.examples[-1].gives.append((question, answer or None))
            else:
                rule.examples[-1].never.append(question)

    def _condition(self, rule: Rule, line: Line) -> Condition:
        text = line.value if line.value.startswith("=") else "=" + line.value
        subject = NAME.match(text, 1)
        if not subject:
            raise line.error("a condition begins with the name of a node, as in 'if n{person}'", 0)
        with _placed(line, len(line.value) - len(text)):
            query = Query(text, properties=self.properties, given=rule.query.names)
        shown = f"{line.keyword} {' '.join(line.value.split())}"
        return Condition(shown, query, subject.group(), line.keyword == "if")


@contextmanager
def _placed(line: Line, offset: int = 0) -> Iterator[None]:
    try:
        yield
    except PatternError as error:
        raise error.within(line.source, line.start + offset, line.file) from None


def _unknown(
    line: Line, word: str, known: list[str] | tuple[str, ...], kind: str, offset: int | None
) -> PatternError:
    hint = suggestion(word, known) or "; choose from " + ", ".join(known)
    return line.error(f"no {kind} is called '{word}'{hint}", offset)


def _one_of(line: Line, known: tuple[str, ...], kind: str) -> str:
    if line.value not in known:
        raise _unknown(line, line.value, known, kind, 0)
    return line.value


def _answer(line: Line, names: list[str]) -> tuple[str, ...]:
    words = list(re.finditer(r"\S+", line.value))
    if not 1 <= len(words) <= 2:
        raise line.error("expected yes, no, a node, or the first and last of several", 0)
    for word in words:
        if word.group() not in names and line.value not in ("yes", "no"):
            raise _unknown(line, word.group(), [*names, "yes", "no"], "node", word.start())
    return tuple(word.group() for word in words)


def _example_tree(line: Line) -> Tree:
    try:
        return Tree.parse(line.value)
    except InputError as error:
        raise line.error(error.reason, 0) from None
