"""Scores and intervals, on cases small enough to count by hand."""

import numpy as np
import pytest

from qtreebank import Tree
from qtreebank.experiments import bootstrap, scoring
from qtreebank.experiments.comparison import Comparison
from qtreebank.experiments.conditions import Condition
from qtreebank.experiments.trainers import Sentence


def parsed(text):
    return Sentence(*zip(*Tree.parse(text).tagged(), strict=True), text)


@pytest.mark.parametrize(
    ("gold", "found", "counts"),
    [
        ("(ROOT (S (NP (NN a)) (VP (VB b))))", "(TOP (S (NP-SBJ (NN a)) (VP (NN b))))", (3, 3, 3)),
        ("(S (NP (NN a)) (VP (VB b)) (. .))", "(S (NP (NN a)) (VP (VB b) (. .)))", (3, 3, 3)),
        ("(VP (VB a) (PRT (RP b)))", "(VP (VB a) (ADVP (RB b)))", (2, 2, 2)),
        ("(S (NP (NN a) (POS ')) (VB b))", "(S (NP (NN a)) ('' ') (VB b))", (1, 2, 2)),
        ("(S (NP (NN a)) ('' ') (VB b))", "(S (NP (NN a) (POS ')) (VB b))", (2, 2, 2)),
        ("(S (NP (NP (NN a))) (VB b))", "(S (NP (NN a)) (VB b))", (2, 3, 2)),
        ("(S (NP (-NONE- *)) (X (: --)) (VB b))", "(S (: --) (VB b))", (1, 1, 1)),
        (
            "(S (NN a) (PRN (-LRB- -LRB-) (NN b)))",
            "(S (NN a) (-LRB- -LRB-) (PRN (NN b)))",
            (1, 2, 2),
        ),
    ],
)
def test_brackets(gold, found, counts):
    marks = scoring.brackets(parsed(gold), parsed(found), ()).counts
    matched, wanted, given = counts
    assert (marks["recall"], marks["precision"]) == ((matched, wanted), (matched, given))
    assert marks["F1"] == (2 * matched, wanted + given)


def test_confused_brackets():
    gold, found = parsed("(SQ (`` ``) (VB a) (NP (NN b)))"), parsed("(S (`` ``) (VB a) (NN b))")
    assert scoring.brackets(gold, found, ()).mistakes == [("NP", "-", "b"), ("SQ", "S", "a b")]


def test_attachment():
    words, tags = tuple("abcd"), ("NN", "NN", "_", "NN")
    gold = Sentence(
        words, tags, heads=(2, 0, 2, 2), relations=("nsubj:pass", "root", "obj", "punct")
    )
    found = Sentence(
        words, ("NN",) * 4, heads=(2, 0, 2, 3), relations=("nsubj", "root", "obl", "punct")
    )
    marks = scoring.dependencies(gold, found, ())
    assert marks.counts == {"LAS": (2, 4), "UAS": (3, 4), "sentence": (0, 1), "tags": (3, 3)}


def test_the_bootstrap_is_paired_and_as_wide_as_theory_says():
    counts = np.ones((1000, 2, 2), int)
    counts[:500, 0, 0] = counts[:400, 1, 0] = 0
    samples = bootstrap.resampled(counts, seed=0)
    low, high, p = bootstrap.interval(samples[:, 1] - samples[:, 0])
    half = 100 * 1.96 * (0.1 * 0.9 / 1000) ** 0.5
    assert (low, high) == pytest.approx((10 - half, 10 + half), abs=0.15)
    assert p < 0.001
    assert bootstrap.interval(samples[:, 0] - samples[:, 0]) == (0, 0, 1)


def test_gains():
    gold = [Sentence(("Who", "sang", "it", "?"), ("WP", "VBD", "PRP", "."))] * 5

    def right(count):
        return [Sentence(s.words, s.tags[:count] + ("X",) * (4 - count)) for s in gold]

    kinds = {"treebank": "", "generated": "tree", "repeated": "tree", "gold": ""}
    made = [Condition(kind, kind, source=source) for kind, source in kinds.items()]
    found = [[right(0)] * 2, [right(2), right(4)], [right(1)] * 2, [right(4)] * 2]
    compared = Comparison("tags", gold, made, found, {"Who"}, 0)
    rows = {row["measure"]: row for row in compared.scores() if row["condition"] == "generated"}
    assert {name: round(row["score"]) for name, row in rows.items()} == {
        "token": 75,
        "sentence": 50,
        "known": 100,
        "unknown": 67,
    }
    assert [rows["token"][name] for name in ("gain", "over_control", "gap_closed")] == [75, 50, 75]
    assert {(row["type"], row["sentences"]) for row in compared.by_type()} == {("who", 5)}
    assert [row["score"] for row in compared.curve()] == [0, 75]
    assert next(compared.confusions()) == {
        "condition": "treebank",
        "gold": "WP",
        "predicted": "X",
        "count": 5,
        "examples": "Who",
    }
