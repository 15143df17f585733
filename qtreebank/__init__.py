"""Turn treebanks of statements into treebanks of questions."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qtreebank.drawing.svg import draw
    from qtreebank.erg.penn import to_penn
    from qtreebank.errors import EditError, InputError, PatternError, QtreebankError
    from qtreebank.experiments.experiment import experiment
    from qtreebank.formats.jsonl import read_questions
    from qtreebank.formats.qtb import save
    from qtreebank.formats.results import write, write_questions
    from qtreebank.formats.splits import Split
    from qtreebank.inputs.texts import parse_text
    from qtreebank.inputs.treebanks import read, stream
    from qtreebank.mrs.realizing import Realization, realize
    from qtreebank.parsing.models import Parser
    from qtreebank.questions.generate import generate
    from qtreebank.questions.record import Question, to_frame
    from qtreebank.questions.summary import Summary
    from qtreebank.questions.validation import validate
    from qtreebank.report.page import write_report
    from qtreebank.trees.tree import Tree
    from qtreebank.trees.treebank import Treebank
    from qtreebank.tregex.edit import Edit
    from qtreebank.tregex.pattern import Match, Pattern
    from qtreebank.tregex.script import Script

__version__ = "0.1.0"

__all__ = [
    "Edit",
    "EditError",
    "InputError",
    "Match",
    "Parser",
    "Pattern",
    "PatternError",
    "QtreebankError",
    "Question",
    "Realization",
    "Script",
    "Split",
    "Summary",
    "Tree",
    "Treebank",
    "draw",
    "experiment",
    "generate",
    "parse_text",
    "read",
    "read_questions",
    "realize",
    "save",
    "stream",
    "to_frame",
    "to_penn",
    "validate",
    "write",
    "write_questions",
    "write_report",
]

# Each name is imported when first used, so that a search does not wait for the generator.
_MODULES = {
    "drawing.svg": "draw",
    "erg.penn": "to_penn",
    "errors": "EditError InputError PatternError QtreebankError",
    "experiments.experiment": "experiment",
    "formats.jsonl": "read_questions",
    "formats.qtb": "save",
    "formats.results": "write write_questions",
    "formats.splits": "Split",
    "inputs.texts": "parse_text",
    "inputs.treebanks": "read stream",
    "mrs.realizing": "Realization realize",
    "parsing.models": "Parser",
    "questions.generate": "generate",
    "questions.record": "Question to_frame",
    "questions.summary": "Summary",
    "questions.validation": "validate",
    "report.page": "write_report",
    "trees.tree": "Tree",
    "trees.treebank": "Treebank",
    "tregex.edit": "Edit",
    "tregex.pattern": "Match Pattern",
    "tregex.script": "Script",
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names.split():
            value = globals()[name] = getattr(import_module(f"qtreebank.{module}"), name)
            return value
    raise AttributeError(f"module 'qtreebank' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
