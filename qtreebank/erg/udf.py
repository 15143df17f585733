"""Decodes one derivation in UDF or UDX, through PyDelphin.

The feature structures of tokens are nine tenths of the text, so PyDelphin is handed the
derivation without them, and only the features that are needed are looked up.
"""

import re
from typing import NamedTuple

from delphin import derivation

from qtreebank.errors import InputError
from qtreebank.trees.forest import MAX_DEPTH, MAX_NODES

# Stand-ins for an escaped backslash and an escaped quote, so that every `"` left is a delimiter.
_BACKSLASH, _QUOTE = "\x01", "\x02"
_VALUE = rf"\s+(?:#\w+[=:]\s*)?{_QUOTE}"
_FROM = re.compile(rf"\+FROM{_VALUE}(\d{{1,9}}){_QUOTE}")
_TO = re.compile(rf"\+TO{_VALUE}(\d{{1,9}}){_QUOTE}")
_CARG = re.compile(rf"\+CARG{_VALUE}(.*?){_QUOTE}(?=\s|\]|$)")
_CARG_TAG = re.compile(r"\+CARG\s+(#\w+)")
_ESCAPE = re.compile(r"\\(.)")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f]")
_NAME = re.compile(r"[^\s()]+")


class Terminal(NamedTuple):
    form: str
    tokens: list[str]  # feature structures, for `token_span` and `token_carg`


class Nodes(NamedTuple):
    """A derivation in preorder. Where a label is "", the node is the next of the terminals."""

    labels: list[str]
    depths: list[int]
    terminals: list[Terminal]


def decode(text: str) -> Nodes:
    """Return the nodes of a derivation, or raise `InputError` with the reason alone."""
    skeleton, terminals = _taken_apart(text)
    opening, closing = skeleton.count("("), skeleton.count(")")
    if opening != closing:
        raise InputError(f"a '{')' if opening > closing else '('}' is missing in this derivation")
    try:
        top = derivation.from_string(skeleton)
    except (derivation.DerivationSyntaxError, ValueError, IndexError) as error:
        raise _malformed() from error

    labels: list[str] = []
    depths: list[int] = []
    stack = [(top, 0)]
    while stack:
        node, depth = stack.pop()
        daughters = node.daughters
        # PyDelphin takes any text that it does not understand for a root node.
        if not daughters or not node.entity or (depth and node.id is None):
            raise _malformed()
        depths.append(depth)
        depth += 1
        if type(daughters[0]) is derivation.UDFTerminal:
            labels.append(f"{node.entity}@{node.type}" if node.type else node.entity)
            for daughter in daughters:
                if type(daughter) is not derivation.UDFTerminal:
                    raise _malformed()
                labels.append("")
                depths.append(depth)
        else:
            labels.append(node.entity)
            for daughter in reversed(daughters):
                if type(daughter) is derivation.UDFTerminal:
                    raise _malformed()
                stack.append((daughter, depth))
    if len(labels) != opening or labels.count("") != len(terminals):
        raise _malformed()
    if len(labels) > MAX_NODES or max(depths) >= MAX_DEPTH:
        raise InputError("this derivation is too large or too deep")
    return Nodes(labels, depths, terminals)


def _malformed() -> InputError:
    form = '(ID NAME SCORE START END …) and its words ("form" …)'
    return InputError(f"this derivation is malformed: its nodes must be {form}")


def _taken_apart(text: str) -> tuple[str, list[Terminal]]:
    """Return a derivation with its terminals emptied, and the terminals."""
    if _BACKSLASH in text or _QUOTE in text:
        raise InputError("this derivation holds a control character")
    pieces = text.strip().replace("\\\\", _BACKSLASH).replace('\\"', _QUOTE).split('"')
    if len(pieces) % 2 == 0:
        raise InputError("a '\"' is missing in this derivation")
    kept: list[str] = []
    terminals: list[Terminal] = []
    for before, string in zip(pieces[::2], pieces[1::2], strict=False):
        bare = before.strip()
        if bare.endswith("("):
            kept += before, '""'
            terminals.append(Terminal(_unescaped(string), []))
        elif terminals and bare.isdigit():
            terminals[-1].tokens.append(string)
        elif _NAME.fullmatch(string):  # the LKB quotes the names of rules
            kept += before, string
        else:
            raise _malformed()
    skeleton = "".join(kept) + pieces[-1]
    if _CONTROL.search(skeleton + "".join([terminal.form for terminal in terminals])):
        raise InputError("this derivation holds a control character")
    return skeleton, terminals


def _unescaped(string: str) -> str:
    if string.isalnum():
        return string
    plain = _ESCAPE.sub(r"\1", string) if "\\" in string else string
    return plain.replace(_BACKSLASH, "\\").replace(_QUOTE, '"')


def token_span(token: str) -> tuple[int, int]:
    """Return a token's character offsets; 0, 0 if it has none."""
    start, end = _FROM.search(token), _TO.search(token)
    span = (int(start[1]), int(end[1])) if start and end else (0, 0)
    return span if span[0] < span[1] else (0, 0)


def token_carg(token: str) -> str:
    """Return a token's spelling with its capitals; "" if it has none."""
    found = _CARG.search(token)
    if not found and (tag := _CARG_TAG.search(token)):
        found = re.search(rf"{tag[1]}[=:]\s*{_QUOTE}(.*?){_QUOTE}", token)
    return _unescaped(found[1]) if found else ""
