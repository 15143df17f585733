"""Decodes the SimpleMRS text that items and question records carry, through PyDelphin."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from delphin.codecs import simplemrs
from delphin.exceptions import PyDelphinException, PyDelphinSyntaxError
from delphin.mrs import MRS

from qtreebank.errors import InputError
from qtreebank.mrs.graph import Graph

_LAYOUT = re.compile(r"[\n\r]\s*|\t")
_SURFACE = re.compile(r'\s*\[\s*(?:<[^<>]*>\s*)?"((?:[^"\\]|\\.)*)"')
_VARIABLE = re.compile(r"[-\w]*[^\s\d]\d+")


@lru_cache(maxsize=1024)  # a reader checks a batch of MRSs just before its user asks for them
def graph_of(item_mrs: str) -> Graph:
    """Return the graph of one SimpleMRS, or raise `InputError` with the reason alone.

    >>> graph_of("[ TOP: h0 RELS: < [ _rain_v_1 LBL: h1 ARG0: e2 ] > ]").nodes[0].lemma
    'rain'
    """
    return Graph.of(mrs_of(item_mrs))


def mrs_of(text: str) -> MRS:
    """Like `graph_of`, but return PyDelphin's object."""
    text = one_line(text)
    with decoding("MRS"):
        found = simplemrs.load(io.StringIO(text))  # `decode` ignores what follows the first
    if len(found) > 1:
        raise InputError(f"one MRS is expected here, not {len(found)}")
    if not found or not text.endswith("]"):
        raise InputError("this MRS is cut short" if text else "there is no MRS")
    for name in found[0].variables:
        if not _VARIABLE.fullmatch(name):
            raise InputError(f"this MRS is malformed: '{name}' is no variable, such as x3 or h1")
    return found[0]


def one_line(text: str) -> str:
    """Undo the layout of a SimpleMRS. PyDelphin would take a tab for part of a name."""
    if "\xa0" in text:  # copied from a web page
        text = re.sub(r'("(?:[^"\\]|\\.)*")|\xa0', lambda found: found[1] or " ", text)
    return _LAYOUT.sub(" ", text).strip()


def surface_of(text: str) -> str:
    """Return the sentence that a SimpleMRS quotes before its top; "" if it has none."""
    found = _SURFACE.match(text)
    return re.sub(r"\\(.)", r"\1", found[1]) if found else ""


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Turn whatever a codec raises into an `InputError`. Most do not check what they are given."""
    try:
        yield
    except PyDelphinSyntaxError as error:
        near = (error.text or "")[error.offset or 0 :][:30].strip()
        reason = f"{error.message} at '{near}'" if near else error.message
        raise InputError(f"this {what} is malformed: {reason}") from None
    except StopIteration:
        raise InputError(f"this {what} is cut short") from None
    except KeyError as error:
        raise InputError(f"this {what} is malformed: it lacks {error}") from None
    except (PyDelphinException, ValueError, OverflowError) as error:
        raise InputError(f"this {what} is malformed: {error}") from None
    except (TypeError, AttributeError, IndexError, NameError, AssertionError, RecursionError):
        raise InputError(f"this {what} is malformed: a part is missing or misplaced") from None
