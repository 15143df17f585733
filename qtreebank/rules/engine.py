"""Applies rules, stage by stage, to a whole forest at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from qtreebank.errors import EditError
from qtreebank.rules import answers
from qtreebank.rules.model import SOURCES, STAGES, TYPES, Condition, Rule
from qtreebank.trees.arrays import NOTHING, Array, distinct, firsts
from qtreebank.trees.forest import Forest
from qtreebank.tregex import rounds
from qtreebank.tregex.query import Found
from qtreebank.tregex.surgery import Surgery

TRAIL = "trail"  # note: which rules have made this tree, as an index into `Run.trails`
TYPE = "type"  # note: an index into TYPES, from 1

MOST_PASSES = 1000
MOST_COPIED = 30_000_000  # nodes that one rule may copy from one tree


class RuleFailure(Exception):
    """A rule could not be carried out on `tree`, a forest of one."""

    def __init__(self, rule: Rule, reason: str, tree: Forest) -> None:
        super().__init__(reason)
        self.rule, self.reason, self.tree = rule, reason, tree

    def error(self, tree: str) -> EditError:
        """Return the error for the user, given a name for the tree."""
        return EditError(f"{self.rule.place}: rule '{self.rule.name}', on {tree}: {self.reason}")


@dataclass
class Event:
    """What one rule did: the conditions that refused matches, and the trees that it made."""

    rule: Rule
    before: Forest
    matched: Array  # the numbers of the trees in `before` that it applied to
    blocked: list[tuple[Condition, Found]]
    after: Forest | None


class Run:
    """One pass of rules over one forest. An `observer` is told what each rule does."""

    def __init__(
        self, rules: Sequence[Rule], observer: Callable[[Event], None] | None = None
    ) -> None:
        self.rules, self.observer = rules, observer
        self.trails: list[tuple[Rule, ...]] = [()]

    def through(self, forest: Forest, stages: Sequence[str] = STAGES) -> Forest:
        for stage in stages:
            forest = self._stage(forest, stage)
        return forest

    def _stage(self, forest: Forest, stage: str) -> Forest:
        made = [forest.take(NOTHING)]
        for rule in self.rules:
            if rule.stage != stage or not len(forest):
                continue
            blocked: list[tuple[Condition, Found]] = []
            found = self._find(rule, forest, blocked if self.observer else None)
            try:
                after = self._apply(rule, forest, found) if len(found) else None
            except rounds.Stuck as stuck:
                raise RuleFailure(rule, stuck.reason, stuck.tree) from None
            if self.observer:
                matched = distinct(forest.tree_of(found.nodes))
                self.observer(Event(rule, forest, matched, blocked, after))
            if after is None:
                continue
            if rule.mode != "fork":
                forest = after
            elif stage in SOURCES:
                made.append(after)
            else:
                forest = Forest.join([forest, after])
        return Forest.join(made) if stage in SOURCES else forest

    def _find(
        self, rule: Rule, forest: Forest, blocked: list[tuple[Condition, Found]] | None = None
    ) -> Found:
        """Return the matches that meet the conditions and differ in some named node."""
        if not rule.query.names:
            return Found(rule.query.count(forest)[0], {})
        found = rule.query.all(forest)
        if len(firsts(found.nodes)) < len(found):
            table = np.array([found.nodes, *found.names.values()])
            order = np.lexsort(table)
            new = np.append(True, (np.diff(table[:, order]) != 0).any(axis=0))
            found = found.take(np.sort(order[new]))
        for condition in rule.conditions:
            if not len(found):
                break
            nodes = found.names[condition.subject]
            met = condition.query.holds(forest, nodes, found.names) == condition.wanted
            if blocked is not None and not met.all():
                blocked.append((condition, found.take((~met).nonzero()[0])))
            found = found.take(met.nonzero()[0])
        return found

    def _apply(self, rule: Rule, forest: Forest, found: Found) -> Forest:
        operation = partial(self._operate, rule)
        if rule.mode == "fork":
            return self._fork(rule, forest, found)
        if rule.mode == "reject":
            return forest.take(forest.others(forest.tree_of(found.nodes)))
        if rule.mode == "rewrite":
            return rounds.rewrite(forest, partial(self._first, rule), operation)
        if (rule.mode == "sweep" and not rule.repeats) or rule.mode == "score":
            return rounds.sweep(forest, found, operation, at_once=rule.at_once)

        done = []
        for _ in range(MOST_PASSES):
            if rule.mode == "split":
                done.append(forest.take(forest.others(forest.tree_of(found.nodes))))
                forest = self._fork(rule, forest, found)
            else:
                forest = rounds.sweep(forest, found, operation, at_once=rule.at_once)
            if not len(found := self._find(rule, forest)):
                return Forest.join([*done, forest])
            if forest.node_count > MOST_COPIED:
                break
        tree = forest.take(forest.tree_of(found.nodes[:1]))
        raise rounds.Stuck("the rule loops: its pattern still matches its own result", tree)

    def _first(self, rule: Rule, forest: Forest) -> Found:
        found = self._find(rule, forest)
        return found.take(firsts(forest.tree_of(found.nodes)))

    def _fork(self, rule: Rule, forest: Forest, found: Found) -> Forest:
        trees = forest.tree_of(found.nodes)
        copied = np.bincount(trees, minlength=len(forest)) * forest.size.take(forest.roots)
        if copied.max() > MOST_COPIED:
            reason = f"its matches would copy more than {MOST_COPIED:,} nodes"
            raise rounds.Stuck(reason, forest.take(np.array([copied.argmax()])))
        notes = answers.locate(forest, found.names, rule.answer, len(found)) if rule.answer else {}

        def operation(surgery: Surgery) -> None:
            for name, values in notes.items():
                surgery.set_note(name, values)
            self._operate(rule, surgery)

        return rounds.fork(forest, found, operation)

    def _operate(self, rule: Rule, surgery: Surgery) -> None:
        for operation in rule.operations:
            operation(surgery)
        if rule.type:
            surgery.set_note(TYPE, TYPES.index(rule.type) + 1)
        if rule.recorded:
            old, position = np.unique(
                surgery.forest.note(TRAIL)[surgery.trees], return_inverse=True
            )
            new = [self._extended(trail, rule) for trail in old.tolist()]
            surgery.set_note(TRAIL, np.array(new).take(position))

    def _extended(self, trail: int, rule: Rule) -> int:
        if rule in self.trails[trail]:
            return trail
        self.trails.append((*self.trails[trail], rule))
        return len(self.trails) - 1
