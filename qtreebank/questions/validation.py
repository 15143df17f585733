"""Checks that trees are well formed, with known labels and paired indices."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from qtreebank.english.wordlists import word_set
from qtreebank.erg.penn import to_penn
from qtreebank.errors import InputError
from qtreebank.questions.indices import indexed
from qtreebank.trees import walks
from qtreebank.trees.arrays import Array, firsts
from qtreebank.trees.forest import HOLLOW, Forest
from qtreebank.trees.labels import EMPTY, WRAPPERS, Label, escape
from qtreebank.trees.treebank import Trees, batches

Faults = tuple[Array, str]  # nodes, and what is wrong with each; {} stands for its label


def validate(trees: Trees) -> Iterator[InputError]:
    """Yield an error for each kind of fault in each tree: none if all are valid.

    Derivations are checked as the Penn trees that they become.

    >>> from qtreebank import Tree
    >>> [fault.reason for fault in validate(Tree.parse("(S (NP-1 (NN rain)) (VP (VBZ falls)))"))]
    ['the index of NP-1 has no partner']
    """
    seen = 0
    for forest in map(to_penn, batches(trees)):
        for tree, reason in tree_faults(forest):
            place = forest.origins.of(tree) if forest.origins else (None, None, seen + tree + 1)
            yield InputError(reason, *place)
        seen += len(forest)


def tree_faults(forest: Forest, *, questions: bool = False) -> list[tuple[int, str]]:
    """Return the number of each faulty tree with what is wrong, once for each kind of fault.

    `questions` must also have the shape that `generate` promises.
    """
    found = []
    checks = [*_structure(forest), *_labels(forest), *_indices(forest)]
    for nodes, message in [*checks, *(_question_shape(forest) if questions else ())]:
        nodes = np.sort(nodes)
        nodes = nodes.take(firsts(forest.tree_of(nodes)))
        labels = forest.vocabulary.spell(forest.label.take(nodes))
        for tree, label in zip(forest.tree_of(nodes).tolist(), labels, strict=True):
            found.append((tree, message.format(escape(label))))
    return sorted(found, key=lambda fault: fault[0])


def _structure(forest: Forest) -> Iterator[Faults]:
    hollow = forest.extra(HOLLOW, bool).take(forest.leaves)
    yield forest.leaves[hollow], "the brackets ({}) are empty"
    yield untagged_words(forest), "'{}' has no tag of its own"


def untagged_words(forest: Forest) -> Array:
    return forest.words[forest.size.take(forest.parent(forest.words)) != 2]


def _known(section: str) -> frozenset[str]:
    return word_set("labels", section)


def _is_tag(label: str) -> bool:
    # Switchboard marks a typo with ^, and Penn an undecided tag with |.
    return all(tag in _known("tags") for tag in label.replace("^", "|").lstrip("|").split("|"))


def _is_phrase(label: str) -> bool:
    parts = Label.parse(label)
    categories = parts.category.split("|")
    return set(categories) <= _known("phrases") and set(parts.tags) <= _known("function tags")


def _is_wrapper(label: str) -> bool:
    return label in WRAPPERS


def _is_empty_element(word: str) -> bool:
    return Label.parse(word).category.replace("\\", "") in _known("empty elements")


def _labels(forest: Forest) -> Iterator[Faults]:
    test, label = forest.vocabulary.test, forest.label
    tags = (forest.size == 2).nonzero()[0]
    tags = tags[~forest.extra(HOLLOW, bool).take(tags + 1)]
    yield tags[~test(_is_tag, label.take(tags))], "unknown tag '{}'"
    phrases = (forest.size > 2).nonzero()[0]
    odd = phrases[~test(_is_phrase, label.take(phrases))]
    wraps = (forest.up.take(odd) == 0) & test(_is_wrapper, label.take(odd))
    yield odd[~wraps], "unknown phrase label '{}'"
    empties = _empties(forest)
    yield empties[~test(_is_empty_element, label.take(empties))], "unknown empty element '{}'"


def _empties(forest: Forest) -> Array:
    tags = (forest.label == forest.vocabulary[EMPTY]).nonzero()[0]
    return tags[forest.size.take(tags) == 2] + 1


def _needs_index(word: str) -> bool:
    return word in _known("traces")


def _has_index(label: str) -> bool:
    return Label.parse(label).index is not None


def _gap_from_one(label: str) -> int:
    gap = Label.parse(label).gap
    return 0 if gap is None else gap + 1


def _indices(forest: Forest) -> Iterator[Faults]:
    vocabulary, label = forest.vocabulary, forest.label
    empties = _empties(forest)
    bare = empties[vocabulary.test(_needs_index, label.take(empties))]
    on_parent = vocabulary.test(_has_index, label.take(forest.parent(bare - 1)))
    yield bare[~on_parent], "the trace {} has no index"

    found = indexed(forest)
    lone = found.nodes[(found.phrases == 0) | (found.traces + found.phrases == 1)]
    gapped = vocabulary.lookup(_gap_from_one, label).nonzero()[0]
    gapped = gapped[forest.size.take(gapped) > 1]
    if len(gapped):  # NP=1 is the partner of NP-1, or of another NP=1

        def numbers(nodes: Array, field: str) -> list[tuple[int, int]]:
            labels = map(Label.parse, vocabulary.spell(label.take(nodes)))
            values = (getattr(parts, field) for parts in labels)
            return list(zip(forest.tree_of(nodes).tolist(), values, strict=True))

        gaps, indices = numbers(gapped, "gap"), set(numbers(found.nodes, "index"))
        counts = Counter(gaps)
        lone = lone[np.array([key not in counts for key in numbers(lone, "index")], bool)]
        alone = [counts[key] == 1 and key not in indices for key in gaps]
        lone = np.concatenate([lone, gapped[alone]])
    yield lone, "the index of {} has no partner"


def _question_shape(forest: Forest) -> Iterator[Faults]:
    vocabulary, label, roots = forest.vocabulary, forest.label, forest.roots
    categories = vocabulary.categories(label)

    def are(nodes: Array, *names: str) -> Array:
        return np.isin(categories.take(nodes, mode="clip"), vocabulary.symbols(names))

    yield roots[~are(roots, "SBARQ", "SQ")], "the top is {}, not SBARQ or SQ"
    last = forest.end(roots) - 1
    closed = (label.take(last) == vocabulary["?"]) & (forest.depth.take(last) == 2)
    yield roots[~closed], "no '?' stands last under the top node"

    tops = roots[are(roots, "SBARQ") & (forest.size.take(roots) > 1)]
    fronted = are(tops + 1, "WHNP", "WHADVP", "WHADJP", "WHPP")
    fronted &= vocabulary.test(_has_index, label.take(tops + 1)) & are(forest.end(tops + 1), "SQ")
    yield tops[~fronted], "SBARQ does not begin with an indexed wh-phrase and an SQ"

    phrases = (forest.size > 3).nonzero()[0]
    only = walks.only_child(forest, phrases)[1]
    yield only[categories.take(only) == categories.take(only - 1)], "the phrase {} is doubled"
    found = indexed(forest)
    shared = (found.phrases > 1) & (found.traces > 0)
    yield found.nodes[shared], "the index of {} is on two phrases"
