"""Time reading a profile for `search`, against PyDelphin's `derivation.from_string` alone.

Usage: python benchmarks/erg_reading.py PROFILE [ROUNDS]
"""

import logging
import os
import subprocess
import sys
import time

from delphin import derivation

import qtreebank as qt
from qtreebank.erg.profiles import read_profile

PATTERN = "hd-cmp_u_c < hd-cmp_u_c"


def main(profile: str, rounds: int) -> None:
    logging.disable()
    strings = [item.derivation for item in read_profile(profile) if item.derivation]
    command = [sys.executable, "-m", "qtreebank", "search", "--count", PATTERN, profile]

    def from_string() -> None:
        for string in strings:
            derivation.from_string(string)

    tasks = {
        "from_string": from_string,
        "qt.read": lambda: qt.read(profile),
        "whole command": lambda: subprocess.run(command, capture_output=True, check=True),
    }
    best = dict.fromkeys(tasks, float("inf"))
    for _ in range(rounds):
        for name, task in tasks.items():
            start = _processor_time()
            task()
            best[name] = min(best[name], _processor_time() - start)
    print(f"{len(strings):,} derivations; processor time, best of {rounds}")
    for name, seconds in best.items():
        print(f"{name:<15}{seconds:6.3f} s {seconds / best['from_string']:6.2f}")


def _processor_time() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 7)
