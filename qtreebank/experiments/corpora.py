"""Reads the corpora of an experiment, whatever their format."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from qtreebank.errors import InputError
from qtreebank.experiments import conllu_files
from qtreebank.experiments.conventions import Conventions
from qtreebank.experiments.parts import Part
from qtreebank.experiments.sentences import from_trees, is_question
from qtreebank.experiments.trainers import Sentence, Task
from qtreebank.formats import jsonl
from qtreebank.inputs import files
from qtreebank.inputs.files import StrPath, warn
from qtreebank.inputs.needs import need_trees
from qtreebank.inputs.treebanks import read
from qtreebank.questions.record import Question
from qtreebank.trees.reader import OnBad
from qtreebank.trees.tree import Tree
from qtreebank.trees.treebank import Treebank

Data = StrPath | Treebank | Iterable[Tree] | Iterable[Question]
T = TypeVar("T")


@dataclass
class Corpus:
    """Sentences, and for generated questions the text that each was made from."""

    name: str
    sentences: list[Sentence] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    trees: list[Tree] = field(default_factory=list)  # as read, to generate from; none in CoNLL-U


@dataclass
class Reader:
    task: Task
    conventions: Conventions
    encoding: str = "utf-8"
    on_bad: OnBad | None = None

    def corpus(self, data: Data, name: str = "") -> Corpus:
        """Read a path with its selectors, or take trees or questions. It must have sentences."""
        if isinstance(data, str | os.PathLike):
            part = Part.parse(data)
            corpus = self._part(part)
            corpus.name = name or part.name
        else:
            corpus = self.of_items(name, list(data))
        if not corpus.sentences:
            place = os.fspath(data) if isinstance(data, str | os.PathLike) else name
            raise InputError("there are no such sentences", place)
        return corpus

    def trees(self, data: Data) -> list[Tree]:
        """Return trees to generate from. They may be MRSs alone, which have no sentence."""
        if isinstance(data, str | os.PathLike) and (part := Part.parse(data)).asking is None:
            return self._trees(part)
        return self.corpus(data).trees

    def of_items(
        self, name: str, items: list[Tree | Question], asking: bool | None = None
    ) -> Corpus:
        trees = [item.tree if isinstance(item, Question) else item for item in items]
        parsed = self.task == "dependencies"
        made = from_trees(trees, self.conventions, parsed=parsed, on_bad=self.on_bad)
        corpus = Corpus(name)
        for item, tree, sentence in zip(items, trees, made, strict=True):
            if sentence and asking in (None, is_question(sentence)):
                corpus.sentences.append(sentence)
                corpus.sources.append(item.source.text if isinstance(item, Question) else "")
                corpus.trees.append(tree)
        return corpus

    def _part(self, part: Part) -> Corpus:
        if names := conllu_files.find(part.path, self.encoding):
            if self.task == "brackets":
                reason = "a constituency parser needs bracketed trees; for CoNLL-U choose udpipe"
                raise InputError(reason, part.path)
            sentences = _chosen(part, self._conllu(part.among(names)))
            kept = [s for s in sentences if part.asking in (None, is_question(s))]
            return Corpus(part.name, kept, [""] * len(kept))
        if os.path.isfile(part.path) and jsonl.holds_records(part.path):
            part.among([part.path])
            records = enumerate((q for _, q in jsonl.numbered(part.path, self.on_bad)), 1)
            return self.of_items(part.name, [*_chosen(part, records)], part.asking)
        trees = Treebank(need_trees(Treebank(self._trees(part)).batches, self.on_bad))
        return self.of_items(part.name, [*trees], part.asking)

    def _trees(self, part: Part) -> list[Tree]:
        names = part.among(files.find([part.path], self.encoding))
        return _chosen(part, _numbered(read(names, encoding=self.encoding, on_bad=self.on_bad)))

    def _conllu(self, names: list[str]) -> Iterator[tuple[int, Sentence]]:
        parsed, before = self.task == "dependencies", 0
        for name in names:
            number = 0
            found = conllu_files.read(
                name, parsed=parsed, encoding=self.encoding, on_bad=self.on_bad
            )
            for number, sentence in found:
                tokens = map(self.conventions.token, sentence.words, sentence.tags)
                words, tags = zip(*tokens, strict=True)
                yield before + number, replace(sentence, words=words, tags=tags)
            before += number


def _numbered(trees: Treebank) -> Iterator[tuple[int, Tree]]:
    """Number the trees on through all files. One that was skipped keeps its number."""
    total, last_file, last = 0, "", 0
    for tree in trees:
        file, _, number = tree.origin or ("", 0, last + 1)
        has_id = tree.forest.origins and tree.position in tree.forest.origins.items
        total += 1 if has_id else max(1, number - last if file == last_file else number)
        last_file, last = file, number
        yield total, tree


def _chosen(part: Part, numbered: Iterable[tuple[int, T]]) -> list[T]:
    items = list(numbered)
    total = items[-1][0] if items else 0
    if any(total < last < float("inf") for _, last in part.trees):
        warn(f"{part.name}: there are only {total:,} trees")
    return [item for number, item in items if part.has_tree(number)]
