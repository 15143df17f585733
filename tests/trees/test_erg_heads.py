"""Heads in ERG derivations."""

import pytest

from qtreebank import Pattern, Tree
from qtreebank.trees.heads import HeadRules, is_erg_rule

OWLS = Tree.parse(
    "(root_strict (sb-hd_mc_c (hdn_bnp_c (n_pl_olr (owl_n1@n_-_c_le Owls)))"
    " (hd-pct_c (v_n3s-bse_ilr (hoot_v1 hoot)) (period_pct .))))"
)


def head_of(label, daughters=2):
    children = " ".join(f"(d{i} w)" for i in range(daughters))
    return int(Tree.parse(f"({label} {children})").head.label[1:])


def test_head_relations_follow_the_erg():
    assert Pattern("root_strict <<# hoot").count(OWLS) == 1
    assert Pattern("root_strict <<# Owls").count(OWLS) == 0
    assert Pattern("hd-pct_c ># sb-hd_mc_c").count(OWLS) == 1


@pytest.mark.parametrize(
    ("label", "head"),
    [
        ("cl-cl_crd-t_c", 1),
        ("cl-cl_runon_c", 0),
        ("flr-hd_nwh-nmc_c", 1),
        ("sb-hd_mc_c@subjh_mc_rule", 1),
        ("cl-cl_runon-new_c", 0),
        ("cl-cl_crd-new_c", 1),
        ("sb-hd_new_c", 1),
        ("hd-cmp_new_c", 0),
        ("new-hdn_x_c", 1),
        ("new-new_crd-t_c", 1),
        ("new-new_x_c", 0),
        ("sb-hd", 0),
        ("XP_c", 0),
    ],
)
def test_listed_and_unlisted_rules(label, head):
    assert head_of(label) == head


def test_penn_phrases_and_rules_may_mix():
    tree = Tree.parse("(S (NP (NNS Owls)) (VP (aj-hd_int_c (RB often) (CC and) (VBP hoot))))")
    assert Pattern("S <<# hoot").count(tree) == 1


def test_own_head_rules_replace_the_ergs():
    assert Pattern("root_strict <<# Owls", heads=HeadRules("S left VP")).count(OWLS) == 1


def test_which_names_are_rules():
    assert all(map(is_erg_rule, ["np-np_crd-nocomma-m_c", "v_pas_odlr", "root_informal"]))
    assert not any(map(is_erg_rule, ["owl_n1", "hd-cmp", "hd-cmp_new_c", "NP", ""]))


def test_heads_agree_with_the_grammar(corpora):
    rows = [line.split() for line in (corpora / "redwoods-etc/rules.hds").read_text().splitlines()]
    assert len(rows) > 250
    for name, daughters, head in rows:
        assert is_erg_rule(name)
        assert head_of(name, int(daughters)) == int(head), name
