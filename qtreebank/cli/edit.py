"""Change trees with a Tsurgeon script, or with edits given on the command line."""

import argparse
import sys
from collections.abc import Iterator

from qtreebank.cli import UsageError, common
from qtreebank.errors import EditError, PatternError
from qtreebank.formats.batch import batched
from qtreebank.inputs.files import STDIN, read_text
from qtreebank.inputs.treebanks import files_behind
from qtreebank.trees.forest import Forest
from qtreebank.tregex.edit import Edit, Editor
from qtreebank.tregex.script import Script


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [options] SCRIPT INPUT...\n"
        "       %(prog)s [options] -p PATTERN -e OPERATION [-e OPERATION]... INPUT..."
    )
    parser.add_argument("operands", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("-p", "--pattern", action="append", help="instead of a SCRIPT")
    parser.add_argument(
        "-e", "--operation", action="append", help="to carry out where -p matches; may repeat"
    )
    parser.add_argument(
        "-o", "--output", default=STDIN, metavar="FILE", help="(default: standard output)"
    )
    common.add_style_options(parser)
    common.add_pattern_options(parser)
    common.add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    editor, inputs = _editor(args)
    reading = common.Reading(args)
    export = common.chosen_export(args, "ptb")
    deleted = 0

    def edited() -> Iterator[Forest]:
        nonlocal deleted
        for forest in reading.trees(inputs):
            results = list(editor.stream(forest))
            deleted += len(forest) - sum(map(len, results))
            yield from results

    if args.output == STDIN:
        export.to_stream(batched(edited()), sys.stdout)
    else:
        read = files_behind([*args.operands, args.macros or "", args.heads or ""], args.encoding)
        export.to_file(batched(edited()), args.output, read)
    if deleted:
        print(f"{deleted:,} {'trees' if deleted > 1 else 'tree'} deleted whole", file=sys.stderr)
    return 0


def _editor(args: argparse.Namespace) -> tuple[Editor, list[str]]:
    """Compile the edits, and return them with the operands that are left: the input."""
    inline = bool(args.pattern or args.operation)
    if len(args.operands) < 2 - inline:
        raise UsageError("edit needs a SCRIPT, or -p and -e, and an INPUT; see edit --help")
    options = common.pattern_options(args)
    if not inline:
        script, *inputs = args.operands
        return Script(read_text(script), script, **options), inputs
    if len(args.pattern or ()) != 1 or not args.operation:
        raise UsageError("give one -p PATTERN and at least one -e OPERATION; more need a SCRIPT")
    try:
        return Edit(args.pattern[0], *args.operation, **options), args.operands
    except (PatternError, EditError) as error:
        raise UsageError(str(error)) from None
