"""Turn MRSs or DMRSs into English: one line for each, in input order, empty if it fails."""

import argparse
import os
import sys
from collections import Counter

from qtreebank.cli import common
from qtreebank.errors import ItemError
from qtreebank.formats import records
from qtreebank.formats.safe_files import write_text
from qtreebank.inputs.files import STDIN
from qtreebank.inputs.semantics import mrs_items
from qtreebank.inputs.treebanks import files_behind
from qtreebank.mrs.realizing import Realization, realize_items


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_inputs(parser)
    add = parser.add_argument
    add("--to", choices=["text", "ptb"], default="text", help="sentences (default), or trees")
    add("-o", "--output", default=STDIN, metavar="FILE", help="(default: standard output)")
    add("--no-offsets", action="store_true", help="ignore character offsets and the item's text")
    common.add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    reading = common.Reading(args)
    inputs = [name for path in args.inputs for name in _standing_for(path, args.encoding)]
    items = mrs_items(inputs, args.encoding, reading.on_bad)
    results = realize_items(items, offsets=not args.no_offsets, on_bad=reading.on_bad)
    failed: Counter[bool] = Counter()

    def line(result: Realization) -> str:
        failed[result.failure is not None] += 1
        if result.failure is None:
            return f"{result.text if args.to == 'text' else result.tree}\n"
        if not result.skipped:
            reading.say(f"failed {ItemError(result.failure, result.file, None, result.index)}")
        return "\n"

    if args.output == STDIN:
        sys.stdout.writelines(map(line, results))
        sys.stdout.flush()
    else:
        write_text(args.output, map(line, results), files_behind(inputs, args.encoding))
    total = failed.total()
    reading.say(f"realized {failed[False]:,} of {total:,} MRS{'s' * (total != 1)}")
    return 0


def _standing_for(path: str, encoding: str) -> list[str]:
    """A folder of results stands for its question records, and not for the trees beside them."""
    return (os.path.isdir(path) and records.standing_for(path, encoding, needed=False)) or [path]
