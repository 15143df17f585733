"""Labels and words as small integers, and functions of them that run once for each."""

from collections.abc import Callable, Hashable, Iterable, Set
from typing import Any, TypeVar

import numpy as np

from qtreebank.trees.arrays import Array, distinct
from qtreebank.trees.labels import category, name_and_type

T = TypeVar("T")

# A stream starts a new vocabulary past this size, so that memory does not grow with the corpus.
RENEW_AT = 400_000


class Vocabulary(dict[str, int]):
    """Maps a text to its symbol, adding it if it is new. `texts` maps back. Symbol 0 is ""."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, texts: Iterable[str] = ("",)) -> None:
        self.texts = list(texts)
        super().__init__(zip(self.texts, range(len(self.texts)), strict=True))
        self._derived: dict[Hashable, Any] = {}
        self._halves: set[str] = set()
        self._indexed = 0  # how many texts `_halves` covers

    def __missing__(self, text: str) -> int:
        symbol = self[text] = len(self.texts)
        self.texts.append(text)
        return symbol

    def symbols(self, texts: Iterable[str]) -> Array:
        return np.fromiter(map(self.__getitem__, texts), np.int32)

    def spell(self, symbols: Array) -> list[str]:
        return list(map(self.texts.__getitem__, symbols.tolist()))

    def halves(self) -> Set[str]:
        """Return the names and the types in all labels such as `owl_n1@n_-_c_le`."""
        if (first := self._indexed) < len(self.texts):
            new, self._indexed = self.texts[first:], len(self.texts)
            if "@" in "".join(new):
                split = (name_and_type(text) for text in new if "@" in text)
                self._halves.update(*(halves for halves in split if len(halves) > 1))
        return self._halves

    def derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what `make` gave when this vocabulary first met `key`."""
        if key not in self._derived:
            self._derived[key] = make()
        return self._derived[key]

    def lookup(
        self,
        function: Callable[[str], Any],
        symbols: Array,
        dtype: type = np.int32,
        key: Hashable = None,
    ) -> Array:
        """Apply `function`, whose values are numbers from 0 up, to the text of each symbol.

        Results are kept under `key`, or the function itself: it runs once for each text.
        """
        return self.tabulate(
            lambda new: list(map(function, self.spell(new))), symbols, dtype, key or function
        )

    def tabulate(
        self, function: Callable[[Array], Any], symbols: Array, dtype: type, key: Hashable
    ) -> Array:
        """Like `lookup`, for a function that takes all the new symbols at once."""
        table = self._derived.get(key, _UNKNOWN)
        if len(table) < len(self.texts):
            grown: Array = np.full(len(self.texts) * 5 // 4 + 64, -1, dtype)
            grown[: len(table)] = table
            table = self._derived[key] = grown
        values = table.take(symbols)
        if len(values) and values.min() < 0:
            if len(symbols) < len(table) // 20:
                new = distinct(symbols[values < 0])
            else:
                met = np.zeros(len(table), bool)
                met[symbols] = True
                new = (met & (table < 0)).nonzero()[0]
            table[new] = function(new)
            values = table.take(symbols)
        return values

    def test(self, function: Callable[[str], bool], symbols: Array, key: Hashable = None) -> Array:
        """Return for each symbol whether `function` is true of its text."""
        return self.lookup(function, symbols, np.int8, key).view(bool)

    def rewrite(
        self, function: Callable[[str], str], symbols: Array, key: Hashable = None
    ) -> Array:
        """Return for each symbol the symbol of what `function` makes of its text."""
        return self.lookup(lambda text: self[function(text)], symbols, key=key or function)

    def categories(self, symbols: Array) -> Array:
        return self.rewrite(category, symbols)

    def combine(self, function: Callable[..., Any], *columns: Array, dtype: type) -> Array:
        """Apply a function of several texts once for each distinct row of symbols."""
        key = np.zeros(len(columns[0]), np.int64)
        for column in columns:
            _, first, key = np.unique(
                key * len(self.texts) + column, return_index=True, return_inverse=True
            )
        texts = [self.spell(column.take(first)) for column in columns]
        return np.array(list(map(function, *texts)), dtype).take(key)


_UNKNOWN: Array = np.zeros(0, np.int8)
_current = Vocabulary()


def current() -> Vocabulary:
    """Return the vocabulary that newly read trees share."""
    global _current
    if len(_current) > RENEW_AT:
        _current = Vocabulary()
    return _current
