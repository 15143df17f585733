"""Check treebanks, and question records (.jsonl). Each fault is printed with its place."""

import argparse
import os
import sys
from contextlib import suppress
from itertools import islice

from qtreebank.cli.common import add_reading_options
from qtreebank.erg.penn import to_penn
from qtreebank.errors import InputError
from qtreebank.formats import jsonl
from qtreebank.formats.records import in_folder
from qtreebank.inputs import files
from qtreebank.inputs.needs import need_trees
from qtreebank.inputs.treebanks import stream
from qtreebank.questions.record_checks import record_faults
from qtreebank.questions.validation import validate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", metavar="INPUT", nargs="+", help="a file, a folder, a profile or -"
    )
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    faults = trees = records = 0

    def report(fault: InputError) -> None:
        nonlocal faults
        faults += 1
        print(fault)

    record_files, treebanks = _sorted_out(args.inputs, args.encoding)
    forests = stream(treebanks, encoding=args.encoding, on_bad=report) if treebanks else ()
    for forest in need_trees(forests, report if args.skip_bad else None):
        trees += len(forest)
        for fault in validate(to_penn(forest)):
            report(fault)
    for path in record_files:
        numbered = jsonl.numbered(path, report)
        while some := list(islice(numbered, 2000)):
            records += len(some)
            for position, reason in record_faults([question for _, question in some]):
                report(InputError(reason, path, some[position][0]))
    print(f"{faults:,} faults in {trees:,} trees and {records:,} records", file=sys.stderr)
    return 1 if faults else 0


def _sorted_out(inputs: list[str], encoding: str) -> tuple[list[str], list[str]]:
    """Return the files of question records, and the other inputs."""
    records, treebanks = [], []
    for path in inputs:
        if os.path.isdir(path):
            inside = in_folder(path)
            records += inside
            with suppress(*[InputError] * bool(inside)):  # a folder may hold records alone
                found = files.find([path], encoding, quiet=bool(inside))
                treebanks += [name for name in found if not (inside and name.endswith(".mrs"))]
        else:
            (records if jsonl.holds_records(path) else treebanks).append(path)
    return records, treebanks
