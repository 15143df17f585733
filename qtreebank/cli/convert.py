"""Write treebanks, text or question records in another form. `ptb` is one tree a line."""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import groupby

from qtreebank.cli import common
from qtreebank.formats import jsonl, records, registry
from qtreebank.formats.batch import Batch, batched
from qtreebank.formats.results import QUESTIONS, TREES
from qtreebank.inputs.files import STDIN, find, with_texts
from qtreebank.inputs.treebanks import files_behind


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_inputs(parser)
    add = parser.add_argument
    add("-o", "--output", default=STDIN, metavar="PATH", help="a file, or a folder for several")
    common.add_export_options(parser, "what the name of -o says, or else ptb")
    add("--documents", metavar="TREEBANK", action="append", help="split as this treebank is split")
    add("--derivations", action="store_true", help="keep ERG derivations, instead of Penn trees")
    common.add_parser_option(parser)
    common.add_style_options(parser)
    common.add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    reading = common.Reading(args, texts=True)
    to = registry.implied(args.output) if args.to is None else args.to
    export = common.chosen_export(args, to, reading)
    needed = any(each.records for each in export.formats)
    found = [records.standing_for(path, args.encoding, needed=needed) for path in args.inputs]
    inputs = [
        (path, names)
        for given, names in zip(args.inputs, found, strict=True)
        for path in ([given] if names else with_texts([given], args.encoding))
    ]
    treebanks = [path for path, names in inputs if not names]
    record_files = [name for names in found for name in names]
    if needed and treebanks:
        first = find(treebanks, args.encoding, quiet=True)[0]
        for each in export.formats:
            each.refuse_trees(first)
    if args.documents or not record_files:
        common.name_documents(export, args.documents or treebanks, args.encoding)

    def batches() -> Iterator[Batch]:
        for has_records, group in groupby(inputs, lambda each: bool(each[1])):
            if has_records:
                for name in (name for _, names in group for name in names):
                    yield from records.batches(name, reading.on_bad)
            else:
                trees = batched(reading.trees([path for path, _ in group]))
                yield from trees if args.derivations else map(Batch.as_penn, trees)

    def read() -> Iterator[str]:
        yield from record_files
        yield from files_behind([*treebanks, *(args.documents or ())], args.encoding)

    if args.output == STDIN:
        export.to_stream(batches(), sys.stdout)
    elif export.is_folder(args.output):
        own = os.path.realpath(os.path.join(args.output, QUESTIONS + jsonl.SUFFIX))
        adding = not treebanks and list(map(os.path.realpath, record_files)) == [own]
        stem = TREES if treebanks else QUESTIONS
        paths = export.to_folder(batches(), args.output, stem, read(), adding=adding)
        common.report_written(export, paths)
    else:
        export.to_file(batches(), args.output, read())
    return 0
