"""The columns that CSV and Parquet share."""

from typing import Any

from qtreebank.english.spacing import detokenise
from qtreebank.errors import QtreebankError
from qtreebank.formats import base
from qtreebank.formats.batch import Batch
from qtreebank.questions.record import to_columns
from qtreebank.trees import writer

Table = dict[str, list[Any]]


class TableWriter(base.Writer):
    """Writes a row for each question or tree. The first batch decides which."""

    names: list[str] | None = None

    def write(self, batch: Batch) -> None:
        table = to_columns(batch.questions) if batch.questions else _of_trees(batch)
        if self.names not in (None, list(table)):
            raise QtreebankError("a table holds questions or plain trees; convert each separately")
        self.write_table(table, first=self.names is None)
        self.names = list(table)

    def write_table(self, table: Table, *, first: bool) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        if self.names is None:
            self.write_table(to_columns([]), first=True)


def _of_trees(batch: Batch) -> Table:
    """Describe plain trees as the columns of a question describe its source."""
    texts = detokenise(batch.forest).texts
    for tree, item in batch.forest.origins.items.items() if batch.forest.origins else ():
        texts[tree] = item.text or texts[tree]
    return {
        "id": batch.ids,
        "source_file": [file for file, _ in batch.places],
        "source_index": [number for _, number in batch.places],
        "source_text": texts,
        "source_tokens": writer.tokens(batch.forest),
        "source_tags": writer.tags(batch.forest),
        "source_tree": writer.bracket_lines(batch.forest),
    }
