"""Hands ERG input to its reader. PyDelphin is imported with this module, and no sooner."""

from collections.abc import Callable, Iterable, Iterator

from qtreebank.erg.ace import read_ace
from qtreebank.erg.derivations import forests
from qtreebank.erg.items import RawItem, report
from qtreebank.erg.profiles import read_profile
from qtreebank.erg.udf_files import read_udf
from qtreebank.errors import InputError
from qtreebank.inputs.kinds import Kind
from qtreebank.inputs.opening import Opened
from qtreebank.trees.forest import Forest
from qtreebank.trees.reader import OnBad


def items(
    file: Opened, on_bad: OnBad | None = None, progress: Callable[[int], object] | None = None
) -> Iterator[RawItem]:
    """Yield the items of any ERG input. An MRS that stands alone is known to decode."""
    for item in _raw_items(file, on_bad, progress):
        if item.mrs and not item.derivation:
            from qtreebank.mrs.decoding import graph_of, surface_of

            try:
                graph_of(item.mrs)
            except InputError as error:
                report(item.fault(error.reason), on_bad)
                continue
            item = item._replace(text=item.text or surface_of(item.mrs))
        yield item


def _raw_items(
    file: Opened, on_bad: OnBad | None, progress: Callable[[int], object] | None
) -> Iterator[RawItem]:
    if file.kind in (Kind.ACE, Kind.UDF):
        read = read_ace if file.kind is Kind.ACE else read_udf
        yield from read(file.name, _lines(file.blocks), on_bad)
        return
    if file.kind is not Kind.PROFILE:
        from qtreebank.inputs.mrs_files import read_mrs_file

        yield from read_mrs_file(file.name, file.kind, file.blocks, on_bad)
        return
    try:
        yield from read_profile(file.name, file.encoding, on_bad, progress)
    except InputError as error:  # a whole table is unreadable, unless on_bad itself has raised
        if error.line:
            raise
        report(error, on_bad)


def derivations(
    file: Opened, on_bad: OnBad | None = None, progress: Callable[[int], object] | None = None
) -> Iterator[Forest]:
    return forests(file.name, items(file, on_bad, progress), on_bad)


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    rest = ""
    for block in blocks:
        *lines, rest = (rest + block).split("\n")
        yield from (line.removeprefix("\ufeff") for line in lines)  # files that `cat` has joined
    yield rest
