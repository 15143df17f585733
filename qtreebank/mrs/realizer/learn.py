"""Rebuilds the realizer's lexicon and weights from gold profiles.

python -m qtreebank.mrs.realizer.learn PROFILE...

Each item is realized with its offsets and text, and whatever they decide is a training example.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
from delphin.codecs import simplemrs
from delphin.exceptions import PyDelphinException

from qtreebank.english.morphology import is_listed
from qtreebank.inputs.treebanks import read
from qtreebank.mrs.graph import Graph
from qtreebank.mrs.realizer import clauses
from qtreebank.mrs.realizer.choices import (
    LATER,
    SPELLINGS,
    WEIGHTS,
    Chooser,
    Evidence,
    Features,
    Model,
)
from qtreebank.mrs.realizer.links import Links, Unrealizable
from qtreebank.mrs.realizer.source import Source
from qtreebank.mrs.realizer.spelling import letters
from qtreebank.mrs.realizer.state import State
from qtreebank.mrs.realizer.tables import FOLDER
from qtreebank.trees.arrays import Array
from qtreebank.trees.treebank import batches

_CREDIT = """\
# Made by `python -m qtreebank.mrs.realizer.learn`; do not edit. See docs/realizer.md.
# Derived from Redwoods (delph-in/erg, MIT licence; its Wikipedia text is CC BY-SA 3.0):
# {}
"""
_EPOCHS, _BATCH, _RATE, _DECAY = 12, 256, 0.35, 0.25
_LEAST_COUNT, _LEAST_WEIGHT = 2, 0.35
_LEAST_FOR_CAPITAL = 12  # times that a common word must have a capital to keep it
_MARKUP = re.compile("[¦⌊⌋\t]")

Weights = dict[str, dict[str, float]]


def observe(items: Iterable[tuple[Graph, str]]) -> Evidence:
    evidence = Evidence()
    for graph, text in items:
        with suppress(Unrealizable):
            links = Links(graph)
            chooser = Chooser(Model(), {}, evidence)
            clauses.sentence(State(links, Source(text, links.nodes), chooser, plain=False), True)
    return evidence


def _encode(rows: Sequence[Features]) -> tuple[list[str], Array]:
    """Number the features that recur; 0 stands for none."""
    counts = Counter(feature for row in rows for feature in row)
    names = ["\0", *sorted(name for name, count in counts.items() if count >= _LEAST_COUNT)]
    numbers = {name: number for number, name in enumerate(names)}
    table = np.zeros((len(rows), max(map(len, rows))), np.intp)
    for place, row in enumerate(rows):
        table[place, : len(row)] = [numbers.get(feature, 0) for feature in row]
    return names, table


def _descend(table: Array, signs: Array, answers: Array, allowed: Array) -> Array:
    """Fit a softmax by AdaGrad. Weights that end up small are dropped, and the rest refitted."""
    weights, squares = np.zeros(allowed.shape), np.full(allowed.shape, 0.3)
    decay = _DECAY / np.bincount(table.ravel(), minlength=len(allowed)).clip(1)
    random = np.random.default_rng(0)
    for epoch in range(_EPOCHS):
        if epoch >= _EPOCHS // 2:
            allowed = allowed & (np.abs(weights) >= _LEAST_WEIGHT)
            weights *= allowed
        for batch in np.array_split(random.permutation(len(table)), len(table) // _BATCH + 8):
            features, sign = table[batch], signs[batch][:, :, None]
            odds = np.exp((weights[features] * sign).sum(axis=1))
            errors = odds / odds.sum(axis=1, keepdims=True)
            errors[np.arange(len(batch)), answers[batch]] -= 1
            slopes = errors[:, None, :] * sign + weights[features] * decay[features][:, :, None]
            used, places = np.unique(features, return_inverse=True)
            gradient = np.zeros((len(used), allowed.shape[1]))
            np.add.at(gradient, places.ravel(), slopes.reshape(-1, allowed.shape[1]))
            gradient *= allowed[used]
            squares[used] += gradient**2
            weights[used] -= 2 * _RATE * gradient / np.sqrt(squares[used])
    return weights


def _named(weights: Array, names: list[str], options: Sequence[str]) -> Weights:
    found: Weights = defaultdict(dict)
    for row, column in zip(*weights.round(1).nonzero(), strict=True):
        found[names[row]][options[column]] = float(weights[row, column])
    return found


def fit_choice(examples: Sequence[tuple[Features, str]]) -> Weights:
    options = sorted({option for _, option in examples})
    names, table = _encode([("", *features) for features, _ in examples])
    answers = np.array([options.index(option) for _, option in examples])
    allowed = np.zeros((len(names), len(options)), bool)
    allowed[table, answers[:, None]] = True
    if len(options) == 2:
        allowed[:] = False, True
    allowed[0] = False
    weights = _descend(table, np.ones(table.shape), answers, allowed)
    if names[1:2] == [""]:
        weights[1] += 3  # an option that was never seen is far behind all these
    return _named(weights, names, options)


def fit_order(orders: Sequence[Sequence[Features]]) -> Weights:
    """Learn scores by which the later of two sisters has the higher."""
    names, table = _encode([features for order in orders for features in order])
    starts = np.cumsum([0, *map(len, orders)])
    pairs = np.array([pair for run in pairwise(starts) for pair in combinations(range(*run), 2)])
    both = np.hstack([table[pairs[:, 0]], table[pairs[:, 1]]])
    signs = np.ones(both.shape)
    signs[:, : table.shape[1]] = -1
    allowed = np.zeros((len(names), 2), bool)
    allowed[1:, 1] = True
    return _named(_descend(both, signs, np.ones(len(both), np.intp), allowed), names, ("", LATER))


def _usual(counts: Counter[str], default: str) -> tuple[str, int]:
    """Return the commonest form with its count. It has capitals only if it nearly always does."""
    folded = Counter[str]()
    for form, count in counts.items():
        folded[form.lower()] += count
    plain, total = folded.most_common(1)[0]
    form, count = next(pair for pair in counts.most_common() if pair[0].lower() == plain)
    is_common = form.istitle() and is_listed(plain) and count < _LEAST_FOR_CAPITAL
    if count < 0.9 * total or is_common:
        form = default if default.lower() == plain else plain
    return form, total


def _is_reliable(tag: str, default: str, form: str, count: int) -> bool:
    """Say whether a form is the word's own, and no slip of a writer or of the realizer."""
    if len(form.split()) > len(default.split()) + 2 or default.startswith(form + " "):
        return False
    if tag.startswith("NNP") and (form.islower() or count < 3):
        return False
    if letters(form) == letters(default):
        return count > 1 or form.lower() == default.lower()
    if tag.startswith("V"):
        return count > 1 and (form[-2:] == default[-2:] or (tag == "VBN" and count > 3))
    is_alike = letters(form)[:3] == letters(default)[:3] and tag.startswith("RB")
    return count > 2 or is_alike


