"""Counts of matches: in all, in each file, and by what a named node matched."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from qtreebank.formats.hits import Hits, Search, origins_of
from qtreebank.formats.nodes import View, show
from qtreebank.trees.arrays import firsts
from qtreebank.trees.treebank import Trees, batches


def totals(search: Search, trees: Trees, limit: int | None = None) -> list[int]:
    """Count the matches of each pattern without making them, each up to the limit."""
    sums = [0] * (1 if search.invert else len(search.patterns))
    for forest in batches(trees):
        for which, (_, counts) in enumerate(search.counts(forest)):
            sums[which] += int(counts.sum())
        if limit and min(sums) >= limit:
            break
    return [min(total, limit or total) for total in sums]


def by_file(search: Search, trees: Trees) -> dict[str, list[int]]:
    """Count the matches of each pattern in each file that has trees."""
    table: dict[str, list[int]] = {}
    for forest in filter(len, batches(trees)):
        origins = origins_of(forest)
        starts = firsts(origins.file)
        files = [origins.files[file] for file in origins.file.take(starts).tolist()]
        each = search.counts(forest)
        for which, (nodes, counts) in enumerate(each):
            bounds = [*nodes.searchsorted(forest.roots.take(starts)).tolist(), len(nodes)]
            for file, (start, stop) in zip(files, pairwise(bounds), strict=True):
                table.setdefault(file, [0] * len(each))[which] += int(counts[start:stop].sum())
    return table


def frequencies(
    lots: Iterable[Hits], names: Sequence[str], view: View
) -> list[tuple[int, int, tuple[str, ...]]]:
    """Count what the named nodes match together: rows of pattern, count and texts.

    The commonest of each pattern come first.
    """
    seen: Counter[tuple[int, tuple[str, ...]]] = Counter()
    for hits in lots:
        texts = zip(*(show(view, hits.forest, hits.named(name)) for name in names), strict=True)
        seen.update(zip(hits.pattern.tolist(), texts, strict=True))
    rows = ((pattern, count, texts) for (pattern, texts), count in seen.items())
    return sorted(rows, key=lambda row: (row[0], -row[1], row[2]))


def lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Set rows as tab-separated lines."""
    return ("\t".join(map(str, row)) + "\n" for row in rows)
