"""Draws learning curves, with the control and the ceiling."""

from typing import Any

from qtreebank.experiments.conditions import GOLD, REPEATED, TREEBANK

_TITLES = {"token": "token accuracy", "F1": "bracket F1"}
_LEAST_RANGE = 2  # points on the vertical axis, so that noise does not look like an effect


def curves(scores: Any, curve: Any, data: Any) -> Any:
    """Return a figure with a row for each trainer and a column for each test set."""
    from matplotlib.figure import Figure

    trainers, tests = scores.trainer.unique(), scores.test.unique()
    size = max(6.5, 3.8 * len(tests)), 3 * len(trainers) + 0.8
    figure = Figure(figsize=size, layout="constrained")
    grid = figure.subplots(len(trainers), len(tests), squeeze=False, sharex=True)
    added = data[data.role == "added"].set_index("name").tokens
    for trainer, row in zip(trainers, grid, strict=True):
        for test, axes in zip(tests, row, strict=True):
            ends, points = (f[(f.trainer == trainer) & (f.test == test)] for f in (scores, curve))
            measure = ends.measure.iloc[0]
            _panel(axes, ends[ends.measure == measure].set_index("condition").score, points, added)
            axes.set_title(test, fontsize="medium", parse_math=False)
        row[0].set_ylabel(f"{trainer}: {_TITLES.get(measure, measure)} (%)")
    for axes in grid[-1]:
        axes.set_xlabel("tokens added")
    handles = grid[0, 0].get_legend_handles_labels()
    figure.legend(
        *handles, loc="outside lower center", ncols=2 if len(tests) < 3 else 4, frameon=False
    )
    return figure


def _panel(axes: Any, scores: Any, points: Any, added: Any) -> None:
    base = scores[TREEBANK]
    axes.axhline(base, color="0.4", linewidth=1, label="the treebank alone")
    for at, (_, line) in enumerate(points.groupby("source", sort=False)):
        label = f"+ {line.condition.iloc[-1]}, with 95% interval of gain"
        axes.plot(line.tokens, line.score, "o-", color=f"C{at}", markersize=4, label=label)
        low, high = base + line.low.fillna(0), base + line.high.fillna(0)
        axes.fill_between(line.tokens, low, high, color=f"C{at}", alpha=0.15, linewidth=0)
    for at, name in enumerate(name for name in scores.index if name.startswith(REPEATED)):
        axes.plot(added[name], scores[name], "s", color=f"C{at}", mfc="white", label=f"+ {name}")
    if GOLD in scores:
        label = f"+ gold questions ({added[GOLD]:,} tokens)"
        axes.axhline(scores[GOLD], color="darkgoldenrod", linestyle="--", label=label)
    low, high = axes.get_ylim()
    margin = max(0, _LEAST_RANGE - (high - low)) / 2
    axes.set_ylim(low - margin, high + margin)
    axes.locator_params(axis="x", nbins=5, integer=True)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
