"""An experiment from end to end."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qtreebank.experiments.comparison import Comparison, Row
from qtreebank.experiments.conditions import shuffled
from qtreebank.experiments.jobs import CARD, Job, check_folder, check_target
from qtreebank.experiments.material import Material
from qtreebank.experiments.options import Corpora, Options
from qtreebank.experiments.results import Results
from qtreebank.experiments.schedule import Schedule, cores
from qtreebank.extras import require


def experiment(kind: str, *, train: Corpora, test: Corpora, **options: Any) -> Results:
    """Train a "tagger" or "parser" with and without generated questions, and score each model.

    The further keywords are those of `Options`. Nothing is kept on disk without `output`,
    `work` or `save_models`.
    """
    chosen = Options(kind=kind, train=train, test=test, **options)
    with work_folder(chosen) as work:
        return Experiment(chosen, work).run()


@contextmanager
def work_folder(options: Options) -> Iterator[Path]:
    if options.work or options.output:
        yield Path(options.work or Path(options.output or "", "work"))
    else:
        with TemporaryDirectory(prefix="qtreebank-") as folder:
            yield Path(folder)


class Experiment:
    """Making one prepares the data and says how long `run` will take."""

    def __init__(self, options: Options, work: Path) -> None:
        require("experiments", "conllu", "matplotlib", "pandas")
        for trainer in options.trainers.values():
            trainer.check()
        self._options, self._work = options, work
        self._material = material = Material(options, self._say)
        tests = {test.name: test.sentences for test in material.tests}
        self._jobs: dict[tuple[str, str], list[Job]] = {}  # the runs of a trainer and condition
        for condition in material.conditions:
            for seed in range(options.seed, options.seed + options.runs):
                sentences = shuffled([*material.treebank, *condition.added], seed)
                for name, trainer in options.trainers.items():
                    data = sentences, tests, options.gold_tags, work
                    job = Job(name, condition.name, trainer, seed, *data)
                    self._jobs.setdefault((name, condition.name), []).append(job)
        jobs = [job for runs in self._jobs.values() for job in runs]
        self._schedule = Schedule(jobs, options.jobs or cores())
        cards = (card for name in options.trainers for card in work.glob(f"{name}-*/model/{CARD}"))
        if self._schedule.new and {card.parent for card in cards} - {job.model for job in jobs}:
            self._say(f"{work} holds other models, whose data or settings differ; they are kept")
        self._say(str(self._schedule))

    def _say(self, message: str) -> None:
        if not self._options.quiet:
            print(message, file=sys.stderr, flush=True)

    def run(self) -> Results:
        options, targets = self._options, self._targets()
        if options.output:
            check_folder(Path(options.output))
        check_folder(self._work)
        for target in targets:
            check_target(target)
        self._schedule.run(None if options.quiet else self._say)
        for target, job in targets.items():
            job.save(target)
            self._say(f"saved {target}")
        results = self._results()
        if options.output:
            paths = results.write(options.output)
            self._say(f"wrote {', '.join(path.name for path in paths)} in {options.output}")
        return results

    def _targets(self) -> dict[Path, Job]:
        """Return where to save the first run of each condition, but for the curve's."""
        if not (folder := self._options.save_models):
            return {}
        whole = {condition.name for condition in self._material.conditions if condition.share == 1}
        return {
            Path(folder, re.sub(r"[^\w.=-]", "_", f"{trainer}-{condition}")): runs[0]
            for (trainer, condition), runs in self._jobs.items()
            if condition in whole
        }

    def _results(self) -> Results:
        options, material = self._options, self._material
        known = {word for sentence in material.treebank for word in sentence.words}
        rows: dict[str, list[Row]] = {"scores": [], "by_type": [], "confusions": [], "curve": []}
        for trainer in options.trainers:
            for test in material.tests:
                jobs = (self._jobs[trainer, condition.name] for condition in material.conditions)
                found = [[job.predicted(test.name) for job in runs] for runs in jobs]
                compared = Comparison(
                    options.task, test.sentences, material.conditions, found, known, options.seed
                )
                for name, table in rows.items():
                    place = {"trainer": trainer, "test": test.name}
                    table += [place | row for row in getattr(compared, name)()]
        rows |= {"data": material.sizes(), "overlap": material.overlap.found}
        cards = (runs[0].card for runs in self._jobs.values())
        versions = {name: number for card in cards for name, number in card["versions"].items()}
        return Results.of(rows, options.described() | {"versions": versions})
