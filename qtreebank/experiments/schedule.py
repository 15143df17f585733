"""Runs the jobs that are left, side by side, and shows how far they are."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock

from tqdm import tqdm

from qtreebank.errors import QtreebankError
from qtreebank.experiments.jobs import Job
from qtreebank.experiments.trainers import Progress

Say = Callable[[str], object]

_LINE_EVERY = 60  # seconds between lines of progress, where there is no terminal for a bar


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def duration(seconds: float) -> str:
    """
    >>> duration(42), duration(400), duration(9000)
    ('42 s', '7 min', '2.5 h')
    """
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


class Schedule:
    """The unfinished jobs, longest first, for at most `width` processes."""

    def __init__(self, jobs: Sequence[Job], width: int) -> None:
        distinct = {job.folder: job for job in reversed(jobs)}.values()
        left = [job for job in distinct if not job.finished]
        self._seconds = {
            job.folder: 2 if job.trained else job.trainer.estimate(job.sentences) for job in left
        }
        self.jobs = sorted(left, key=lambda job: -self._seconds[job.folder])
        self.width = max(1, min(width, len(left)))
        self.reused = sum(job.trained for job in distinct)
        self.new = len(distinct) - self.reused

    def __str__(self) -> str:
        loads = [0.0] * self.width
        for job in self.jobs:
            loads[loads.index(min(loads))] += self._seconds[job.folder]
        text = f"models: {self.reused} reused, {self.new} to train"
        if self.new:
            text += f", {self.width} at a time, in about {duration(max(5, *loads))}"
        return text

    def run(self, say: Say | None) -> None:
        workers, meter = _Workers(max(1, cores() // self.width)), _Meter(self._seconds, say)

        def do(job: Job) -> None:
            start, progress = time.monotonic(), partial(meter.update, job)
            job.run(progress) if self.width == 1 else workers.run(job, progress)
            meter.finish(job, time.monotonic() - start)

        with meter.bar, ThreadPoolExecutor(self.width) as pool:
            if self.width == 1:  # in this thread, which alone hears Ctrl-C
                for job in self.jobs:
                    do(job)
                return
            try:
                for future in as_completed([pool.submit(do, job) for job in self.jobs]):
                    future.result()
            finally:
                workers.stop()


class _Workers:
    def __init__(self, threads: int) -> None:
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self._env = {"OMP_NUM_THREADS": str(threads), **os.environ, "PYTHONPATH": path}
        self._children: list[subprocess.Popen[bytes]] = []
        self._stopped, self._lock = False, Lock()

    def run(self, job: Job, progress: Progress) -> None:
        command, pipe = [sys.executable, "-m", "qtreebank.experiments.worker"], subprocess.PIPE
        with self._lock:
            if self._stopped:
                raise InterruptedError
            child = subprocess.Popen(  # in its own session, so that Ctrl-C reaches only us
                command, stdin=pipe, stdout=pipe, env=self._env, start_new_session=True
            )
            self._children.append(child)
        reason = ""
        with suppress(BrokenPipeError), child:
            assert child.stdin and child.stdout
            pickle.dump(job, child.stdin)
            child.stdin.flush()
            for message in map(json.loads, child.stdout):
                if isinstance(message, str):
                    reason = message
                else:
                    progress(message)
            child.wait()
        if child.returncode:
            killed = "its process was killed; if memory ran out, lower --jobs"
            reason = reason or (killed if child.returncode < 0 else "its process failed, as above")
            raise QtreebankError(f"{job.name}, {job.condition}: {reason}")

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for child in self._children:
                child.kill()


class _Meter:
    def __init__(self, seconds: dict[Path, float], say: Say | None) -> None:
        self._seconds, self._say = seconds, say
        self._shares = dict.fromkeys(seconds, 0.0)
        self._start = self._said = time.monotonic()
        self._finished = 0
        layout = "training {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
        hidden = None if say and seconds else True  # None: unless on a terminal
        self.bar = tqdm(total=1, bar_format=layout, leave=False, disable=hidden, smoothing=0)

    def update(self, job: Job, share: float) -> None:
        self._shares[job.folder] = min(share, 1)
        work = sum(self._seconds[folder] * part for folder, part in self._shares.items())
        done, now = min(1, work / (sum(self._seconds.values()) or 1)), time.monotonic()
        self.bar.n = done
        self.bar.refresh()
        if self._say and self.bar.disable and 0 < done < 1 and now > self._said + _LINE_EVERY:
            self._said = now
            left = (now - self._start) * (1 - done) / done
            self._say(f"{done:.0%} done, about {duration(left)} left")

    def finish(self, job: Job, seconds: float) -> None:
        self._finished += 1
        self._said = time.monotonic()
        self.update(job, 1)
        if self._say:
            count = f"{self._finished}/{len(self._seconds)}"
            with tqdm.external_write_mode(sys.stderr):
                self._say(f"[{count}] {job.name}, {job.condition}: {duration(seconds)}")
