"""Realizes MRSs in any of their forms, a batch at a time, with one result for each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from delphin.dmrs import DMRS
from delphin.mrs import MRS

from qtreebank.english.spacing import detokenise
from qtreebank.erg.derivations import BARE_BATCH
from qtreebank.erg.items import RawItem, report
from qtreebank.errors import InputError
from qtreebank.mrs.decoding import graph_of, surface_of
from qtreebank.mrs.graph import Graph
from qtreebank.mrs.realizer import realize_graphs
from qtreebank.trees.forest import Forest
from qtreebank.trees.reader import OnBad
from qtreebank.trees.tree import Tree

_NO_MRS = "it has no MRS"


@dataclass(frozen=True, slots=True)
class Realization:
    """The sentence of one MRS. If `failure` gives a reason, the text is "" and the tree None.

    `index` is the item's number in its `file`, or else the place among those given, from 1.
    An MRS that was `skipped` could not be read, and `on_bad` has been told.
    """

    text: str
    tree: Tree | None
    failure: str | None
    file: str
    index: int
    skipped: bool = False

    def __str__(self) -> str:
        return self.text


def realize(
    semantics: Any, *, offsets: bool = True, on_bad: OnBad | None = None
) -> Iterator[Realization]:
    """Yield a result for each MRS, in order.

    Takes what `read` or `stream` gives, a SimpleMRS string, a PyDelphin MRS or DMRS, a question,
    or an iterable of them. Without `offsets`, neither they nor the item's text are looked at.
    An MRS that cannot be decoded raises `InputError`, or goes to `on_bad` and is a failure.
    """
    alone = isinstance(semantics, str | MRS | DMRS | Tree | Forest) or hasattr(semantics, "mrs")
    items = _items([semantics] if alone else semantics, on_bad)
    return realize_items(items, offsets=offsets, on_bad=on_bad)


def _items(each: Iterable[Any], on_bad: OnBad | None) -> Iterator[RawItem | InputError]:
    for place, one in enumerate(each, 1):
        item = RawItem("", 0, place)
        if isinstance(one, Forest):
            yield from items_of(one, range(len(one)))
        elif isinstance(one, Tree):
            yield from items_of(one.forest, [one.position])
        elif isinstance(one, str):
            if one.strip() and "[" not in one:
                raise InputError(f"'{one[:40]}' is no SimpleMRS; read files with qtreebank.read")
            yield item._replace(text=surface_of(one), mrs=one)
        elif isinstance(one, MRS | DMRS):
            from qtreebank.mrs.serialisations import from_object

            try:
                yield item._replace(text=one.surface or "", mrs=from_object(one))
            except InputError as error:
                report(fault := item.fault(error.reason), on_bad)
                yield fault
        elif hasattr(one, "mrs"):
            yield item._replace(mrs=one.mrs or "")
        else:
            raise TypeError(f"expected MRSs, but got {type(one).__name__}; use qtreebank.read")


def items_of(forest: Forest, trees: Iterable[int]) -> Iterator[RawItem]:
    """Yield the items behind trees. A tree that came without an MRS raises `InputError`."""
    origins = forest.origins
    for tree in trees:
        item = origins and origins.items.get(tree)
        if not (origins and item and item.mrs):
            raise InputError(f"{forest.describe(tree)} has no MRS to realize")
        yield RawItem(*origins.of(tree), item.text, mrs=item.mrs)


def realize_items(
    items: Iterable[RawItem | InputError], *, offsets: bool = True, on_bad: OnBad | None = None
) -> Iterator[Realization]:
    """Like `realize`. An error stands for an item that has been skipped, and gives a failure."""
    prepared = (_prepared(item, offsets, on_bad) for item in items)
    while batch := list(islice(prepared, BARE_BATCH)):
        graphs = [graph for _, graph in batch if isinstance(graph, Graph)]
        texts = [item.text for item, graph in batch if isinstance(graph, Graph)]
        outcomes = _outcomes(graphs, texts if offsets else None)
        for item, graph in batch:
            if isinstance(graph, str):
                yield Realization("", None, graph, item.file, item.id, graph != _NO_MRS)
            else:
                yield Realization(*next(outcomes), item.file, item.id)


def _prepared(
    item: RawItem | InputError, offsets: bool, on_bad: OnBad | None
) -> tuple[RawItem, Graph | str]:
    """Return an item with its graph, or with the reason why it has none."""
    if isinstance(item, InputError):
        return RawItem(item.file or "", item.line or 0, item.tree or 0), item.reason
    if not item.mrs:
        return item, _NO_MRS
    item, mrs = item._replace(derivation="", mrs=""), item.mrs  # a batch need not hold them
    try:
        graph = graph_of(mrs)
    except InputError as error:
        report(item.fault(error.reason), on_bad)
        return item, error.reason
    if not offsets:
        graph = replace(graph, nodes=tuple(replace(node, span=None) for node in graph.nodes))
    return item, graph


def _outcomes(
    graphs: list[Graph], texts: list[str] | None
) -> Iterator[tuple[str, Tree | None, str | None]]:
    realized = realize_graphs(graphs, texts)
    forest = realized.forest
    sentences = zip(detokenise(forest).texts, forest.roots.tolist(), strict=True)
    for row in range(len(graphs)):
        if row in realized.failures:
            yield "", None, realized.failures[row]
        else:
            text, root = next(sentences)
            yield text, Tree(forest, root), None