def fit_spellings(evidence: Evidence) -> dict[tuple[str, str], str]:
    """Keep each usual form that a predicate's own name would not give."""
    forms: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for key, tag, default, seen in evidence.spellings:
        if not _MARKUP.search(key + seen):
            forms[tag, key, default][seen] += 1
    found = {}
    for (tag, key, default), counts in sorted(forms.items()):
        form, count = _usual(counts, default)
        if form != default and _is_reliable(tag, default, form, count):
            found[tag, key] = form
    return found


def write(evidence: Evidence, folder: Path, sources: str) -> None:
    models = {choice: fit_choice(examples) for choice, examples in evidence.choices.items()}
    models.update({choice: fit_order(orders) for choice, orders in evidence.orders.items()})
    lines = [_CREDIT.format(sources) + "# A feature, then options with their weights in tenths."]
    for choice, weights in sorted(models.items()):
        lines.append(f"[{choice}]")
        for feature, options in sorted(weights.items()):
            cells = (f"{option}\t{round(10 * weight)}" for option, weight in options.items())
            if not feature.startswith(("#", "[")):
                lines.append("\t".join([feature, *cells]))
    (folder / WEIGHTS).write_text("\n".join(lines) + "\n", encoding="utf-8")
    lines, last = [_CREDIT.format(sources) + "# Under each tag, a predicate and its form."], ""
    for (tag, key), form in fit_spellings(evidence).items():
        lines += [f"[{tag}]"] * (tag != last) + [f"{key}\t{form}"]
        last = tag
    (folder / SPELLINGS).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _items(profiles: Iterable[Path]) -> Iterator[tuple[Graph, str]]:
    for profile in profiles:
        for forest in batches(read(profile)):
            for item in forest.origins.items.values() if forest.origins else ():
                with suppress(PyDelphinException):
                    yield Graph.of(simplemrs.decode(item.mrs)), item.text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profiles", nargs="+", type=Path, metavar="PROFILE")
    parser.add_argument("-o", "--output", type=Path, default=FOLDER, metavar="FOLDER")
    options = parser.parse_args()
    names = " ".join(profile.name for profile in options.profiles)
    write(observe(_items(options.profiles)), options.output, names)


if __name__ == "__main__":
    main()
