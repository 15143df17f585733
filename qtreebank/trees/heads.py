"""Head finding, by tables in files: `collins.txt` for Penn trees, `erg/heads.txt` for the ERG."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from qtreebank.data import data_folder
from qtreebank.errors import InputError
from qtreebank.trees import walks
from qtreebank.trees.arrays import Array
from qtreebank.trees.forest import Forest
from qtreebank.trees.labels import category, rule_family

_LAST = 1 << 14  # the rank of a child that no rule names
_NAMED_RIGHT_HEADED = re.compile(r"[^_]+(?:-hdn?_|_crd)")


class HeadRules:
    """Chooses one child of every phrase as its head, whatever its label."""

    def __init__(self, text: str, file: str | None = None) -> None:
        rules: list[tuple[str, bool, list[list[str]]]] = []
        named: dict[str, list[str]] = {"conjunctions": [], "punctuation": []}
        for number, line in enumerate(text.splitlines(), 1):
            name, *words = line.split() or ["#"]
            if name in named:
                named[name] += words
            elif words[:1] in (["left"], ["right"]):
                rules.append((name, words[0] == "right", [word.split("|") for word in words[1:]]))
            elif not name.startswith("#"):
                raise InputError("expected a category, then 'left' or 'right'", file, number)
        known = {name for name, _, _ in rules}.union(*named.values())
        known.update(child for _, _, groups in rules for group in groups for child in group)
        self._codes = {name: code for code, name in enumerate(sorted(known), 1)}

        # Lower ranks win. Among equals the first wins, or the last if the rank is odd.
        self._ranks = np.full((len(known) + 2, len(known) + 2), _LAST, np.int16)
        self._ranks[-1] += 1  # a spare code, for a parent whose head is its last child
        rank = 0
        for name, from_right, groups in rules:
            row = self._ranks[self._codes[name]]
            row[row >= _LAST] = _LAST + from_right
            for group in groups:
                rank += 2
                children = [self._codes[child] for child in group]
                row[children] = np.minimum(row[children], rank + from_right)
        self._conjunction, self._punctuation = (
            np.isin(np.arange(len(self._ranks)), [self._codes[name] for name in names])
            for names in named.values()
        )

    def _code(self, label: str) -> int:
        return self._codes.get(category(label), 0)

    def _codes_of(self, forest: Forest, nodes: Array) -> Array:
        return forest.vocabulary.lookup(self._code, forest.label.take(nodes))

    def head(self, forest: Forest, nodes: Array) -> walks.Pairs:
        """Walk from each node that has children to its head child."""
        phrases, heads = walks.first_child(forest, nodes)
        rows, child = walks.next_sister(forest, heads)
        if not len(rows):
            return phrases, heads
        ranks = self._ranks.ravel()
        row = self._codes_of(forest, heads - 1) * len(self._ranks)
        code = self._codes_of(forest, heads)
        best = ranks.take(row + code)
        after_conjunction = np.zeros(len(heads), bool)
        before = code.take(rows)
        while len(rows):
            code = self._codes_of(forest, child)
            rank = ranks.take(row.take(rows) + code)
            won = (rank - (rank & 1) < best.take(rows)).nonzero()[0]
            winners = rows.take(won)
            best[winners], heads[winners] = rank.take(won), child.take(won)
            after_conjunction[winners] = self._conjunction.take(before.take(won))
            kept, child = walks.next_sister(forest, child)
            rows, before = rows.take(kept), code.take(kept)

        rows = (after_conjunction & (best < _LAST)).nonzero()[0]
        kept, before = walks.then(*[walks.previous_sister] * 2)(forest, heads.take(rows))
        mark = self._punctuation.take(self._codes_of(forest, before))
        conjunct = ~mark | (forest.size.take(before) != 2)
        heads[rows.take(kept)[conjunct]] = before[conjunct]
        return phrases, heads


class _DefaultRules(HeadRules):
    """Takes the ERG's head for a label that names a rule, so that one forest may hold both."""

    def _code(self, label: str) -> int:
        code = super()._code(label)
        if not code and rule_family(label) and _is_right_headed(label.partition("@")[0]):
            return len(self._ranks) - 1
        return code


@cache
def default_heads() -> HeadRules:
    """Return Collins's rules, as in Tregex, together with the ERG's."""
    return _DefaultRules(Path(__file__).with_name("collins.txt").read_text(encoding="utf-8"))


@cache
def _erg_heads() -> dict[str, str]:
    """Map each listed rule to its head daughter: left, right or only."""
    text = (data_folder("patterns") / "erg" / "heads.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in text.splitlines() if line.strip() and line[0] != "#")
    return {f"{family}_{ending}": side for family, side, *endings in rows for ending in endings}


def is_erg_rule(name: str) -> bool:
    """Tell whether the ERG has a phrasal rule, a lexical rule or a root of this name.

    >>> [is_erg_rule(name) for name in ("sb-hd_mc_c", "n_pl_olr", "root_strict", "sb-hd_new_c")]
    [True, True, True, False]
    """
    return name.partition("@")[0] in _erg_heads()


def _is_right_headed(rule: str) -> bool:
    heads = _erg_heads()
    if rule in heads:
        return heads[rule] == "right"
    for part in (_stem, rule_family):
        wanted = part(rule)
        if alike := next((name for name in heads if part(name) == wanted), None):
            return heads[alike] == "right"
    return bool(_NAMED_RIGHT_HEADED.match(rule))


def _stem(rule: str) -> str:
    """Return a rule's family and the next word of its name, as in `cl-cl_runon`."""
    family, _, rest = rule.partition("_")
    return f"{family}_{re.split('[-_]', rest)[0]}"
