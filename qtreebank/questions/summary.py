"""The counts that close a run."""

from collections import Counter
from dataclasses import dataclass, field

from qtreebank.rules.model import TYPES

BROKEN = "broken trees"
EMPTY = "empty trees or failed parses"
UNANALYSED = "items without an analysis"
UNTAGGED = "trees with untagged words"
NO_STATEMENT = "no statement (a question, order, heading or fragment)"
UNREALIZED = "an MRS that could not be read or realized"
NO_RULE = "no rule applies"
RULE_FAILED = "a rule could not be carried out"
FILTERED = "every question was vague or filtered out"


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@dataclass
class Summary:
    """Pass one to `generate` to have it filled in."""

    sentences: int = 0
    types: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)  # sentences without questions, by reason
    held_back: Counter[str] = field(default_factory=Counter)  # invalid questions, by fault
    fallbacks: int = 0  # sentences that the MRS engine left to the tree engine
    requested: int = 0  # questions that QGSTEC input asked for
    fulfilled: int = 0

    @property
    def questions(self) -> int:
        return self.types.total()

    def __str__(self) -> str:
        lines = [f"{_some(self.sentences, 'sentence')} gave {_some(self.questions, 'question')}"]
        lines += [f"{self.types[name]:>9,}  {name}" for name in TYPES if self.types[name]]
        for noun, fate, counts in (
            ("sentence", "skipped", self.skipped),
            ("invalid question", "held back", self.held_back),
        ):
            if counts.total():
                lines.append(f"{_some(counts.total(), noun)} {fate}")
                lines += [f"{count:>9,}  {why}" for why, count in (+counts).most_common()]
        if self.requested:
            lines.append(f"{self.fulfilled:,} of {self.requested:,} requested questions were found")
        if self.fallbacks:
            lines.append(f"{_some(self.fallbacks, 'sentence')} went to the tree engine instead")
        return "\n".join(lines)
