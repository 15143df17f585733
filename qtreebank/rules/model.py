"""What a rule file holds once it is loaded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from qtreebank.trees.tree import Tree
from qtreebank.tregex.descriptions import Property
from qtreebank.tregex.edit_syntax import Reader
from qtreebank.tregex.operations import Operation
from qtreebank.tregex.query import Query

DERIVATION = "derivation"  # the stage that sees ERG derivations, before they become Penn trees
STAGES = (DERIVATION, "prepare", "extract", "simplify", "ask", "shorten", "front", "rank")
SOURCES = ("extract", "ask")  # only the forks made in these stages go on to the next
MODES = ("fork", "split", "rewrite", "sweep", "reject", "score")
TYPES = (
    *("who", "what", "which", "whose", "when", "where", "why"),
    *("how", "how-many", "how-much", "how-adj", "yes-no"),
)


@dataclass(frozen=True)
class Language:
    """What a language adds to rule files.

    `lists` are the kinds of word list, each with the function that gives the forms under which a
    word may be listed. Operations `in_place` change no tree's shape. `definitions` are further
    headers that name a property, each with the function that makes one from the header's text.
    """

    properties: Mapping[str, Property]
    operations: Mapping[str, Reader]
    in_place: frozenset[str]
    lists: Mapping[str, Callable[[str], tuple[str, ...]]]
    definitions: Mapping[str, Callable[[str], Property]] = field(default_factory=dict)


@dataclass
class Condition:
    text: str
    query: Query
    subject: str
    wanted: bool


@dataclass
class Example:
    """A statement, questions that it must give (with their answers, if stated), and must not."""

    tree: Tree
    line: int
    gives: list[tuple[str, str | None]] = field(default_factory=list)
    never: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Rule:
    name: str
    mode: str
    stage: str
    file: str
    line: int
    query: Query
    about: str = ""
    conditions: list[Condition] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)
    keywords: set[str] = field(default_factory=set)  # of its operations
    at_once: bool = True
    repeats: bool = False
    answer: tuple[str, ...] = ()
    type: str | None = None
    weight: float = 0
    examples: list[Example] = field(default_factory=list)
    built_in: bool = False

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"

    @property
    def recorded(self) -> bool:
        """Whether questions name this rule: all do but those that prepare or merely mark."""
        marks = self.mode in ("sweep", "rewrite") and self.keywords <= {"mark", "unmark"}
        return bool(self.weight) or not (marks or self.stage in (DERIVATION, "prepare"))
