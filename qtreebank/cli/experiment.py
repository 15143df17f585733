"""Train a tagger or a parser with and without generated questions, and compare."""

import argparse
import sys
from dataclasses import fields

from qtreebank.cli import UsageError
from qtreebank.cli.common import Reading, add_reading_options, positive
from qtreebank.cli.rule_options import add_rule_options
from qtreebank.experiments.conditions import KINDS
from qtreebank.experiments.experiment import Experiment, work_folder
from qtreebank.experiments.options import OptionError, Options
from qtreebank.experiments.trainers import TRAINERS

_CORPORA = {
    "--train": "the treebank, in any number of parts",
    "--test": "gold test sets, each scored by itself",
    "--gold": "gold questions to train on, as the ceiling",
    "--questions-from": "generate from these instead of from --train",
    "--questions": "ready questions instead of generated ones, each set by itself",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s {tagger,parser} --train CORPUS... --test CORPUS... [options]"
    parser.add_argument("kind", choices=("tagger", "parser"), help="what to train")
    add = parser.add_argument_group(
        "data",
        "A CORPUS is a file, folder or profile of trees, CoNLL-U or question records. Name a part "
        "as in wsj:files=0001-0179, bank.mrg:trees=1001-2000, masc:questions or masc:statements, "
        "and rename it with :name=NAME.",
    ).add_argument
    for flag, text in _CORPORA.items():
        needed = flag in ("--train", "--test")
        add(
            flag,
            metavar="CORPUS",
            nargs="+",
            action="extend",
            default=[],
            required=needed,
            help=text,
        )
    add("--conventions", metavar="FILE", help="to map tags and labels instead of the built-in file")
    add_reading_options(parser)

    add = parser.add_argument_group("generating").add_argument
    add("--like", metavar="FILE", default="factoid", help="a mix, or all (default: factoid)")
    add("--engine", metavar="NAMES", default="", help="tree (default), mrs, or tree,mrs to compare")
    add("--no-fallback", dest="fallback", action="store_false", help="as for generate")
    add_rule_options(parser)

    add = parser.add_argument_group("training").add_argument
    add("--trainer", metavar="NAMES", default="", help=f"among {', '.join(TRAINERS)}")
    add("--set", metavar="NAME=VALUE", type=_setting, action="append", help="such as epochs=10")
    add("--conditions", metavar="NAMES", default="", help=f"only some of {', '.join(KINDS)}")
    add("--curve", metavar="SHARES", type=_shares, help="of the questions: 10%%,50%% or none")
    add("--gold-tags", action="store_true", help="give a parser the test sets' tags")
    add("--seed", metavar="N", type=int, default=0, help="of sampling and training (default: 0)")
    add("--runs", metavar="N", type=positive, default=1, help="average over this many seeds")
    add("-j", "--jobs", metavar="N", type=positive, help="models at a time (default: one a core)")
    add("--dry-run", action="store_true", help="show sizes, overlap and the time needed, and stop")

    add = parser.add_argument_group("results").add_argument
    add("-o", "--output", metavar="DIR", help="default: output/tagger or output/parser")
    add("--work", metavar="DIR", help="where models stay for reuse (default: work in --output)")
    add("--save-models", metavar="DIR", help="copy each condition's model to a folder in DIR")
    add("--details", action="store_true", help="also print the curve, types and confusions")


def _setting(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not '{text}'")
    return name.replace("-", "_"), value


def _shares(text: str) -> list[float]:
    pieces = [] if text == "none" else text.split(",")
    try:
        return [float(piece.rstrip("%")) / (100 if "%" in piece else 1) for piece in pieces]
    except ValueError:
        reason = f"expected shares like 10%,50% or 0.1,0.5, or none, not '{text}'"
        raise argparse.ArgumentTypeError(reason) from None


def run(args: argparse.Namespace) -> int:
    if args.output == "-":
        raise UsageError("the table goes to standard output anyway; -o names a folder")
    given = {f.name: getattr(args, f.name) for f in fields(Options) if f.name in args}
    given.update(
        like=None if args.like == "all" else args.like,
        output=args.output or f"output/{args.kind}",
        settings=dict(args.set or ()),
        on_bad=Reading(args).on_bad,
    )
    try:
        options = Options(**given)
    except OptionError as error:
        raise UsageError(str(error)) from None
    with work_folder(options) as work:
        experiment = Experiment(options, work)
        if args.dry_run:
            return 0
        try:
            results = experiment.run()
        except KeyboardInterrupt:
            print("\nstopped; the same command goes on from here", file=sys.stderr)
            raise
    print(f"{results.details()}\n\n{results}" if args.details else results)
    return 0
