"""Reads the items of an [incr tsdb()] profile, each with its preferred reading."""

from collections.abc import Callable, Iterator

from qtreebank.erg.items import RawItem
from qtreebank.erg.tables import Table, read_schema
from qtreebank.errors import InputError, ItemError
from qtreebank.trees.reader import OnBad

_REJECTED = None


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
    chosen, lacking = _choose(result, parses, preferred, on_bad)
    fetch = _Lines(result, set(chosen.values())).fetch
    seen: set[int] = set()
    for number, line, (id,) in item.numbers("i-id", on_bad):
        place = item.path, number
        try:
            if id in seen:
                raise InputError("an earlier item has the same id")
            seen.add(id)
            if id in lacking:
                raise InputError(f"its preferred result, {lacking[id]}, is not in the result table")
            [text], analysis = item.strings(line, "i-input"), []
            if id in chosen:
                place = result.path, chosen[id]
                analysis = result.strings(fetch(chosen[id]), "derivation mrs")
        except InputError as error:
            if error.file:
                raise
            _report(ItemError(error.reason, *place, id), on_bad)
            continue
        if progress:
            progress(sum(map(len, analysis)))
        yield RawItem(*place, id, text, *map(str.strip, analysis))
    for id in sorted(chosen.keys() - seen):
        reason = "this result's item is not in the item table"
        _report(ItemError(reason, result.path, chosen[id], id), on_bad)


def _report(error: InputError, on_bad: OnBad | None) -> None:
    if on_bad is None:
        raise error from None
    on_bad(error)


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
    result: Table, parses: dict[int, int], preferred: dict[int, int | None], on_bad: OnBad | None
) -> tuple[dict[int, int], dict[int, int]]:
    """Return by item the line of its reading; and the preferred results that are not there.

    Of several parses of an item, an annotated one goes first, and then the latest.
    """
    best: dict[int, tuple[bool, int, int, int]] = {}
    for number, _, (parse, id) in result.numbers("parse-id result-id", on_bad):
        if parse not in parses:
            reason = f"this result's parse, {parse}, is not in the parse table"
            _report(InputError(reason, result.path, number), on_bad)
        elif preferred.get(parse, id) == id:
            rank = parse not in preferred, -parse, id, number
            best[parses[parse]] = min(rank, best.get(parses[parse], rank))
    lacking = {}
    for parse, wanted in preferred.items():
        item = parses.get(parse)
        if item is not None and (item not in best or best[item][0]):
            best.pop(item, None)
            if wanted is not _REJECTED:
                lacking[item] = wanted
    return {item: rank[-1] for item, rank in best.items()}, lacking


class _Lines:
    """Hands out the wanted lines of a table, holding only those that come before their turn."""

    def __init__(self, table: Table, wanted: set[int]) -> None:
        self._lines = ((number, line) for number, line in table.lines() if number in wanted)
        self._path = table.path
        self._early: dict[int, bytes] = {}

    def fetch(self, number: int) -> bytes:
        while number not in self._early:
            at, line = next(self._lines, (0, b""))
            if not at:
                raise InputError("this table changed while it was read", self._path)
            self._early[at] = line
        return self._early.pop(number)
