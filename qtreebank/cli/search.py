"""Find the matches of a Tregex pattern. The one-letter flags mean what they mean in Tregex."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial

from qtreebank.cli import UsageError, common
from qtreebank.errors import InputError, PatternError, suggestion
from qtreebank.formats import nodes as views
from qtreebank.formats import tallies
from qtreebank.formats.hits import Hits, Search
from qtreebank.inputs.files import STDIN, read_text
from qtreebank.trees.forest import Forest
from qtreebank.tregex.pattern import Pattern


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] PATTERN INPUT..."
    parser.add_argument("operands", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--help", action="help", help="show this help and exit")
    common.add_reading_options(parser)
    parser.add_argument("-filter", action="store_true", help="read trees from standard input")

    group = parser.add_argument_group("what to find")
    given = group.add_mutually_exclusive_group().add_argument
    given("-i", "--pattern-file", metavar="FILE", help="take the one PATTERN from a file")
    given("--patterns", metavar="FILE", help="take many patterns from a file, one to a line")
    common.add_pattern_options(group)
    flag = partial(group.add_argument, action="store_true")
    flag("-o", "--unique", help="one match for each node at which matches begin")
    flag("-v", "--invert", help="the trees that have no match")
    group.add_argument("-m", "--limit", type=common.positive, metavar="N", help="stop at N matches")

    group = parser.add_argument_group("what to print (default: indented trees, or --sentences)")
    flag = partial(group.add_argument, action="store_true")
    flag("-s", "--one-line", help="trees on one line")
    flag("-t", "--tagged", help="the leaves, as word/TAG")
    flag("--words", help="the words alone")
    flag("-u", "--labels", help="the label alone")
    flag("-x", "--codes", help="TREE:NODE, the numbers that Tgrep2 prints")
    flag("--sentences", help="the match marked in its sentence (the default on a terminal)")
    flag("--json", help="JSON lines: file, tree number, span and named nodes")
    flag("-w", "--whole", help="the whole tree instead of the matched node")
    names = partial(group.add_argument, action="append", default=[], metavar="NAME")
    names("-h", "--handle", help="this named node instead of the matched node; may repeat")
    flag("-f", "--file-names", help="'# FILE' above each match")
    flag("-n", "--numbers", help="before each match, its tree's number through all files")
    group.add_argument("--color", choices=["auto", "always", "never"], default="auto")

    group = parser.add_argument_group("what to count")
    counted = group.add_mutually_exclusive_group().add_argument
    counted("-C", "--count", action="store_true", help="the number of matches alone")
    group.add_argument("--per-file", action="store_true", help="the number in each file")
    counted("--frequency", action="append", metavar="NAME", help="what a named node matched")


def run(args: argparse.Namespace) -> int:
    patterns, inputs = _patterns(args)
    _check(args, patterns, inputs)
    search = Search(patterns, unique=args.unique, invert=args.invert)
    trees = common.Reading(args).trees(inputs)
    texts = [pattern.text.strip() for pattern in patterns if args.patterns and not args.invert]
    if args.count or args.per_file or args.frequency:
        rows = ((*row, *texts[which : which + 1]) for which, row in _table(args, search, trees))
        sys.stdout.writelines(tallies.lines(rows))
    else:
        sys.stdout.writelines(map(_printer(args, texts), search.hits(trees, args.limit)))
    return 0


def _patterns(args: argparse.Namespace) -> tuple[list[Pattern], list[str]]:
    """Compile the patterns, and return them with the operands that are left: the input."""
    options = common.pattern_options(args)
    inputs = [*args.operands, *[STDIN] * args.filter]
    file = args.patterns or args.pattern_file
    if not file:
        if not args.operands:
            raise UsageError("search needs a PATTERN and an INPUT; see search --help")
        try:
            return [Pattern(inputs[0], **options)], inputs[1:]
        except PatternError as error:
            raise UsageError(str(error)) from None

    text = read_text(file)
    patterns = []
    for above, line in enumerate(text.split("\n") if args.patterns else [text.rstrip()]):
        if line.strip() and not (args.patterns and line.lstrip().startswith(("#", "%"))):
            try:
                patterns.append(Pattern(line, **options))
            except PatternError as error:
                raise error.within("\n" * above + error.text, above, file) from None
    if not patterns:
        raise InputError("this file holds no pattern", file)
    return patterns, inputs


def _check(args: argparse.Namespace, patterns: list[Pattern], inputs: list[str]) -> None:
    if not inputs:
        raise UsageError("search needs an INPUT: a file, a folder, or - for standard input")
    known = {name for pattern in patterns for name in pattern.names}
    for name in [*args.handle, *(args.frequency or ())]:
        if args.invert:
            raise UsageError("-v lists trees without a match, so they have no named nodes")
        if name not in known:
            hint = suggestion(name, known) or f"; name one as in NP={name}"
            raise UsageError(f"the pattern names no node '{name}'{hint}")
    if args.per_file and (args.frequency or args.limit):
        raise UsageError("--per-file goes with neither --frequency nor --limit")
    if args.json and (args.count or args.per_file or args.frequency):
        raise UsageError("--json lists matches; counts are printed as tab-separated lines")


def _table(
    args: argparse.Namespace, search: Search, trees: Iterable[Forest]
) -> Iterable[tuple[int, tuple[object, ...]]]:
    """Return the rows of counts, each with the number of its pattern."""
    if args.frequency:
        lots, view = search.hits(trees, args.limit), _view(args) or views.words
        table = tallies.frequencies(lots, args.frequency, view)
        return ((which, (count, *texts)) for which, count, texts in table)
    if args.per_file:
        files = tallies.by_file(search, trees).items()
        return ((which, (n, file)) for file, counts in files for which, n in enumerate(counts))
    return enumerate((total,) for total in tallies.totals(search, trees, args.limit))


def _view(args: argparse.Namespace) -> views.View | None:
    """Of several flags the first of these wins, as in Tregex."""
    flags = (args.words, args.labels, args.one_line, args.tagged)
    shown = (views.words, views.label, views.one_line, views.tagged)
    return next((view for flag, view in zip(flags, shown, strict=True) if flag), None)


def _printer(args: argparse.Namespace, patterns: list[str]) -> Callable[[Hits], str]:
    from qtreebank.formats.matches import Listing

    listing = Listing(args.handle, args.whole, args.file_names, args.numbers, patterns)
    view, terminal = _view(args), sys.stdout.isatty()
    if args.json:
        return listing.json_lines
    if args.codes:
        return listing.codes
    as_tregex = view or args.whole or args.invert or args.file_names or args.numbers
    if args.sentences or ((terminal or args.color == "always") and not as_tregex):
        wanted = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        colour = wanted if args.color == "auto" else args.color == "always"
        return partial(listing.sentences, colour=colour)
    return partial(listing.trees, view=view or views.indented)
