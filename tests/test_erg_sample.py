"""The ERG sample is what PyDelphin expects of a profile and of ACE's output."""

import re

import pytest

from qtreebank.data import data_folder
from qtreebank.trees.heads import is_erg_rule

pytest.importorskip("delphin")
from delphin import derivation, itsdb, mrs, semi
from delphin.codecs import simplemrs

FOLDER = data_folder("corpora")


@pytest.fixture(scope="module")
def analyses():
    items = list(itsdb.TestSuite(FOLDER / "erg-sample").processed_items())
    assert len(items) == 25
    return {item["i-input"]: item.result(0) for item in items if item.results()}


def test_tokens_and_predicates_point_into_the_text(analyses):
    assert len(analyses) == 24
    for text, result in analyses.items():
        tree, meaning = result.derivation(), result.mrs()
        assert all(is_erg_rule(node.entity) for node in tree.internals())
        tokens = re.findall(r'FORM \\"(.+?)\\" .+?(\d+).+?(\d+)', result["derivation"])
        for form, start, end in tokens:
            assert text[int(start) : int(end)].lower().replace("'", "’") == form.lower()
        assert "".join(text[int(a) : int(b)] for _, a, b in tokens) == re.sub("[ ⌊>⌋]", "", text)
        assert mrs.is_well_formed(meaning)
        assert {str(ep.cfrom) for ep in meaning.rels} <= {start for _, start, _ in tokens}


def test_the_ace_file_repeats_the_profile(analyses):
    *parsed, skipped = (FOLDER / "erg-sample.ace").read_text("utf-8").strip().split("\n\n\n")
    assert len(parsed) == 5
    assert skipped.startswith("SKIP: ")
    for block in parsed:
        text, meaning, udx = re.split("\n| ; +", block.removeprefix("SENT: "))
        tree = derivation.from_string(udx)
        assert simplemrs.decode(meaning) == analyses[text].mrs()
        assert tree.to_udf() == analyses[text].derivation().to_udf()
        assert all(entry.type.endswith("_le") for entry in tree.preterminals())


@pytest.mark.filterwarnings("ignore")
def test_predicates_are_the_grammars(analyses, corpora):
    inventory = semi.load(corpora / "redwoods-etc/erg.smi").predicates
    used = {ep.predicate for result in analyses.values() for ep in result.mrs().rels}
    assert [name for name in used if name not in inventory] == []
