"""The SimpleMRS of each question on a line; an empty line for a question that has none."""

from qtreebank.formats import base
from qtreebank.formats.batch import Batch
from qtreebank.inputs.files import warn
from qtreebank.mrs.decoding import one_line

SUFFIX = ".mrs"


class Writer(base.Writer):
    written = lacking = 0

    def write(self, batch: Batch) -> None:
        lines = [one_line(question.mrs or "") for question in batch.questions]
        self.written += len(lines)
        self.lacking += lines.count("")
        self.out.write("".join([line + "\n" for line in lines]))

    def finish(self) -> None:
        if self.lacking:
            warn(
                f"mrs: an empty line stands for each question without an MRS, {self.lacking:,} of "
                f"{self.written:,}; only `generate --engine mrs` makes MRSs"
            )
