"""Options that several commands share."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from qtreebank.cli import UsageError
from qtreebank.errors import InputError, QtreebankError
from qtreebank.inputs import kinds
from qtreebank.inputs.files import STDIN, is_saved, read_text
from qtreebank.inputs.needs import need_trees
from qtreebank.inputs.treebanks import stream
from qtreebank.trees.forest import Forest
from qtreebank.trees.heads import HeadRules
from qtreebank.trees.tree import Tree
from qtreebank.tregex.macros import parse_macros

if TYPE_CHECKING:  # a search starts sooner without the formats
    from qtreebank.formats.results import Export
    from qtreebank.parsing.models import Parser


def add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="a file, a folder, a profile or -"
    )


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, default="utf-8", help="of the input (default: utf-8)"
    )
    parser.add_argument(
        "--skip-bad", action="store_true", help="list broken trees and go on without them"
    )


def add_parser_option(parser: argparse.ArgumentParser) -> None:
    text = "a saved parser's folder, for plain text (default: Stanza's English model)"
    parser.add_argument("--parser", metavar="MODEL", help=text)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"'{name}' is not the name of an encoding") from None
    return name


def add_pattern_options(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--macros", metavar="FILE", help="lines of a name, a tab and its meaning")
    parser.add_argument("--heads", metavar="FILE", help="head rules to use instead of Collins's")


def pattern_options(args: argparse.Namespace) -> dict[str, Any]:
    """Return the keywords for `Pattern`, `Edit` or `Script`."""
    return {
        "heads": HeadRules(read_text(args.heads), args.heads) if args.heads else None,
        "macros": parse_macros(read_text(args.macros), args.macros) if args.macros else None,
    }


def add_style_options(parser: argparse.ArgumentParser, *, comments: bool = True) -> None:
    from qtreebank.formats.base import WRAPPER_CHOICES

    add = parser.add_argument_group("bracketed trees (ptb)").add_argument
    add("--indent", action="store_true", help="write each tree over several lines")
    add("--wrapper", choices=WRAPPER_CHOICES, default="keep", help="the outer bracket")
    add("--plain", action="store_true", help="no traces, function tags or indices")
    if comments:
        add("--comments", action="store_true", help="keep the input's comment lines")


def add_export_options(parser: argparse.ArgumentParser, default: str) -> None:
    from qtreebank.formats.base import UNITS
    from qtreebank.formats.registry import FORMATS

    add = parser.add_argument
    add("--to", metavar="FORMATS", help=f"any of {', '.join(FORMATS)} (default: {default})")
    add("--split", metavar="SHARES", type=_shares, help="train, dev and test, such as 80,10,10")
    add("--split-by", choices=UNITS, help="what stays together (default: document)")
    add("--seed", metavar="N", type=int, help="of the split (default: 0)")


def _shares(text: str) -> list[float]:
    try:
        return [float(share) for share in re.split("[,/:]", text.replace("%", ""))]
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected shares like 80,10,10, not '{text}'") from None


def chosen_export(
    args: argparse.Namespace, to: str | Sequence[str], reading: "Reading | None" = None
) -> "Export":
    """Return what the writing options ask for, before any work is done."""
    from qtreebank.formats import registry
    from qtreebank.formats.base import Style
    from qtreebank.formats.results import Export

    given = vars(args).get
    style, split = Style(args.indent, args.wrapper, args.plain, given("comments", False)), None
    try:
        formats = registry.named(to)
        if given("split"):
            from qtreebank.formats.splits import Split

            split = Split(args.split, args.seed or 0, args.split_by or "document")
    except QtreebankError as error:
        raise UsageError(str(error)) from None
    for option in () if split else ("split_by", "seed", "documents"):
        if given(option) is not None:
            raise UsageError(f"--{option.replace('_', '-')} needs --split, as in --split 80,10,10")
    if style != Style() and registry.FORMATS["ptb"] not in formats:
        raise UsageError("--indent, --wrapper, --plain and --comments apply only to ptb")
    if args.output == STDIN and (split or len(formats) > 1):
        raise UsageError("standard output takes one format, unsplit; name a folder with -o")
    if args.output == STDIN and formats[0].binary:
        raise UsageError(f"{formats[0].name} is not text; say where to write it with -o")
    if is_saved(args.output):
        raise UsageError(f"{args.output} would hold text; `qtreebank save` writes arrays")
    return Export(formats, style, split, reading.on_bad if reading else None)


def name_documents(export: "Export", treebanks: Sequence[str], encoding: str) -> None:
    """Have a split deal out all the files of a treebank, whether or not they give anything."""
    if export.split:
        from qtreebank.formats.splits import documents_of

        export.split = replace(export.split, documents=documents_of(treebanks, encoding))


def report_written(export: "Export", paths: Sequence[object]) -> None:
    for (part, _), path in zip(export.files, paths, strict=True):
        print(f"wrote {path}" + f" ({export.counts[part]:,})" * bool(part), file=sys.stderr)


def typed_tree(text: str) -> Forest | None:
    """Return the tree or derivation that an operand spells out; None if it names a file."""
    if not text.lstrip().startswith("(") or os.path.exists(text):
        return None
    if kinds.kind_of(text) is kinds.Kind.UDF:
        from qtreebank.erg.derivations import forests
        from qtreebank.erg.items import RawItem

        return next(forests("", [RawItem("", 0, 1, derivation=text)]))
    return Tree.parse(text).alone()


def positive(text: str) -> int:
    """An argparse type: a whole number from 1 up."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not '{text}'")
    return int(text)


class Reading:
    """Reads a command's input as its options say, and lists what `--skip-bad` passes over."""

    def __init__(self, args: argparse.Namespace, *, texts: bool = False) -> None:
        self.encoding = args.encoding
        self.on_bad = self._skip if args.skip_bad else None
        self.parser: Parser | None = None
        if texts:
            from qtreebank.parsing import models

            self.parser = models.Parser(args.parser)
        self.skipped = 0
        self.say: Callable[[str], object] = lambda message: print(message, file=sys.stderr)

    def _skip(self, error: InputError) -> None:
        self.skipped += 1
        self.say(f"skipped {error}")

    def batches(
        self, paths: Sequence[str], progress: Callable[[int], object] | None = None
    ) -> Iterator[Forest]:
        return stream(
            paths, encoding=self.encoding, on_bad=self.on_bad, progress=progress, parser=self.parser
        )

    def trees(self, paths: Sequence[str]) -> Iterator[Forest]:
        """Like `batches`, for a command that has no use for an MRS without a derivation."""
        return need_trees(self.batches(paths), self.on_bad)
