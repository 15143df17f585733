"""An item and its analysis as a file has them: strings that are not yet decoded."""

from typing import NamedTuple

from qtreebank.errors import ItemError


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
