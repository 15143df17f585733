"""Makes the choices that an MRS leaves open: by the source where it shows, else by learned odds."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from qtreebank.english.wordlists import read_lines
from qtreebank.mrs.realizer.phrases import Phrase
from qtreebank.mrs.realizer.tables import FOLDER

WEIGHTS, SPELLINGS = "realizer-choices.txt", "realizer-lexicon.txt"
LATER = "later"  # the one option of a model of order
_CLOSE = 0.2  # an option this likely is worth a realization of its own

Features = Sequence[str]


@dataclass
class Model:
    """Log-linear weights by choice, feature and option; forms by predicate and tag."""

    weights: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    spellings: dict[tuple[str, str], str] = field(default_factory=dict)

    def scores(self, choice: str, options: Sequence[str], features: Features) -> dict[str, float]:
        table, scores = self.weights.get(choice, {}), dict.fromkeys(options, 0.0)
        for feature in ("", *features):
            if weights := table.get(feature):
                for option, weight in weights.items():
                    if option in scores:
                        scores[option] += weight
        return scores


@cache
def shipped_model() -> Model:
    model = Model()
    for choice, lines in read_lines(FOLDER / WEIGHTS).items():
        for feature, *cells in (line.split("\t") for line in lines):
            pairs = zip(cells[::2], cells[1::2], strict=True)
            model.weights.setdefault(choice, {})[feature] = {key: int(w) / 10 for key, w in pairs}
    for tag, lines in read_lines(FOLDER / SPELLINGS).items():
        for name, _, form in (line.partition("\t") for line in lines):
            model.spellings[name, tag] = form
    return model


@dataclass
class Item:
    """A dependent and what the model knows of it. Lower tiers always come first."""

    phrases: list[Phrase]
    features: list[str]
    tier: int = 1

    @property
    def start(self) -> int | None:
        return next((part.start for part in self.phrases if part.start is not None), None)


@dataclass
class Evidence:
    """What the source texts showed, for learning."""

    choices: dict[str, list[tuple[Features, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    orders: dict[str, list[list[Features]]] = field(default_factory=lambda: defaultdict(list))
    spellings: list[tuple[str, str, str, str]] = field(default_factory=list)


class Chooser:
    """`forced` overrides choices by their number. `rivals` collects the close runners-up."""

    def __init__(
        self, model: Model, forced: Mapping[int, str], evidence: Evidence | None = None
    ) -> None:
        self.model, self.forced, self.evidence = model, forced, evidence
        self.rivals: list[tuple[float, int, str]] = []  # odds against the best, number, option
        self._count = 0

    def choose(
        self,
        choice: str,
        options: Sequence[str],
        features: Features,
        seen: str | None = None,
        least: float = 0.0,
    ) -> str:
        """Return the option `seen` in the source, unless its probability is below `least`."""
        if len(options) == 1:
            return options[0]
        if seen is not None and seen in options and (self.evidence or not least):
            if self.evidence:
                self.evidence.choices[choice].append((features, seen))
            return seen
        scores = self.model.scores(choice, options, features)
        odds = {option: math.exp(score) for option, score in scores.items()}
        if seen is not None and odds.get(seen, 0) >= least * sum(odds.values()) > 0:
            return seen
        return self.weigh(odds) if choice.endswith("side") else max(odds, key=odds.__getitem__)

    def whether(
        self, choice: str, features: Features, seen: bool | None = None, least: float = 0.0
    ) -> bool:
        shown = None if seen is None else "yes" if seen else "no"
        return self.choose(choice, ("no", "yes"), features, shown, least) == "yes"

    def weigh(self, odds: Mapping[str, float]) -> str:
        """Return the likeliest option, and leave the close ones for ranking."""
        self._count += 1
        best = max(odds, key=odds.__getitem__)
        for option, value in odds.items():
            if option != best and value >= _CLOSE * odds[best]:
                self.rivals.append((value / odds[best], self._count, option))
        return self.forced.get(self._count, best)

    def order(self, choice: str, items: list[Item]) -> list[Item]:
        """Sort sisters by the model, then those with offsets among themselves by offset."""
        if len(items) < 2:
            return items

        def key(item: Item) -> tuple[int, float]:
            return item.tier, round(self.model.scores(choice, (LATER,), item.features)[LATER], 3)

        items = sorted(items, key=key)
        places = [place for place, item in enumerate(items) if item.start is not None]
        placed = sorted((items[place] for place in places), key=lambda item: item.start or 0)
        if self.evidence and len(placed) > 1:
            self.evidence.orders[choice].append([item.features for item in placed])
        for place, item in zip(places, placed, strict=True):
            items[place] = item
        return sorted(items, key=lambda item: item.tier)


def size_class(size: int) -> str:
    return str(size if size < 4 else 4 if size < 6 else 6 if size < 9 else 9 if size < 15 else 15)


def spread(items: list[Item]) -> list[Phrase]:
    return [phrase for item in items for phrase in item.phrases]
