"""Learning the realizer's lexicon and weights."""

import sys

from qtreebank.data import data_folder
from qtreebank.mrs.realizer import learn
from qtreebank.mrs.realizer.choices import LATER, SPELLINGS, WEIGHTS, Evidence, Model


def test_a_choice_follows_its_features():
    examples = [(["rely"], "on")] * 9 + [(["row"], "")] * 9 + [(["look"], "at")] * 9
    model = Model({"choice": learn.fit_choice(examples)})
    for features, option in examples:
        scores = model.scores("choice", ["", "at", "on", "never seen"], features)
        assert max(scores, key=scores.get) == option


def test_an_order_is_learned_from_pairs():
    weights = learn.fit_order([[["big"], ["red"]], [["red"], ["oak"]]] * 9)
    assert weights["big"][LATER] < weights["oak"][LATER]


def test_only_usual_forms_are_kept():
    seen = [("_dna_n_1", "NN", "dna", "DNA")] * 3 + [("_oak_n_1", "NN", "oak", "oaken")]
    assert learn.fit_spellings(Evidence(spellings=seen)) == {("NN", "_dna_n_1"): "DNA"}


def test_the_command_writes_both_tables(tmp_path, monkeypatch):
    profile = data_folder("corpora") / "erg-sample"
    monkeypatch.setattr(sys, "argv", ["learn", str(profile), "-o", str(tmp_path)])
    learn.main()
    assert all("erg-sample" in (tmp_path / name).read_text() for name in (WEIGHTS, SPELLINGS))
