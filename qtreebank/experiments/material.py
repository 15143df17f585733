"""Gathers an experiment's data: reads, generates, and removes what the test sets hold."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from qtreebank.errors import QtreebankError
from qtreebank.experiments.conditions import GENERATED, GOLD, REPEATED, conditions, tokens
from qtreebank.experiments.conventions import Conventions
from qtreebank.experiments.corpora import Corpus, Reader
from qtreebank.experiments.options import Options, is_path
from qtreebank.experiments.overlap import Overlap, key
from qtreebank.experiments.parts import Part
from qtreebank.experiments.schedule import Say
from qtreebank.experiments.trainers import Sentence
from qtreebank.inputs.files import warn
from qtreebank.questions.generate import generate
from qtreebank.trees.treebank import Treebank


class Material:
    """The treebank, the test sets and the conditions."""

    def __init__(self, options: Options, say: Say) -> None:
        self._options, self._say = options, say
        conventions = Conventions.load(options.conventions)
        self._reader = Reader(options.task, conventions, options.encoding, options.on_bad)
        self.tests = self._apart("test")
        self.overlap = Overlap(self.tests)
        train, gold = self._joined("train"), self._joined("gold")
        self.treebank = self._clean(train)
        gold_questions = self._clean(gold) if gold.sentences and GOLD in options.kinds else []
        sets = []
        if {GENERATED, REPEATED} & {*options.kinds}:
            sets = _distinct([*self._apart("questions"), *self._generated(train)])
        self.conditions = conditions(
            self.treebank,
            {corpus.name: self._clean(corpus) for corpus in sets},
            gold_questions,
            kinds=options.kinds,
            curve=options.shares,
            seed=options.seed,
        )

    def _apart(self, role: str) -> list[Corpus]:
        given = self._options.corpora[role]
        corpora = [self._reader.corpus(data, name) for name, data in given]
        counts = Counter(corpus.name for corpus in corpora)
        for corpus, (_, data) in zip(corpora, given, strict=True):
            if counts[corpus.name] > 1 and is_path(data):
                folder = os.path.dirname(os.path.abspath(Part.parse(data).path))
                corpus.name = f"{os.path.basename(folder)}/{corpus.name}"
        return _distinct(corpora)

    def _joined(self, role: str) -> Corpus:
        whole = Corpus(role)
        for name, data in self._options.corpora[role]:
            corpus = self._reader.corpus(data, name)
            whole.sentences += corpus.sentences
            whole.sources += corpus.sources
            whole.trees += corpus.trees
        return whole

    def _clean(self, corpus: Corpus) -> list[Sentence]:
        before = len(self.overlap.found)
        kept = self.overlap.removed_from(corpus)
        for row in self.overlap.found[before:]:
            what = "{data}: removed {removed:,} {reason} the test set {test}".format(**row)
            warn(f"{what}, such as: {row['example'][:70]}")
        if not kept:
            raise QtreebankError(f"{corpus.name}: nothing is left without the test sentences")
        self._say(f"{corpus.name}: {len(kept):,} sentences, {tokens(kept):,} tokens")
        return kept

    def _generated(self, train: Corpus) -> Iterator[Corpus]:
        options = self._options
        if not options.engines:
            return
        others = options.corpora["questions_from"]
        trees = (
            [t for _, data in others for t in self._reader.trees(data)] if others else train.trees
        )
        if not trees:
            raise QtreebankError("there are no trees to generate from; see --questions-from")
        self._check_like()
        bank, trained = Treebank(trees), {key(sentence.words) for sentence in train.sentences}
        for engine in options.engines:
            self._say(f"generating questions from {len(bank):,} sentences with the {engine} engine")
            questions = list(
                generate(
                    bank,
                    like=options.like,
                    patterns=options.patterns,
                    add_patterns=options.add_patterns,
                    engine=engine,
                    fallback=options.fallback,
                    on_bad=options.on_bad,
                )
            )
            if not questions:
                raise QtreebankError(f"the {engine} engine made no questions of these sentences")
            if own := sum(question.engine != engine for question in questions):
                self._say(f"{own:,} of {len(questions):,} come from the fallback, the tree engine")
            if others and (new := sum(key(q.source.text) not in trained for q in questions)):
                warn(
                    f"{new:,} of {len(questions):,} questions are made from sentences outside the "
                    "training treebank; a gain may come from their words"
                )
            yield self._reader.of_items(engine, [*questions])

    def _check_like(self) -> None:
        like = self._options.like
        for _, data in self._options.corpora["test"] if like and os.path.exists(like) else ():
            if like and is_path(data) and os.path.samefile(like, Part.parse(data).path):
                warn(f"{like} is a test set, so the mix of questions is tuned to the test")

    def sizes(self) -> list[dict[str, Any]]:
        sets: list[tuple[str, str, Sequence[Sentence]]] = [("train", "treebank", self.treebank)]
        sets += [("added", condition.name, condition.added) for condition in self.conditions[1:]]
        sets += [("test", test.name, test.sentences) for test in self.tests]
        return [
            {"role": role, "name": name, "sentences": len(sentences), "tokens": tokens(sentences)}
            for role, name, sentences in sets
        ]


def _distinct(corpora: list[Corpus]) -> list[Corpus]:
    """Number the corpora that share a name."""
    seen: Counter[str] = Counter()
    for corpus in corpora:
        seen[name := corpus.name] += 1
        corpus.name += f"-{seen[name]}" * (seen[name] > 1)
    return corpora
