"""What one realization of one graph keeps track of."""

from collections.abc import Iterator
from contextlib import contextmanager

from qtreebank.mrs.realizer.choices import Chooser
from qtreebank.mrs.realizer.links import Links, Node, Unrealizable
from qtreebank.mrs.realizer.phrases import Phrase
from qtreebank.mrs.realizer.source import Source
from qtreebank.mrs.realizer.tables import listed

MOST_DEPTH = 50


class State:
    """`plain` asks for a main question as subject and verb phrase, with its wh-phrase in place."""

    def __init__(self, links: Links, source: Source, chooser: Chooser, plain: bool) -> None:
        self.links, self.source, self.chooser, self.plain = links, source, chooser, plain
        self.choose, self.whether, self.order = chooser.choose, chooser.whether, chooser.order
        self.argument = links.argument
        self.said: set[Node] = set()
        self.merged: set[Node | None] = set()  # said within the word of another
        self.open: set[Node] = set()  # being put into words
        self.gaps: set[Node] = set()  # nouns whose relative clause has yet to show its gap
        self.postponed: set[Node] = set()  # objects that a later conjunct will say
        self.adverbs: dict[Node, bool] = {}  # whether an adjective over a clause is one
        self.prefixes: dict[Node, str] = {}
        self.expletives: set[Node] = set()  # predicates whose "it" or "there" has been said
        self.negated: set[Node] = set()  # operators that must follow "not"
        self.perfects: set[Node] = set()  # verbs whose "have" is marked on an operator
        self.landings = 0
        self.is_question = False
        self._depth = 0

    def say(self, node: Node) -> None:
        if node in self.said:
            raise Unrealizable(f"the MRS is cyclic, or uses {node} twice")
        self.said.add(node)

    @contextmanager
    def within(self, node: Node) -> Iterator[None]:
        if self._depth == MOST_DEPTH:
            raise Unrealizable(f"phrases nest more than {MOST_DEPTH} deep")
        self._depth += 1
        self.open.add(node)
        yield
        self.open.discard(node)
        self._depth -= 1

    def unsaid(self, node: Node) -> list[Node]:
        """Return the modifiers of a node that are still to be put into words."""
        return [modifier for modifier in node.modifiers if modifier not in self.said]

    def take(self, node: Node, heading: str) -> Node | None:
        """Say, and return, the first modifier whose predicate is listed under a heading."""
        for modifier in node.modifiers:
            if modifier.predicate in listed(heading) and modifier not in self.said:
                self.say(modifier)
                return modifier
        return None

    def check_complete(self, tree: Phrase) -> None:
        """Fail unless each predication has had its place, and its word is in the tree."""
        silent, spoken = listed("silent"), self.merged | {leaf.node for leaf in tree.leaves()}
        left = {
            str(node)
            for node in self.links.nodes
            if node.predicate not in silent
            and (node not in self.said or (node.has_word and node not in spoken))
        }
        if left:
            shown = ", ".join(sorted(left)[:5]) + (", …" if len(left) > 5 else "")
            raise Unrealizable(f"no place for {shown}: not connected to the top in a known way")
