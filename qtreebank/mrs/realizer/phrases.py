"""The trees that the realizer builds, before they become a forest."""

from collections.abc import Iterable, Iterator

from qtreebank.mrs.realizer.links import Node, Unrealizable
from qtreebank.trees.labels import EMPTY

QUESTION = "?"  # the `wh` of a question word; a relative word has its noun's variable


class Phrase:
    """A phrase, or a tag with its `word`.

    `start` and `end` are the source offsets of the first and last words that have any, and
    `asks` are the wh-words within.
    """

    __slots__ = ("asks", "children", "end", "label", "node", "size", "start", "wh", "word")

    def __init__(self, label: str, children: Iterable["Phrase"], node: Node | None = None) -> None:
        self.label, self.children, self.node = label, list(children), node
        self.word = self.wh = ""
        self.start: int | None = None
        self.end: int | None = None
        self.size = 0
        self.asks: tuple[Phrase, ...] = ()
        for child in self.children:
            self.size += child.size
            self.asks += child.asks
            if child.start is not None:
                self.end = child.end
                if self.start is None:
                    self.start = child.start

    @property
    def category(self) -> str:
        return self.label.partition("-")[0]

    @property
    def is_asking(self) -> bool:
        """Whether it holds a wh-word that has yet to find its clause."""
        return any(word.wh for word in self.asks)

    def leaves(self) -> Iterator["Phrase"]:
        """Yield the tagged words, without empty elements."""
        stack = [self]
        while stack:
            phrase = stack.pop()
            if phrase.children:
                stack += reversed(phrase.children)
            elif phrase.size:
                yield phrase

    def text(self) -> str:
        return " ".join(leaf.word for leaf in self.leaves())

    def tagged(self, function: str) -> "Phrase":
        """Add a function tag."""
        if function and self.children and f"-{function}" not in self.label:
            self.label += f"-{function}"
        return self


def word(tag: str, text: str, node: Node | None = None, *, placed: bool = False) -> Phrase:
    """Make a tagged word. One that is `placed` stands where its predication did in the source."""
    if not text:
        raise Unrealizable(f"the MRS is ill-formed: {node} has no word")
    leaf = Phrase(tag, (), node)
    leaf.word, leaf.size = text, int(tag != EMPTY)
    if placed and node and node.span:
        leaf.start, leaf.end = node.span
    return leaf


def words(entry: str, node: Node | None, *, placed: bool = True) -> list[Phrase]:
    """Make the words of a table's entry, such as `each/DT other/JJ`."""
    pairs = (part.rpartition("/") for part in entry.split())
    return [word(tag, text, node, placed=placed) for text, _, tag in pairs]


def asking(leaf: Phrase, wh: str = QUESTION) -> Phrase:
    """Make a word a wh-word. Where it stood in the source says nothing of its gap."""
    leaf.wh, leaf.asks, leaf.start, leaf.end = wh, (leaf,), None, None
    return leaf


def empty(label: str, element: str = "*") -> Phrase:
    return Phrase(label, [word(EMPTY, element)])


def comma(node: Node | None = None) -> Phrase:
    return word(",", ",", node)


def bracketed(phrases: list[Phrase], node: Node | None) -> Phrase:
    return Phrase("PRN", [word("-LRB-", "(", node), *phrases, word("-RRB-", ")", node)], node)


def grouped(label: str, phrases: list[Phrase], node: Node | None = None) -> Phrase:
    """Put phrases under a label, unless they are one phrase already."""
    is_one = len(phrases) == 1 and phrases[0].children
    return phrases[0] if is_one else Phrase(label, phrases, node)


def flattened(phrase: Phrase) -> list[Phrase]:
    """Return a modifier as it stands in a base noun phrase, where single words have no phrase."""
    if not phrase.children:
        return [phrase]
    if phrase.size == 1 and not phrase.is_asking:
        return list(phrase.leaves())
    if phrase.category == "NP":
        inner = [part for child in phrase.children for part in flattened(child)]
        if not any(part.category in ("PP", "SBAR", "VP", "PRN") for part in inner):
            return inner
    return [phrase]
