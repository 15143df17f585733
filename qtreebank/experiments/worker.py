"""A process that does one job, and writes a line for each step of its progress.

It is started afresh, not forked, which CUDA forbids, and not through `multiprocessing`, which
would run the user's script again.
"""

import json
import os
import pickle
import sys
from threading import Thread

from qtreebank.errors import QtreebankError


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def main() -> int:
    lines = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # what a library prints is no progress
    job = pickle.load(sys.stdin.buffer)  # from the parent, through a pipe
    Thread(target=_end_with_parent, daemon=True).start()
    try:
        job.run(lambda share: print(float(share), file=lines))
    except (QtreebankError, OSError) as error:
        print(json.dumps(str(error)), file=lines)
        return 1
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (EOFError, pickle.UnpicklingError, BrokenPipeError):  # the parent has been killed
        os._exit(1)
