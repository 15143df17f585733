"""Scores the Penn trees made from redwoods/wsj00 against the gold trees of the same sentences.

    python benchmarks/erg_accuracy.py CORPORA [--held-out]

Brackets are compared by category and character span, without punctuation, empty elements,
function tags or the outer bracket. A gold word that is tokenised otherwise has a wrong tag.
Files 0001-0079 were used in writing the rules; `--held-out` scores 0080-0099.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import qtreebank as qt

FIRST_HELD_OUT = 80
FUNCTIONS = ("SBJ", "PRD", "TMP", "LOC", "MNR", "PRP")
PUNCTUATION = {",", ".", ":", "``", "''", "-LRB-", "-RRB-", "-NONE-"}

Span = tuple[int, int]


@dataclass
class Reading:
    letters: str = ""
    tags: dict[Span, str] = field(default_factory=dict)
    phrases: list[tuple[Span, qt.Tree]] = field(default_factory=list)
    gaps: Counter[int] = field(default_factory=Counter)

    @property
    def brackets(self) -> Counter[tuple[Span, str]]:
        return Counter((span, node.category) for span, node in self.phrases)


def reading(tree: qt.Tree) -> Reading:
    found = Reading()

    def visit(node: qt.Tree) -> None:
        start = len(found.letters)
        if node[0].is_word:
            if node.label not in PUNCTUATION:
                word = "".join(node.words()).lower()
                letters = [letter for letter in word if letter.isalnum() or letter in "$%#&"]
                found.letters += "".join(letters) or "'"
                found.tags[start, len(found.letters)] = node.label
            elif node[0].label.startswith("*T*"):
                found.gaps[start] += 1
            return
        for child in node:
            visit(child)
        if len(found.letters) > start and node.category not in ("", "ROOT"):
            found.phrases.append(((start, len(found.letters)), node))

    visit(tree)
    return found


def pairs(corpora: Path, held_out: bool) -> Iterator[tuple[qt.Tree, qt.Tree]]:
    """Yield gold and converted trees. Item 20001002 is file 0001, tree 2."""
    gold = {}
    for tree in qt.read(corpora / "wsj"):
        assert tree.origin
        gold[int(Path(tree.origin[0]).stem[-4:]), tree.origin[2]] = tree
    for tree in qt.to_penn(qt.read(corpora / "redwoods" / "wsj00")):
        assert tree.origin
        file, number = divmod(tree.origin[2] % 10**7, 1000)
        if (file >= FIRST_HELD_OUT) == held_out:
            yield gold[file, number], tree


def scores(corpora: Path, held_out: bool) -> dict[str, tuple[float, float, float]]:
    """Return precision, recall and F1, in per cent, of each thing scored."""
    counts: dict[str, list[int]] = {}

    def count(name: str, wanted: Counter, made: Counter) -> None:
        new = (wanted & made).total(), made.total(), wanted.total()
        counts[name] = [a + b for a, b in zip(counts.get(name, [0, 0, 0]), new, strict=True)]

    for gold, test in (map(reading, pair) for pair in pairs(corpora, held_out)):
        count("brackets", gold.brackets, test.brackets)
        count("tags", Counter(gold.tags.items()), Counter(test.tags.items()))
        count("*T* traces", gold.gaps, test.gaps)
        shared = gold.brackets & test.brackets  # function tags are scored on right brackets
        for tag in FUNCTIONS:
            wanted, made = (
                Counter(
                    span
                    for span, node in each.phrases
                    if tag in node.function_tags and (span, node.category) in shared
                )
                for each in (gold, test)
            )
            count(tag, wanted, made)
    return {
        name: (100 * right / max(made, 1), 100 * right / wanted, 200 * right / (made + wanted))
        for name, (right, made, wanted) in counts.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--held-out", action="store_true")
    args = parser.parse_args()
    print(f"{'':12}{'precision':>10}{'recall':>10}{'F1':>10}")
    for name, figures in scores(args.corpora, args.held_out).items():
        print(f"{name:12}" + "".join(f"{figure:10.1f}" for figure in figures))


if __name__ == "__main__":
    main()
