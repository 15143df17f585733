"""Patterns and edits on ERG derivations: rules, entries and lexical types as labels."""

import random
import re

import pytest

from qtreebank import Edit, Pattern, Tree
from qtreebank.errors import PatternError
from qtreebank.trees.heads import HeadRules

OWL = "owl_n1@n_-_c_le"
TEXT = (
    f"(root_strict (sb-hd_mc_c (hdn_bnp_c (n_pl-irreg_olr ({OWL} Owls)))"
    " (hd-cmp_u_c (v_pst_olr (mail_v1@v_np*_le mailed))"
    " (hd-pct_c (generic_email_ne owl_n1@barn.org) (period_pct .)))))"
)
TREE = Tree.parse(TEXT)


def labels(pattern, tree=TREE):
    return [match.node.label for match in Pattern(pattern).finditer(tree)]


@pytest.mark.parametrize(
    "name",
    [
        *("hd-cmp_u_c", "n_-_c_le", "v_np*_le", "aj_-_i-att_le", "v_np-pp*_to_le", "a+b_n1"),
        *("o'clock_n1", "w_mwe-3-wb_dlr", OWL, "give_v1@v_np-pp*_to_le", "sb-hd_q_c@subjh_rule"),
    ],
)
def test_names_need_no_escaping(name):
    tree = Tree.parse(f"(A ({name} w))")
    for pattern in (f"A <{name}=x", f"A < B|{name}", f"A <... {{ {name} }}", f"A <+({name}) w"):
        assert Pattern(pattern).count(tree) == 1
    plain = Tree.parse("(A (B w))")
    for operation, result in {
        f"relabel b {name}": f"(A ({name} w))",
        f"replace b ({name} w)": f"(A ({name} w))",
        f"insert ({name}=new v) $- b": f"(A (B w) ({name} v))",
        f"createSubtree {name} b": f"(A ({name} (B w)))",
        f"adjoin (X {name}@) b": f"(A (X ({name} w)))",
        f"adjoinF ({name} X@) b": f"(A ({name} (B w)))",
    }.items():
        assert str(Edit("A <: B=b", operation).apply(plain)) == result


@pytest.mark.parametrize(
    "pattern",
    [
        *("owl_n1", "n_-_c_le", OWL, "/^n_-/", "/c_le$/", "/_n1$/", "/1@n/", "@owl < Owls"),
        *("@n < Owls", "x|n_-_c_le", "a|b|c|d|owl_n1", "__ == owl_n1 == n_-_c_le"),
    ],
)
def test_entry_type_and_whole_all_fit(pattern):
    assert labels(pattern) == [OWL]


@pytest.mark.parametrize("pattern", ["!owl_n1", "!n_-_c_le", f"!{OWL}", "!/^n_/", "owl_n1@v_-_le"])
def test_what_does_not_fit(pattern):
    assert labels(f"{pattern} < Owls") == []


@pytest.mark.parametrize("word", ["owl@barn.org", "owl@barn", "owl@barn_door", "owl@barn_le.org"])
def test_an_address_is_one_word(word):
    tree = Tree.parse(f"(NP ({OWL} {word}))")
    assert labels("__ < owl|barn|barn_door", tree) == labels("/^barn|owl$/", tree) == []
    assert labels("/^owl@barn/", tree) == [word]


def test_a_pattern_sees_typed_labels_that_are_read_later():
    pattern = Pattern("wren_n7")
    assert pattern.count(Tree.parse("(A (wren_n7 w))")) == 1
    assert pattern.count(Tree.parse("(A (wren_n7@n_-_c_le w) (wren_n7 w))")) == 2


def test_the_category_of_a_rule_is_its_family():
    assert labels("@hd-cmp|sb-hd") == ["sb-hd_mc_c", "hd-cmp_u_c"]
    assert labels("@hd") == []
    assert labels("@/^hd-/") == ["hd-cmp_u_c", "hd-pct_c"]
    assert {node.function_tags for node in TREE.subtrees()} == {()}
    assert Pattern("@hd-cmp <# @hd-pct", heads=HeadRules("hd-cmp right")).count(TREE) == 1


def test_at_sign_after_a_penn_label_means_what_it_did():
    assert Pattern("S <+(VP)@NP").count(Tree.parse("(S (VP (NP-1 w)))")) == 1
    with pytest.raises(PatternError, match="expected a relation"):
        Pattern("S@NP")


def test_variables_capture_from_the_half_that_fits():
    matches = Pattern("/^(v)_np/#1%pos > /^(.)_/#1%pos").findall(TREE)
    assert [match.node.label for match in matches] == ["mail_v1@v_np*_le"]


@pytest.mark.parametrize(
    ("pattern", "change", "result"),
    [
        ("owl_n1", "/owl/wren/", "wren_n1@n_-_c_le"),
        ("/_n1$/", "/_n1$/_n2/", "owl_n2@n_-_c_le"),
        ("n_-_c_le", "/^n_-_c/n_-_m/", "owl_n1@n_-_m_le"),
        ("n_-_c_le", "/@.*//", "owl_n1"),
        ("owl_n1", "NNS", "NNS"),
    ],
)
def test_relabelling_keeps_the_rest(pattern, change, result):
    edited = Edit(f"{pattern}=x", f"relabel x {change}").apply(TREE)
    assert str(edited) == TEXT.replace(OWL, result)
    assert Tree.parse(edited.pretty()) == edited


@pytest.mark.parametrize("seed", range(20))
def test_random_descriptions(seed):
    rng = random.Random(seed)
    entries = [f"{word}{seed}_{kind}" for word in ("owl", "hoot") for kind in ("n1", "v1")]
    types = ["n_-_c_le", "v_np*_le", "v_-_le"]
    names = entries + [f"{entry}@{kind}" for entry in entries for kind in types]
    chosen = rng.choices(names, k=12)
    tree = Tree.parse("(A " + " ".join(f"({name} w)" for name in chosen) + ")")
    for _ in range(20):
        if rng.random() < 0.5:
            wanted = rng.sample(names + types, rng.randint(1, 6))
            text, fits = "|".join(wanted), wanted.__contains__
        else:
            regex = rng.choice(["^n_", "^v_", "_le$", "_n1$", "1@v", "^owl", r"\*", "^[^@]*$"])
            text, fits = f"/{regex}/", re.compile(regex).search
        hits = [name for name in chosen if any(map(fits, [name, *name.split("@")]))]
        assert labels(f"{text} > A", tree) == hits
        assert labels(f"!{text} > A", tree) == [name for name in chosen if name not in hits]
