"""An item and its analysis as a file has them: strings that are not yet decoded."""

import re
from typing import NamedTuple

from qtreebank.errors import InputError, ItemError
from qtreebank.trees.reader import OnBad

UNDECODABLE = "this text is in another encoding; name it with --encoding"

_SURROGATE = re.compile("[\udc80-\udcff]")


class RawItem(NamedTuple):
    """`file` and `line` are where the analysis stands: in a profile, its `result` table.

    Whatever the item lacks is "".
    """

    file: str
    line: int
    id: int
    text: str = ""
    derivation: str = ""
    mrs: str = ""

    def fault(self, reason: str) -> ItemError:
        return ItemError(reason, self.file, self.line, self.id)


def report(error: InputError, on_bad: OnBad | None) -> None:
    """Raise a fault, or pass it to `on_bad`."""
    if on_bad is None:
        raise error from None
    on_bad(error)


def checked(item: RawItem, on_bad: OnBad | None) -> bool:
    """Tell whether all of an item's bytes could be decoded; if not, report it."""
    texts = item.text, item.derivation, item.mrs
    if any(not text.isascii() and _SURROGATE.search(text) for text in texts):
        report(item.fault(UNDECODABLE), on_bad)
        return False
    return True
