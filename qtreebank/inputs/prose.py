"""Tells plain text, and the XML of QGSTEC 2010, from treebanks that are sound or broken."""

import re

from qtreebank.inputs import kinds
from qtreebank.inputs.kinds import Kind

TREEBANK_NAME = re.compile(r"\.(mrg|ptb|prd|psd|penn|parse|trees?)(\.gz)?$", re.IGNORECASE)

# These are compiled only if a parser is at hand.
_LABEL = r"[A-Z][-A-Z0-9$=|]*"
NESTED = rf"\(\s*(?:{_LABEL}\s*)?\({_LABEL}\s+(?:\(|[^\s()]+\))"
_TREE_PARTS = (
    rf"{NESTED}|\({_LABEL} [^\s()]+\)\s*(?:\({_LABEL} |\)\))|\(([.,]) \1\)"
    r"|(?:^ *|\t)\([^\s()]*\s*\([^\s()]+\s|\)\)\)"
    rf"|^[ \t]*\({_LABEL} [^()\n]+\)+[ \t]*\n[ \t]*\("
)
_ASIDE = r"\([^()]+\)[ \t]*\n?[^\s()]"  # as in "(Reuters) - "
_ANNOTATED = r"(?:\S+[/_][A-Z$]{2,4} ){3}|(?:^\S+(?:\t| )[A-Z$.,]{1,4}(?: [-BIOA-Z]+)?\n){4}"
_QGSTEC = r"(?s)(?:<[?!][^>]*>\s*|<!--.*?-->\s*)*<dataset[\s/>]"


def text_kind(name: str, head: str) -> Kind | None:
    """Tell by a file's name and start whether it is for a parser."""
    head = head[: kinds.HEAD]
    body = kinds.body_of(head)
    if TREEBANK_NAME.search(name) or kinds.begins_with_tree(head):
        return None
    if re.match(_QGSTEC, body):
        return Kind.QGSTEC
    other = kinds.other_kind(head)
    if (other and not other.startswith(kinds.PLAIN)) or body[0] in "<)":
        return None
    if body[0] == "(" and not re.match(_ASIDE, body):
        return None
    return None if re.search(f"{_TREE_PARTS}|{_ANNOTATED}", body, re.MULTILINE) else Kind.TEXT
