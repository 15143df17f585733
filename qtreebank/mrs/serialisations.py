"""Gives an MRS or a DMRS, in any of PyDelphin's serialisations, as SimpleMRS on one line.

Each function raises `InputError` with the reason alone.
"""

import io
import json
import re
from xml.etree.ElementTree import ParseError

from delphin.codecs import dmrsjson, dmrx, mrsjson, mrx, simpledmrs, simplemrs
from delphin.dmrs import DMRS
from delphin.mrs import MRS

from qtreebank.errors import InputError
from qtreebank.mrs.decoding import decoding, one_line
from qtreebank.mrs.dmrs import to_mrs

# PyDelphin writes SimpleDMRS that it cannot read: it neither quotes a predicate such as
# `_glimmed/VBD_u_unknown`, nor escapes the quotes in a string.
_PREDICATE = re.compile(r"(?<=\[)_\S+_(?:u_unknown|[a-z](?=[_<\s(\]]))")
_STRING = re.compile(r'(?<=\(").*?(?="\)[^"\]]*\];)|(?<=[\[ ]").*?(?="\s+(?:top|index)=\d)')
_RESERVED = "\"'()/:;<=>[]{}\\"
_STAND_INS = "".join(chr(0xF0000 + ord(character)) for character in _RESERVED)
_HIDE, _SHOW = str.maketrans(_RESERVED, _STAND_INS), str.maketrans(_STAND_INS, _RESERVED)


def from_object(semantics: MRS | DMRS) -> str:
    is_dmrs = isinstance(semantics, DMRS)
    with decoding("DMRS" if is_dmrs else "MRS"):
        return one_line(simplemrs.encode(to_mrs(semantics) if is_dmrs else semantics))


def from_json(text: str) -> str:
    fields = json_object(text)
    if "nodes" in fields:
        with decoding("DMRS"):
            return from_object(dmrsjson.from_dict(fields))
    if "relations" not in fields:
        raise InputError("this JSON has neither the 'relations' of an MRS nor a DMRS's 'nodes'")
    with decoding("MRS"):
        return from_object(mrsjson.from_dict({"top": None, **fields}))


def json_object(text: str) -> dict[str, object]:
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        near = " ".join(text[error.pos :][:30].split())
        raise InputError(
            f"not JSON: {error.msg} at " + (f"'{near}'" if near else "its end")
        ) from None
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("this is not a JSON object")
    return fields


def from_xml(text: str) -> str:
    codec, what = (dmrx, "DMRS") if text.startswith("<dmrs") else (mrx, "MRS")
    if not text.startswith(f"<{what.lower()}"):
        raise InputError("this XML is outside any <mrs> or <dmrs>")
    try:
        with decoding(what):
            return from_object(codec.decode(text))
    except ParseError as error:
        raise InputError(f"this {what} is not XML: {str(error).partition(':')[0]}") from None


def from_simpledmrs(text: str) -> str:
    def hidden(found: re.Match[str]) -> str:
        return re.sub(r'\\(["\\])', r"\1", found[0]).translate(_HIDE)

    with decoding("DMRS"):
        found = simpledmrs.load(io.StringIO(_STRING.sub(hidden, _PREDICATE.sub(hidden, text))))
    if len(found) != 1 or not text.rstrip().endswith("}"):
        raise InputError("this DMRS is cut short")
    [dmrs] = found
    dmrs.surface = dmrs.surface and dmrs.surface.translate(_SHOW)
    for node in dmrs.nodes:
        node.predicate = node.predicate.translate(_SHOW)
        node.carg = node.carg and node.carg.translate(_SHOW)
    return from_object(dmrs)
