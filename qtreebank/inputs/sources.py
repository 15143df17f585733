"""The files behind each path that a user named, and whether they have changed since."""

import os
import time
from dataclasses import dataclass, field
from typing import Any

from qtreebank.inputs import files
from qtreebank.inputs.files import tables

Stamp = list[Any]  # size, modification time, status change time, inode, digest

_TICK = 20_000_000  # nanoseconds within which a file system may give two writes the same time
_COARSE_TICK = 2_000_000_000


@dataclass
class Source:
    """A file or a folder, and the treebank files that it stands for.

    A `path` of "" marks what cannot be read again: a pipe, or trees from memory.
    """

    path: str
    encoding: str
    files: list[str]
    stamps: list[Stamp] = field(default_factory=list)

    def present(self) -> "Source":
        """Return the source as it is now."""
        if os.path.isdir(self.path):
            names = files.in_folder(self.path, self.encoding, quiet=True)[0]
        else:
            names = [self.path] if os.path.isfile(self.path) else []
        return Source(self.path, self.encoding, names)

    def stamped(self) -> "Source":
        """Return the source with the present state of each file, to be called before reading."""
        if files.STDIN in self.files or not all(map(_is_stored, self.files)):
            return Source("", self.encoding, self.files)
        states = list(map(_state, self.files))
        # Until its tick is over, a file can change without its times showing it.
        ticks = ((at, _TICK if at % 10**9 else _COARSE_TICK) for _, _, at, _ in states)
        wait = max((min(tick, at + tick - time.time_ns()) for at, tick in ticks), default=0)
        time.sleep(max(0, wait) / 1e9)
        stamps = [[*state, _digest(name)] for state, name in zip(states, self.files, strict=True)]
        return Source(self.path, self.encoding, self.files, stamps)

    def change(self, now: "Source") -> str:
        """Name a difference between the stamped files and the present ones; "" if there is none."""
        if now.files != self.files:
            for name in sorted(set(self.files) ^ set(now.files)):
                return f"{name} {'is new' if name in now.files else 'is gone'}"
        for name, (*state, digest) in zip(self.files, self.stamps, strict=True):
            present = _state(name)
            # The status change time cannot be set back, except that Windows does not keep one.
            untouched = present == state and os.name == "posix"
            if not untouched and (present[0] != state[0] or _digest(name) != digest):
                return f"{name} has changed"
        return ""

    def record(self, folder: str) -> dict[str, Any]:
        """Describe the source for a file in `folder`, as plain data."""
        places = []
        if self.path:
            absolute = os.path.abspath(self.path)
            same_drive = os.path.splitdrive(absolute)[0] == os.path.splitdrive(folder)[0]
            places = [os.path.relpath(absolute, folder) if same_drive else absolute, absolute]
        below = [name[len(self.path) :].lstrip(os.sep * bool(self.path)) for name in self.files]
        return {
            "given": self.path,
            "places": places,
            "encoding": self.encoding,
            "files": below,
            "stamps": self.stamps,
        }

    @classmethod
    def from_record(cls, record: dict[str, Any], folder: str) -> "Source":
        """Find a source again: in the same place relative to `folder`, or else where it was."""

        def names(path: str) -> list[str]:
            inside = os.path.join(path, "")
            return [inside + name if name else path for name in record["files"]]

        path = ""
        for place in record["places"]:
            path = os.path.normpath(os.path.join(folder, place))
            if any(map(_is_stored, names(path))):
                break
        if path == os.path.abspath(record["given"]):
            path = record["given"]
        return cls(path, record["encoding"], names(path), record["stamps"])


def _is_stored(name: str) -> bool:
    return os.path.isfile(name) or files.is_profile(name)


def _state(name: str) -> list[int]:
    """Sum up the status of a file, or of the tables of a profile."""
    each = [(s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for s in map(os.stat, tables(name))]
    sizes, modified, changed, inodes = zip(*each, strict=True)
    return [sum(sizes), max(modified), max(changed), sum(inodes)]


def _digest(name: str) -> str:
    import hashlib

    digest = hashlib.sha256()
    for path in tables(name):
        digest.update(path[len(name) :].lstrip(os.sep).encode())
        with open(path, "rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()
