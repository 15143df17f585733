"""Seeded train, dev and test parts that keep each document, or each sentence, together."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from qtreebank.errors import QtreebankError
from qtreebank.formats.base import PARTS, UNITS
from qtreebank.formats.batch import Batch
from qtreebank.inputs import files
from qtreebank.inputs.treebanks import folder_of, plan

_RUN = 10  # consecutive sentences that are dealt out together


@dataclass(frozen=True)
class Split:
    """The shares of train, dev and test, or of train and test.

    `documents` are the names that are dealt out; by default, those that occur.

    >>> Split((80, 10, 10), seed=1).parts
    {'train': 0.8, 'dev': 0.1, 'test': 0.1}
    """

    shares: Sequence[float] = (80, 10, 10)
    seed: int = 0
    by: str = "document"
    documents: Collection[str] | None = None

    def __post_init__(self) -> None:
        sound = all(0 <= share < math.inf for share in self.shares) and any(self.shares)
        if len(self.shares) not in (2, 3) or not sound:
            raise QtreebankError("a split has shares such as 80,10,10, or 90,10 without dev")
        if self.by not in UNITS:
            raise QtreebankError(f"a split is by {' or '.join(UNITS)}, not by '{self.by}'")

    @cached_property
    def parts(self) -> dict[str, float]:
        """The fraction of each part that has one."""
        pairs = zip(PARTS if len(self.shares) == 3 else PARTS[::2], self.shares, strict=True)
        return {part: share / sum(self.shares) for part, share in pairs if share}

    def deal(self, batches: Iterable[Batch]) -> Iterator[tuple[str, Batch]]:
        """Yield what each batch holds of each part."""
        if self.by == "document" and self.documents is None:
            return self._deal_unknown(batches)
        if self.by == "document":
            return self._deal(batches, self._by_document(self.documents or ()))
        return self._deal(batches, self._by_sentence())

    def _deal(
        self, batches: Iterable[Batch], part_of: Callable[[str, int], str]
    ) -> Iterator[tuple[str, Batch]]:
        for batch in batches:
            known = {place: part_of(*place) for place in dict.fromkeys(batch.places)}
            parts = np.array([known[place] for place in batch.places])
            for part in self.parts:
                if len(rows := (parts == part).nonzero()[0]):
                    yield part, batch.take(rows)

    def _deal_unknown(self, batches: Iterable[Batch]) -> Iterator[tuple[str, Batch]]:
        """Hold the batches in a temporary file until all their documents are known."""
        import pickle
        import tempfile

        documents: set[str] = set()
        count = 0
        with tempfile.TemporaryFile() as held:
            for batch in batches:
                documents.update(file for file, _ in batch.places)
                pickle.dump(batch, held)
                count += 1
            held.seek(0)
            part_of = self._by_document(documents, warn=True)
            yield from self._deal((pickle.load(held) for _ in range(count)), part_of)

    def _lot(self, *names: object) -> float:
        """Return a number from 0 up to 1 that depends on nothing but the seed and the names."""
        import hashlib

        key = "\n".join(map(str, (self.seed, *names))).encode(errors="surrogateescape")
        return int.from_bytes(hashlib.sha256(key).digest()[:6], "big") / (1 << 48)

    @cached_property
    def _line(self) -> list[str]:
        """The parts from the lowest lots up. With train between them, dev and test never trade."""
        return [part for part in ("test", "train", "dev") if part in self.parts]

    def _drawn(self, lot: float) -> str:
        cuts = list(accumulate(self.parts[part] for part in self._line))
        return self._line[bisect_right(cuts[:-1], lot)]

    def _by_document(
        self, documents: Collection[str], *, warn: bool = False
    ) -> Callable[[str, int], str]:
        """Let each document draw its part, then move as few as give every part a fair number."""
        names = sorted(set(documents), key=self._lot)
        if 0 < len(names) < len(self.parts):
            has = "is a single document" if len(names) == 1 else f"has {len(names)} documents"
            raise QtreebankError(
                f"the corpus {has}, too few for {len(self.parts)} parts; "
                "use --split-by sentence to split inside documents"
            )
        drawn = [self._drawn(self._lot(name)) for name in names]
        counts = self._fair(Counter(drawn))
        dealt = [part for part in self._line for _ in range(counts[part])]
        if warn and dealt != drawn:
            files.warn(
                f"with only {len(names):,} documents, their parts depend on which occur; if some "
                "gave no questions, name the treebank with --documents to split as it is split"
            )
        table = dict(zip(names, dealt, strict=True))
        return lambda file, _: table.get(file) or self._drawn(self._lot(file))

    def _fair(self, drawn: Counter[str]) -> Counter[str]:
        """Give the smaller parts from half to one and a half times their due, and at least one."""
        total = left = drawn.total()
        *smaller, largest = sorted(self.parts, key=self.parts.__getitem__)
        counts: Counter[str] = Counter()
        for at, part in enumerate(smaller if total else ()):
            due = round(self.parts[part] * total, 6)
            most = min(math.floor(due * 1.5), left - len(smaller) + at)
            counts[part] = max(1, min(max(drawn[part], math.ceil(due / 2)), most))
            left -= counts[part]
        counts[largest] = left
        return counts

    def _by_sentence(self) -> Callable[[str, int], str]:
        @lru_cache(maxsize=1024)
        def dealt(file: str, run: int) -> list[str]:
            """Give the sentences of a run one lot from each tenth of the range."""
            ranks = sorted(range(_RUN), key=lambda at: self._lot(file, run, at))
            offset = self._lot(file, run)
            return [self._drawn((rank + offset) / _RUN) for rank in ranks]

        return lambda file, number: dealt(file, (number - 1) // _RUN)[(number - 1) % _RUN]


def documents_of(paths: Iterable[str], encoding: str = "utf-8") -> list[str]:
    """Return the names that records give to the files of a treebank."""
    from qtreebank.questions.sentences import document_name

    parts = plan(files.find(paths, encoding, quiet=True), encoding)
    folder = folder_of(parts)
    return [document_name(name, folder) for part in parts for name in part.files]
