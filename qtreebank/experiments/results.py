"""What an experiment found, as pandas frames and as files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qtreebank.experiments import plots, tables
from qtreebank.experiments.comparison import Row
from qtreebank.formats.safe_files import complete_files
from qtreebank.inputs.files import StrPath

_GAIN = "condition measure score gain low high"
COLUMNS = {
    "scores": f"trainer test {_GAIN} p over_control control_low control_high control_p gap_closed",
    "by_type": f"trainer test type sentences {_GAIN}",
    "confusions": "trainer test condition gold predicted count examples",
    "curve": f"trainer test source questions tokens {_GAIN}",
    "data": "role name sentences tokens",
    "overlap": "data removed reason test example",
}


@dataclass(repr=False)
class Results:
    """Pandas frames, and the options that led to them. Scores and gains are percentages."""

    scores: Any
    by_type: Any
    confusions: Any
    curve: Any
    data: Any
    overlap: Any
    options: dict[str, Any]

    @classmethod
    def of(cls, rows: Mapping[str, Sequence[Row]], options: dict[str, Any]) -> "Results":
        import pandas

        frames = (pandas.DataFrame(rows[name], columns=COLUMNS[name].split()) for name in COLUMNS)
        return cls(**dict(zip(COLUMNS, frames, strict=True)), options=options)

    def __repr__(self) -> str:
        return tables.summary(self.scores, self.data)

    def details(self) -> str:
        """Return tables of the learning curve, the types of question and the confusions."""
        return tables.details(self.curve, self.by_type, self.confusions)

    def plot(self) -> Any:
        """Return the learning curves as a matplotlib figure."""
        return plots.curves(self.scores, self.curve, self.data)

    def to_json(self) -> str:
        frames = {name: getattr(self, name).round(4).to_json(orient="records") for name in COLUMNS}
        parts = {"options": self.options} | {name: json.loads(frames[name]) for name in frames}
        return json.dumps(parts, indent=1) + "\n"

    def write(self, folder: StrPath) -> list[Path]:
        """Write a CSV file of each frame, `results.json` and `curve.png`, and return the paths."""
        names = [*(f"{name}.csv" for name in COLUMNS), "results.json", "curve.png"]
        paths = [Path(folder, name) for name in names]
        with complete_files(paths, ()) as [*csvs, whole, picture]:
            for name, path in zip(COLUMNS, csvs, strict=True):
                getattr(self, name).round(4).to_csv(path, index=False, lineterminator="\n")
            whole.write_text(self.to_json(), "utf-8")
            self.plot().savefig(picture, format="png", dpi=130)
        return paths
