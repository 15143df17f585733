"""An experiment's frames as text for the terminal."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from qtreebank.experiments.conditions import TREEBANK

_CONFUSIONS = 8


def summary(scores: Any, data: Any) -> str:
    """Return a table for each trainer and test set, with the gains in its first measure."""
    tests, added = (data[data.role == role].set_index("name") for role in ("test", "added"))
    blocks = []
    for (trainer, test), block in scores.groupby(["trainer", "test"], sort=False):
        main, *others = block.measure.unique()
        rows = [["condition", "added", main, "gain [95%]", "over control", "gap closed", *others]]
        for condition, measured in block.groupby("condition", sort=False):
            first, *rest = measured.itertuples()
            size = "" if condition == TREEBANK else f"{added.sentences[condition]:,}"
            gain = _gain(first.gain, first.low, first.high)
            control = _gain(first.over_control, first.control_low, first.control_high)
            gains = [gain, control, _number(first.gap_closed, "{:.0f}%")]
            rows.append([condition, size, _number(first.score), *gains])
            rows[-1] += [_number(row.score) for row in rest]
        size = f"{tests.sentences[test]:,} sentences, {tests.tokens[test]:,} tokens"
        blocks.append(f"{trainer} on {test} ({size})\n{_aligned(rows)}")
    return "\n\n".join([*blocks, "* the paired bootstrap's 95% interval excludes 0"])


def details(curve: Any, by_type: Any, confusions: Any) -> str:
    blocks = []
    for (trainer, test), types in by_type.groupby(["trainer", "test"], sort=False):
        title, measure = f"{trainer} on {test}", types.measure.iloc[0]
        points, mistakes = (
            f[(f.trainer == trainer) & (f.test == test)] for f in (curve, confusions)
        )
        rows = [["condition", "questions", measure, "gain [95%]"]]
        for row in points.drop_duplicates("condition").itertuples():
            gain = _gain(row.gain, row.low, row.high)
            rows.append([row.condition, f"{row.questions:,}", _number(row.score), gain])
        blocks += [f"{title}: learning curve\n{_aligned(rows)}"] * bool(len(points))

        conditions = list(types.condition.unique())
        rows = [["type", "sentences", *conditions]]
        for (name, size), group in types.groupby(["type", "sentences"], sort=False):
            rows.append([name, f"{size:,}", *map(_number, group.score)])
        blocks.append(f"{title}: {measure} by type\n{_aligned(rows)}")

        rows = [["gold → predicted", *conditions]]
        pairs = mistakes.groupby(["gold", "predicted"], sort=False)
        for pair in pairs["count"].max().nlargest(_CONFUSIONS).index:
            counts = pairs.get_group(pair).set_index("condition")["count"]
            rows.append([" → ".join(pair), *(f"{counts.get(name, 0):,}" for name in conditions)])
        blocks += [f"{title}: commonest confusions\n{_aligned(rows)}"] * bool(len(mistakes))
    return "\n\n".join(blocks)


def _number(value: float, layout: str = "{:.2f}") -> str:
    return "" if isnan(value) else layout.format(value)


def _gain(gain: float, low: float, high: float) -> str:
    mark = "*" if low > 0 or high < 0 else " "
    return "" if isnan(gain) else f"{gain:+.2f} [{low:+.2f}, {high:+.2f}]{mark}"


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """Lay out the columns that hold anything: the first to the left, the others to the right."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [
        [(cell.rjust if at else cell.ljust)(max(map(len, column))) for cell in column]
        for at, column in enumerate(columns)
    ]
    return "\n".join(("  " + "  ".join(row)).rstrip() for row in zip(*padded, strict=True))
