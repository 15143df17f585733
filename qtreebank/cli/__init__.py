"""The `qtreebank` command. A subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import logging
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from qtreebank import __version__
from qtreebank.errors import QtreebankError

COMMANDS = {
    "generate": "turn a treebank of statements into a treebank of questions",
    "search": "find the matches of a Tregex pattern",
    "edit": "change trees with a Tsurgeon script",
    "convert": "write a treebank in another form",
    "realize": "turn MRSs or DMRSs into English sentences or trees",
    "save": "save a treebank as arrays, which are read without parsing",
    "validate": "check treebanks and question files",
    "report": "show a file of questions as one HTML page",
    "draw": "draw a tree, a search match or a question as SVG",
    "rules": "list, check and explain the rules",
    "experiment": "train a tagger or a parser with and without generated questions",
}

_TREGEX_SPELLINGS = {"-encoding": "--encoding", "-macros": "--macros"}
_LABEL = re.compile(r"-[A-Z][A-Za-z0-9]*-")


class UsageError(QtreebankError):
    """The command line itself is wrong: exit status 2."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. QTREEBANK_DEBUG=1 keeps tracebacks."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in COMMANDS:
        _overview().parse_args(words[:1])
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
    logging.basicConfig(format="%(message)s", force=True)

    if argv is None:
        _tune_process()
    command = import_module(f"qtreebank.cli.{words[0]}")
    parser = argparse.ArgumentParser(
        f"qtreebank {words[0]}", description=command.__doc__, add_help=words[0] != "search"
    )
    command.configure(parser)
    try:
        status = command.run(_parsed(parser, words[1:]))
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return 0
    except KeyboardInterrupt:
        return 130
    except (QtreebankError, OSError) as error:
        if os.environ.get("QTREEBANK_DEBUG"):
            raise
        print(f"qtreebank: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    return status


def _parsed(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Parse options and operands in any order.

    A pattern such as `-NONE-` is no option, nor is anything after `--`. A NUL, which no real
    argument holds, hides the hyphen from argparse.
    """
    cut = words.index("--") if "--" in words else len(words)
    hidden = [f"\0{w}" if _LABEL.match(w) else _TREGEX_SPELLINGS.get(w, w) for w in words[:cut]]
    hidden += [f"\0{word}" if word.startswith("-") else word for word in words[cut + 1 :]]

    def restored(value: object) -> object:
        if isinstance(value, list):
            return list(map(restored, value))
        return value.lstrip("\0") if isinstance(value, str) else value

    values = vars(parser.parse_intermixed_args(hidden))
    return argparse.Namespace(**{name: restored(value) for name, value in values.items()})


def _tune_process() -> None:
    """Settings for a process of our own, made before NumPy is imported."""
    # We multiply no matrices, and starting BLAS's threads takes a tenth of a short search.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Once it has freed a block this large, glibc keeps smaller ones instead of mapping new pages
    # for every temporary array. That makes reading a quarter faster.
    bytes(30 << 20)


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("qtreebank", description="Question treebanks from treebanks.")
    parser.add_argument("--version", action="version", version=f"qtreebank {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
