"""Parses the text of Tsurgeon operations."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from qtreebank.errors import suggestion
from qtreebank.trees.labels import name_and_type
from qtreebank.tregex import operations as do
from qtreebank.tregex.cursor import Cursor
from qtreebank.tregex.operations import Operation, Position, Source, Template
from qtreebank.tregex.regexes import compile_regex, compile_replacement
from qtreebank.tregex.syntax import MAX_NESTING, NAME, REGEX

Reader = Callable[["EditParser"], Operation]
"""Reads the arguments of one kind of operation."""

_KEYWORD = re.compile(r"[A-Za-z][A-Za-z-]*")
_POSITION = re.compile(r"\$[-+]|>(-?[0-9]{1,4})")
_LABEL = re.compile(r"[^\s\[\]()/]+")
_TREE_LABEL = re.compile(r"((?:\\.|[^\s()])+)")
_BARE_LEAF = re.compile(r"((?:\\.|[^\s()\[\]%])+)")
_TREE_NODE = re.compile(r"((?:\\.|[^\\])*?)(@)?(?:=([^=@\\]+))?(@)?")
_REPLACEMENT = re.compile(r"((?:\\\S|[^\s\\])*)/(?![^\s\]])")
_SPACED = re.compile(r"[^\s\]/]+\s[^\]/]*/")  # a replacement, but for its space
_ESCAPED = re.compile(r"\\(.)")


class EditParser(Cursor):
    """Reads operations that may use `names`; the names of new nodes are added to that list.

    Afterwards it knows the `keywords` it has met, and which named nodes may be `changed` or have
    their place changed, as opposed to being copied or given children.
    """

    def __init__(
        self, text: str, names: list[str], extensions: Mapping[str, Reader] | None = None
    ) -> None:
        super().__init__(text)
        self.names = names
        self._readers = {**READERS, **(extensions or {})}
        self._nesting = 0
        self.strict = extensions is not None  # whether to refuse slips that Tsurgeon lets pass
        self.keywords: set[str] = set()
        self.changed: set[str] = set()

    def whole(self) -> Operation:
        operation = self.operation()
        if not self.at_end() and not self.sees("%"):
            raise self.error("expected the end of the operation; several are written [a] [b]")
        return operation

    def operation(self) -> Operation:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise self.error(f"the operation is nested more than {MAX_NESTING} deep")
        if self.sees("["):
            parts = []
            while self.accept("["):
                start = self.at - 1
                parts.append(self.operation())
                if not self.accept("]"):
                    raise self.error("this '[' is not closed after its operation", start)
            operation: Operation = partial(do.in_turn, operations=parts)
        else:
            keyword = self.choice(self._readers, "operation")
            self.keywords.add(keyword)
            operation = self._readers[keyword](self)
        self._nesting -= 1
        return operation

    def choice(self, choices: Iterable[str], kind: str) -> str:
        """Read one of these keywords."""
        found = self.need(_KEYWORD, f"the name of the {kind}")
        if found.group() not in choices:
            hint = suggestion(found.group(), choices) or "; choose from " + ", ".join(choices)
            raise self.error(f"no {kind} is called '{found.group()}'{hint}", found.start())
        return found.group()

    def name(self, *, changed: bool = True) -> str:
        """Read the name of a node."""
        found = self.need(NAME, "the name of a node, as given by =name in the pattern")
        if changed:
            self.changed.add(found.group())
        return self._known(found.group(), found.start())

    def _known(self, name: str, at: int) -> str:
        if name not in self.names:
            hint = suggestion(name, self.names) or "; name one in the pattern, as in NP=" + name
            raise self.error(f"no node is named '{name}'{hint}", at)
        return name

    def several_names(self) -> list[str]:
        names = [self.name()]
        while self.sees(NAME):
            names.append(self.name())
        return names

    def label(self) -> str:
        return self.need(_LABEL, "a label").group()

    def position(self) -> Position:
        found = self.need(_POSITION, "a position: $+ (before), $- (after), >1 or >-1 (in)")
        name = self.name(changed=not found.group(1))
        return Position(name, found.group()[:2], int(found.group(1) or 0) or 1)

    def source(self) -> Source:
        """Read a tree, or the name of a node to copy. What cannot be a name is a leaf."""
        word = _BARE_LEAF.match(self.text, self.skip_space())
        if self.sees("(") or (word and not NAME.fullmatch(word.group())):
            return self.tree()
        return do.copy_of(self.name(changed=False))

    def tree(self, *, footed: bool = False) -> Template:
        """Read a tree in brackets, or one leaf. A `footed` one of a single node needs no @."""
        start = self.skip_space()
        if not self.sees("(") and not self.sees(_BARE_LEAF):
            raise self.error("expected a tree in brackets")
        template, depth = Template([], [], {}), 0
        while depth or not template.labels:
            if self.accept(")"):
                depth -= 1
                continue
            if self.at_end():
                raise self.error("this '(' is never closed", start)
            opens = self.accept("(")
            found = self.take(_TREE_LABEL if depth or opens else _BARE_LEAF)
            parts = _TREE_NODE.fullmatch(found.group() if found else "")
            if not parts:
                raise self.error("a backslash must be followed by what it escapes")
            label, foot, name, late_foot = parts.groups()
            if (foot or late_foot) and footed:
                if template.foot is not None:
                    raise self.error("a tree has only one foot", self.at - 1)
                template.foot = len(template.labels)
            elif foot or late_foot:
                label += "@"
            if name:
                template.names[name] = len(template.labels)
            template.labels.append(_ESCAPED.sub(r"\1", label))
            template.depths.append(depth)
            depth += opens
            if depth > MAX_NESTING:
                raise self.error(f"the tree is nested more than {MAX_NESTING} deep")
        if footed and len(template.labels) == 1:
            template.foot = 0
        elif footed:
            depths, foot = [*template.depths, 0], template.foot
            if foot is None or depths[foot + 1] > depths[foot]:
                raise self.error("mark one leaf of this tree as its foot with @, as in VP@", start)
        self.names += template.names
        return template

    def relabelling(self) -> tuple[Callable[..., str], list[str]]:
        """Read `LABEL`, `/label/` or `/regex/replacement/`."""
        first = self.take(REGEX)
        second = first and self.take(_REPLACEMENT, adjacent=True)
        if not first or not second:
            label = _ESCAPED.sub(r"\1", first.group(1)) if first else self.label()
            if any(map(str.isspace, label)) or (first and self.take(_SPACED, adjacent=True)):
                raise self.error("a label cannot hold a space", self.at - 1)
            return lambda old: label, []
        uses: list[str] = []

        def use(name: str, at: int) -> int:
            if name[:1] == "%" and name not in self.names:
                raise self.error(f"the pattern has no variable '{name[1:]}'", at)
            uses.append(self._known(name, at))
            return len(uses) - 1

        regex = compile_regex(first.group(1), self.text, first.start(1))
        replaced = compile_replacement(regex, second.group(1), self.text, second.start(), use)

        def make(old: str, *used: str) -> str:
            halves = name_and_type(old)
            if len(halves) == 1 or regex.search(old):
                return replaced(old, *used)
            return "@".join(replaced(half, *used) for half in halves)

        return make, uses


def _relabel(parser: EditParser) -> Operation:
    name = parser.name()
    make, uses = parser.relabelling()
    return partial(do.relabel, name=name, make=make, uses=uses)


def _replace(parser: EditParser) -> Operation:
    name, sources = parser.name(), [parser.source()]
    while parser.sees("(") or (isinstance(sources[0], Template) and parser.sees(_BARE_LEAF)):
        sources.append(parser.tree())
    return partial(do.replace, name=name, sources=sources)


def _create_subtree(parser: EditParser) -> Operation:
    template, first = parser.tree(footed=True), parser.name()
    last = parser.name() if parser.sees(NAME) else first
    return partial(do.create_subtree, template=template, first=first, last=last)


def _conditional(parser: EditParser) -> Operation:
    exists = parser.choice(["exists", "not"], "condition") == "exists"
    if not exists:
        parser.choice(["exists"], "condition")
    asked = NAME.match(parser.text, parser.skip_space())
    if asked and not parser.strict and asked.group() not in parser.names:
        parser.names.append(asked.group())  # a node that never exists
    name = parser.name(changed=False)
    return partial(do.conditional, name=name, operation=parser.operation(), exists=exists)


def _adjoin(keep: str) -> Reader:
    def read(parser: EditParser) -> Operation:
        if not parser.sees("("):
            raise parser.error("expected a tree in brackets, as in (VP (MD may) VP@)")
        return partial(do.adjoin, template=parser.tree(footed=True), name=parser.name(), keep=keep)

    return read


READERS: dict[str, Reader] = {
    "delete": lambda p: partial(do.delete, names=p.several_names(), prune=False),
    "prune": lambda p: partial(do.delete, names=p.several_names(), prune=True),
    "excise": lambda p: partial(do.excise, upper=p.name(), lower=p.name()),
    "relabel": _relabel,
    "insert": lambda p: partial(do.insert, source=p.source(), position=p.position()),
    "move": lambda p: partial(do.move, name=p.name(), position=p.position(), prune=False),
    "moveprune": lambda p: partial(do.move, name=p.name(), position=p.position(), prune=True),
    "replace": _replace,
    "createSubtree": _create_subtree,
    "adjoin": _adjoin("nothing"),
    "adjoinH": _adjoin("root"),
    "adjoinF": _adjoin("foot"),
    "coindex": lambda p: partial(do.coindex, names=p.several_names()),
    "if": _conditional,
}
