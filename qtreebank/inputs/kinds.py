"""Tells the kinds of input apart by content, and says what any other file looks like."""

import re
from enum import Enum, auto

HEAD = 1 << 14  # characters that are enough to tell
TREES = "bracketed trees"
PLAIN = "plain text"

_PREAMBLE = re.compile(r"(?:[\s\ufeff]|(?:#|\*x\*)[^\n]*)*")
_TREE = re.compile(r"\(\s*(?:[()]|[^\s()]+\s*\(|[A-Z][-A-Z0-9$=|]*\s)")
_TREE_IN_LINE = re.compile(r"^\s?\(|\([^\s()]*\s*\(", re.MULTILINE)
_BYTES = {
    "UTF-16 text; read it with --encoding utf-16": "\udcff\udcfe|\udcfe\udcff|(?:[^\0]\0){4}",
    "UTF-16 text; read it with --encoding utf-16-be": "(?:\0[^\0]){4}",
    "gzip data; it is unpacked only from a file whose name ends in .gz": "\x1f\udc8b",
    "a zip archive or an office document": "PK\x03\x04",
    "saved arrays; they are read only from a file whose name ends in .qtb": "\udc89QTB",
}
_TEXTS = {
    "JSON lines of questions without MRSs": r'\{.*"question"\s*:',
    "JSON or JSON lines": r'\{\s*["}]|\[\s*["{\]]',
    "CoNLL-U or another table of words": r"[-.0-9]+(?:\t[^\t\n]*){6}",
}
# These are compiled only for a text that does not begin as Penn trees do.
_PENN = re.compile(r"\(\s*(?:[A-Z][A-Z0-9-]*\s*)?\(\s*[A-Z]")
_DERIVATION = r"\(\s*\d+\s+[^\s()]+\s+[^\s()]+\s+-?\d+\s+-?\d+\s*\(\s*[\d\"]"
_ACE = (
    r"\A(?:(?:NOTE|WARNING|ERROR):.*\s*)*(?:SENT:|SKIP:)"
    r"|\A(?:(?:NOTE|WARNING|ERROR):.*\s*)+\[\s*L?TOP:"
    r"|^[ \t]*SENT: .*\s*\[ |^NOTE: (?:\d+ readings, added|parsed \d+ / )"
)
_READING = r">\s*\]\s*;\s*\("  # after `ace -q`, only the derivation tells its output from MRSs
_RECORD = r'\{.*"question"\s*:'
SIMPLEMRS = r'\[\s*(?:<[-\d:#@ ]*>\s*)?(?:"(?:[^"\\\n]|\\.)*"\s*)?(?i:L?TOP|INDEX|RELS):'
SIMPLEDMRS = r"\bdmrs\s*(?:[^\s{}]+\s*)?\{"


class Kind(Enum):
    BRACKETS = auto()
    PROFILE = auto()
    ACE = auto()
    UDF = auto()
    SIMPLEMRS = auto()
    SIMPLEDMRS = auto()
    JSON = auto()  # of MRSs or DMRSs, as is XML
    XML = auto()
    RECORDS = auto()  # of questions, some of which have an MRS
    TEXT = auto()  # this and the next are told by `prose`, where there is a parser
    QGSTEC = auto()


_SEMANTICS = {
    Kind.JSON: r'(?s)[\s\[]*\{.*?"(?:relations|nodes)"\s*:\s*\[\s*\{.*?"predicate"',
    Kind.XML: r"(?s)(?=<).*?<d?mrs(?:-list)?[\s/>]",
    Kind.SIMPLEMRS: rf"(?:.*\n)*?[ \t]*{SIMPLEMRS}",
    Kind.SIMPLEDMRS: rf"(?:.*\n)*?[ \t]*{SIMPLEDMRS}",
}
BARE = frozenset(_SEMANTICS)  # MRSs or DMRSs, and nothing else


def kind_of(head: str) -> Kind:
    """Tell the kind of a text by its start. Whatever is no ERG input may be bracketed trees."""
    body = body_of(head)
    if not body or _PENN.match(body):
        return Kind.BRACKETS
    if body[0] != "(" and re.search(_ACE, body, re.MULTILINE):
        return Kind.ACE
    if re.match(_RECORD, body):
        return Kind.RECORDS if re.search(r'"mrs"\s*:\s*"', head) else Kind.BRACKETS
    for kind, start in _SEMANTICS.items() if body[0] != "(" else ():
        if re.match(start, body):
            return Kind.ACE if kind is Kind.SIMPLEMRS and re.search(_READING, head) else kind
    found = re.search(rf"^[ \t]*(?:\(\s*[^\s()]+\s*)?{_DERIVATION}", body, re.MULTILINE)
    return Kind.UDF if found else Kind.BRACKETS


def begins_with_tree(head: str) -> bool:
    """Tell whether the first thing after any comments is a tree or ERG input, or nothing."""
    body = body_of(head)
    return not body or bool(_TREE.match(body)) or kind_of(head) is not Kind.BRACKETS


def other_kind(head: str, wanted: str = TREES) -> str:
    """Describe a text by its start; "" if it may be a treebank, sound or not."""
    for kind, start in _BYTES.items():
        if re.match(start, head):
            return kind
    body = body_of(head)
    if not body or body[0] == "(" or kind_of(head) is not Kind.BRACKETS:
        return ""
    for kind, start in _TEXTS.items():
        if re.match(start, body):
            return f"{kind}, not {wanted}"
    if "\0" in body:
        return f"binary data, not {wanted}"
    if _TREE_IN_LINE.search(body):
        return ""
    return f"{'XML' if body[0] == '<' else PLAIN}, not {wanted}"


def body_of(head: str) -> str:
    """Return the start of a text, from the first thing that is no comment."""
    return _PREAMBLE.sub("", head[:HEAD], count=1)
