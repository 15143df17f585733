"""Turn a treebank of statements into a treebank of questions."""

import argparse
import os
import sys
from collections.abc import Iterator
from dataclasses import replace

from tqdm import tqdm

from qtreebank.cli import UsageError, common
from qtreebank.cli.common import Reading, add_reading_options, positive
from qtreebank.cli.rule_options import add_rule_options, chosen_rules
from qtreebank.data import data_folder
from qtreebank.errors import QtreebankError
from qtreebank.formats import results
from qtreebank.formats.batch import batched
from qtreebank.inputs import files
from qtreebank.inputs.treebanks import files_behind
from qtreebank.questions.engines import ENGINES, Engine
from qtreebank.questions.generate import generate_with
from qtreebank.questions.record import Question
from qtreebank.questions.reference import load_reference
from qtreebank.questions.selection import Selection
from qtreebank.questions.summary import BROKEN, UNTAGGED, Summary
from qtreebank.rules.model import TYPES, Rule

_SAMPLES = {"tree": "sample.mrg", "mrs": "erg-sample"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs", metavar="INPUT", nargs="*", help="trees or text: a file, a folder, a profile or -"
    )
    add("--sample", action="store_true", help="read the sample corpus")
    add("-o", "--output", metavar="DIR", default="output", help="or - (default: output)")
    common.add_export_options(parser, "jsonl,ptb")
    add("--types", type=_names, default=TYPES, help=f"any of {', '.join(TYPES)}")
    add("--top", metavar="N", type=positive, help="keep the best N questions of each sentence")
    add("--min-score", metavar="S", type=float, help="0 to 1; by default vague questions go")
    add("--max-length", metavar="N", type=positive, help="in tokens, the ? included")
    add("--like", metavar="FILE", help="follow real questions: a file, factoid or conversational")
    add("--engine", choices=ENGINES, default="tree", help="work on trees (default) or on MRSs")
    add("--no-fallback", action="store_true", help="with --engine mrs, never use the tree engine")
    common.add_parser_option(parser)
    add_rule_options(parser)
    common.add_style_options(parser, comments=False)
    add_reading_options(parser)


def _names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split() or [text]


def run(args: argparse.Namespace) -> int:
    to_stdout = args.output == "-"
    formats = results.DEFAULT_FORMATS[: 1 if to_stdout else None] if args.to is None else args.to
    export = common.chosen_export(args, formats)
    try:
        selection = Selection(args.types, args.top, args.min_score, args.max_length)
    except QtreebankError as error:
        raise UsageError(str(error)) from None
    if not (args.inputs or args.sample):
        raise UsageError("name a treebank to read, or try --sample")
    if args.no_fallback and args.engine != "mrs":
        raise UsageError("--no-fallback goes with --engine mrs")

    rules = chosen_rules(args)
    if args.like:
        selection = replace(selection, like=load_reference(args.like, on_bad=Reading(args).on_bad))
    sample = [data_folder("corpora") / _SAMPLES[args.engine]] if args.sample else []
    found = files.find(files.with_texts([*sample, *args.inputs], args.encoding), args.encoding)
    names = list({os.path.realpath(name): name for name in found}.values())  # ids stay unique
    read = [*files_behind([*names, args.like or ""]), *args.patterns, *args.add_patterns]
    summary = Summary()
    common.name_documents(export, names, args.encoding)
    batches = batched(_questions(args, names, rules, selection, summary))
    if to_stdout:
        export.to_stream(batches, sys.stdout)
        sys.stdout.flush()
        print(summary, file=sys.stderr)
    else:
        paths = export.to_folder(batches, args.output, results.QUESTIONS, read)
        print(summary, file=sys.stderr)
        common.report_written(export, paths)
    return 0


def _questions(
    args: argparse.Namespace,
    names: list[str],
    rules: list[Rule],
    selection: Selection,
    summary: Summary,
) -> Iterator[Question]:
    plain = all(os.path.isfile(name) and not name.endswith((".gz", ".qtb")) for name in names)
    total = sum(map(os.path.getsize, names)) if plain else None
    hidden = True if args.output == "-" and sys.stdout.isatty() else None  # None: unless a terminal
    reading = Reading(args, texts=True)
    with tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=hidden) as bar:
        reading.say = lambda message: bar.write(message, sys.stderr)
        trees = reading.batches(names, bar.update)
        engine = Engine(args.engine, not args.no_fallback)
        yield from generate_with(trees, rules, selection, engine, reading.on_bad, summary)
    broken = reading.skipped - summary.skipped[UNTAGGED]
    summary.sentences += broken
    summary.skipped[BROKEN] += broken
