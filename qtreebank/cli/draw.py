"""Draw a tree, a search match or a question as SVG."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from qtreebank.cli import UsageError, common
from qtreebank.drawing.svg import draw
from qtreebank.errors import InputError, PatternError
from qtreebank.formats import hits, jsonl
from qtreebank.formats.safe_files import write_text
from qtreebank.inputs.files import STDIN, find
from qtreebank.inputs.treebanks import files_behind
from qtreebank.trees.forest import Forest
from qtreebank.trees.tree import Tree
from qtreebank.tregex.pattern import Pattern

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("input", metavar="INPUT", help="a bracketed tree, a treebank, question records, or -")
    add("-o", "--output", default=STDIN, metavar="FILE", help="(default: standard output)")
    which = parser.add_mutually_exclusive_group().add_argument
    which("-n", "--tree", metavar="N", type=common.positive, help="tree, item or record N")
    which("--id", help="the question record with this id")
    add("-p", "--pattern", help="draw a match of this Tregex pattern; with --tree, in that tree")
    add("--match", metavar="N", type=common.positive, help="match N (default: 1)")
    add("--penn", action="store_true", help="draw the Penn tree of an ERG derivation")
    common.add_pattern_options(parser)
    common.add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.match and args.pattern is None:
        raise UsageError("--match counts the matches of a --pattern")
    if args.output != STDIN and args.output.lower().endswith((".png", ".pdf", ".jpg", ".jpeg")):
        raise UsageError(f"{args.output} would hold SVG; end its name in .svg")
    typed = common.typed_tree(args.input)
    if not typed and jsonl.holds_records(args.input):
        picture = _question(args)
    elif args.id is not None:
        raise UsageError("--id picks a question record; pick a tree with --tree")
    elif typed:
        picture = _tree(args, [typed], None)
    else:
        picture = _tree(args, common.Reading(args).trees([args.input]), args.input)
    if args.output == STDIN:
        sys.stdout.write(picture)
    else:
        options = filter(None, [args.macros, args.heads])
        write_text(args.output, [picture], [*files_behind([args.input], args.encoding), *options])
    return 0


def _question(args: argparse.Namespace) -> str:
    if args.pattern is not None:
        raise UsageError("--pattern searches trees: give the .ptb file of these questions")
    [path] = find([args.input])
    records = jsonl.numbered(path, common.Reading(args).on_bad)
    if args.id is None:
        line, question = _pick(enumerate(records, 1), args.tree, "record", path)
    elif found := next((record for record in records if record[1].id == args.id), None):
        line, question = found
    else:
        raise InputError(f"no record has the id '{args.id}'", path)
    try:
        return draw(question)
    except InputError as error:
        raise InputError(error.reason, path, line) from None


def _tree(args: argparse.Namespace, forests: Iterable[Forest], path: str | None) -> str:
    if args.penn:
        from qtreebank.erg.penn import to_penn

        forests = (to_penn(forest) for forest in forests)
    if args.pattern is None:
        return draw(_pick(_numbered(forests), args.tree, "tree", path))
    try:
        pattern = Pattern(args.pattern, **common.pattern_options(args))
    except PatternError as error:
        raise UsageError(str(error)) from None
    trees = _pick(_numbered(forests), args.tree, "tree", path) if args.tree else forests
    return draw(_pick(enumerate(pattern.finditer(trees), 1), args.match, "match", path))


def _numbered(forests: Iterable[Forest]) -> Iterator[tuple[int, Tree]]:
    for forest, _, serials in hits.numbered(forests):
        for number, root in zip(serials.tolist(), forest.roots.tolist(), strict=True):
            yield number, Tree(forest, root)


def _pick(numbered: Iterable[tuple[int, T]], wanted: int | None, noun: str, path: str | None) -> T:
    """Return the item with that number, or else the first."""
    last = 0
    for last, item in numbered:
        if wanted in (last, None):
            return item
    detail = f" {wanted:,}; the last is number {last:,}" if last else ""
    raise InputError(f"there is no {noun}{detail}", path)
