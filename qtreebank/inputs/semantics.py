"""Reads the MRSs of any input, leaving the derivations undecoded."""

from collections.abc import Iterator

from qtreebank.erg.derivations import warn_of_unanalysed
from qtreebank.erg.items import RawItem, report
from qtreebank.errors import InputError, ItemError
from qtreebank.inputs import analyses
from qtreebank.inputs.kinds import Kind
from qtreebank.inputs.opening import Opened, opened
from qtreebank.inputs.sources import Source
from qtreebank.inputs.treebanks import Paths, plan, read_parts
from qtreebank.mrs.realizing import items_of
from qtreebank.trees.reader import OnBad

_NO_MRSS = "this holds trees without MRSs; name a profile, ACE's output, or a file of MRSs or DMRSs"


def mrs_items(
    paths: Paths, encoding: str = "utf-8", on_bad: OnBad | None = None
) -> Iterator[RawItem | InputError]:
    """Yield the analysed items and all records; in the place of one that is skipped, its fault."""
    skipped: list[InputError] = []

    def skip(error: InputError) -> None:
        report(error, on_bad)
        if isinstance(error, ItemError):
            skipped.append(error)

    for item in _items(paths, encoding, skip if on_bad else None):
        yield from skipped
        skipped.clear()
        yield item
    yield from skipped


def _items(paths: Paths, encoding: str, on_bad: OnBad | None) -> Iterator[RawItem]:
    for part in plan(paths, encoding):
        if isinstance(part, Source):
            for name in part.files:
                yield from _of_file(opened(name, part.encoding, on_bad, None, "MRSs"), on_bad)
        else:  # where the faults stood that saved arrays lack is not known
            for forest in read_parts([part], None):
                yield from items_of(forest, range(len(forest)))


def _of_file(file: Opened, on_bad: OnBad | None) -> Iterator[RawItem]:
    if file.kind in (Kind.BRACKETS, Kind.UDF):
        if any(block.strip() for block in file.blocks):
            report(InputError(_NO_MRSS, file.name), on_bad)
        return
    met = unanalysed = 0
    for item in analyses.items(file, on_bad):
        met += 1
        if item.mrs or item.derivation or file.kind is Kind.RECORDS:
            yield item
        else:
            unanalysed += 1
    warn_of_unanalysed(file.name, unanalysed, met)
