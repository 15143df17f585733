"""Reads the items of an [incr tsdb()] profile, each with its preferred reading."""

import tempfile
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from qtreebank.erg.items import RawItem, report
from qtreebank.erg.tables import Table, read_schema
from qtreebank.errors import InputError, ItemError
from qtreebank.trees.reader import OnBad

_REJECTED = None


class _Row(NamedTuple):
    """A row of `result`: first what ranks it among those of its item, then where it is held."""

    unannotated: bool
    age: int
    id: int
    line: int
    start: int
    length: int


def read_profile(
    folder: str,
    encoding: str = "utf-8",
    on_bad: OnBad | None = None,
    progress: Callable[[int], object] | None = None,
) -> Iterator[RawItem]:
    """Yield the items in the order of the `item` table.

    A faulty row raises `InputError`, or is passed to `on_bad`. A table that cannot be read
    always raises.
    """
    schema = read_schema(folder)
    item, parse, result, tree, preference = (
        Table(folder, schema, name, encoding)
        for name in ("item", "parse", "result", "tree", "preference")
    )
    if not item.path:
        raise InputError("this profile has no item table", folder)
    parses = {parse_id: id for _, _, (parse_id, id) in parse.numbers("parse-id i-id", on_bad)}
    preferred = _preferred(tree, preference, on_bad)
    # The rows of `result` may come in any order, and unpacking them twice would be slow.
    with tempfile.TemporaryFile(buffering=1 << 18) as held:
        chosen, lacking = _choose(result, parses, preferred, held, on_bad)
        seen: set[int] = set()
        for number, line, (id,) in item.numbers("i-id", on_bad):
            place = item.path, number
            try:
                if id in seen:
                    raise InputError("an earlier item has the same id")
                seen.add(id)
                if id in lacking:
                    raise InputError(f"the result table lacks its preferred result, {lacking[id]}")
                [text], analysis = item.strings(line, "i-input"), []
                if row := chosen.pop(id, None):
                    place = result.path, row.line
                    held.seek(row.start)
                    analysis = result.strings(held.read(row.length), "derivation mrs")
            except InputError as error:
                report(ItemError(error.reason, *place, id), on_bad)
                continue
            if progress:
                progress(sum(map(len, analysis)))
            yield RawItem(*place, id, text, *map(str.strip, analysis))
    for id in sorted(chosen.keys() - seen):
        reason = "this result's item is not in the item table"
        report(ItemError(reason, result.path, chosen[id].line, id), on_bad)


def _preferred(tree: Table, preference: Table, on_bad: OnBad | None) -> dict[int, int | None]:
    """Return for each annotated parse the result that its latest annotation prefers, or None.

    `t-active` counts the readings that the annotator kept: 0 rejects them all, and -1 says that
    no decision was made.
    """
    latest: dict[int, tuple[int, int | None]] = {}
    for _, _, (parse, version, id) in preference.numbers("parse-id t-version result-id", on_bad):
        if parse not in latest or version > latest[parse][0]:
            latest[parse] = version, id
    decisions: dict[int, tuple[int, int]] = {}
    for _, _, (parse, version, active) in tree.numbers("parse-id t-version t-active", on_bad):
        if parse not in decisions or version >= decisions[parse][0]:
            decisions[parse] = version, active
    for parse, (version, active) in decisions.items():
        if active == 0 and (parse not in latest or version >= latest[parse][0]):
            latest[parse] = version, _REJECTED
    return {parse: id for parse, (_, id) in latest.items()}


def _choose(
    result: Table,
    parses: dict[int, int],
    preferred: dict[int, int | None],
    held: IO[bytes],
    on_bad: OnBad | None,
) -> tuple[dict[int, _Row], dict[int, int]]:
    """Return by item its reading, copied to `held`; and the preferred results that are not there.

    Of several parses of an item, an annotated one goes first, and then the latest.
    """
    best: dict[int, _Row] = {}
    for number, line, (parse, id) in result.numbers("parse-id result-id", on_bad):
        if parse not in parses:
            reason = f"this result's parse, {parse}, is not in the parse table"
            report(InputError(reason, result.path, number), on_bad)
        elif preferred.get(parse, id) == id:
            row = _Row(parse not in preferred, -parse, id, number, held.tell(), len(line))
            if row <= best.get(parses[parse], row):
                best[parses[parse]] = row
                held.write(line)
    lacking = {}
    for parse, wanted in preferred.items():
        item = parses.get(parse)
        if item is not None and (item not in best or best[item].unannotated):
            best.pop(item, None)
            if wanted is not _REJECTED:
                lacking[item] = wanted
    return best, lacking
