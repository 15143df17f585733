import logging
import random
import re
from pathlib import Path

import pytest

import qtreebank as qt
from qtreebank.data import data_folder
from qtreebank.erg.markup import without_markup
from qtreebank.questions.record_checks import record_faults

SAMPLE = data_folder("corpora") / "erg-sample"

ADA = "(hdn_bnp-pn_c (n_sg_ilr (generic_proper_ne Ada)))"
THE_BOAT = "(sp-hd_n_c (the_1 the) (n_sg_ilr (boat_n1 boat)))"
PAINTED = "(v_pst_olr (paint_v1 painted))"


def penn(derivation):
    return str(qt.to_penn(qt.Tree.parse(derivation))[0])


def letters(tree):
    return re.sub(r"[\W_]", "", "".join(tree.words()))


@pytest.mark.parametrize(
    ("derivation", "expected"),
    [
        (
            f"(sb-hd_mc_c {ADA} (hd-cmp_u_c {PAINTED} (sp-hd_n_c (the_1 the) (hd-pct_c (n_sg_ilr (boat_n1 boat)) (period_pct .)))))",
            "(S (NP-SBJ (NNP Ada)) (VP (VBD painted) (NP (DT the) (NN boat))) (. .))",
        ),
        (
            f"(sb-hd_mc_c {ADA} (hd-cmp_u_c (did1_neg_4_u didn’t) (v_n3s-bse_ilr (row_v1 row))))",
            "(S (NP-SBJ (NNP Ada)) (VP (VBD did) (RB n't) (VP (VB row))))",
        ),
        (
            f"(sb-hd_mc_c {THE_BOAT} (hd-cmp_u_c (be_c_was was) (hd-cmp_u_c (v_pas_odlr (paint_v1 painted)) (hd-cmp_u_c (by_pass_p by) {ADA}))))",
            "(S (NP-SBJ (DT the) (NN boat)) (VP (VBD was) (VP (VBN painted) (NP (-NONE- *)) (PP (IN by) (NP-LGS (NNP Ada))))))",
        ),
        (
            f"(np_frg_c (sp-hd_n_c (the_1 the) (hdn-aj_rc_c (n_sg_ilr (boat_n1 boat)) (cl_rc-fin-nwh_c (sb-hd_nmc_c {ADA} (hd_xcmp_c {PAINTED}))))))",
            "(NP (NP (DT the) (NN boat)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (NNP Ada)) (VP (VBD painted) (NP (-NONE- *T*-1))))))",
        ),
        (
            f"(flr-hd_wh-mc_c (np_adv_c (hdn_bnp-qnt_c (when_nom When))) (hd-cmp_u_c (hd-cmp_u_c (v_aux-sb-inv_dlr (did1_pos did)) {ADA}) (hd_xaj-int-vp_c (hd-pct_c (v_n3s-bse_ilr (row_v1 row)) (qmark_pct ?)))))",
            "(SBARQ (WHADVP-1 (WRB When)) (SQ (VBD did) (NP-SBJ (NNP Ada)) (VP (VB row) (ADVP-TMP (-NONE- *T*-1)))) (. ?))",
        ),
        (
            f"(sb-hd_mc_c {ADA} (hd-cmp_u_c (v_3s-fin_olr (want_v2 wants)) (hd-cmp_u_c (to_c_prop to) (v_n3s-bse_ilr (row_v1 row)))))",
            "(S (NP-SBJ (NNP Ada)) (VP (VBZ wants) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB row))))))",
        ),
        (
            f"(np_frg_c (sp-hd_n_c (sp-hd_hc_c {ADA} (apostrophe_s_12_lex ’s)) (aj-hdn_norm_c (n-j_j-cpd_c (hd-pct_nobrk_c (sea_n1 sea) (dash_pct -)) (green_a1 green)) (n_sg_ilr (boat_n1 boat)))))",
            "(NP (NP (NNP Ada) (POS 's)) (JJ sea-green) (NN boat))",
        ),
    ],
)
def test_constructions(derivation, expected):
    assert penn(derivation) == expected


def test_a_lexical_type_tells_the_tag_of_an_opaque_entry():
    assert penn(f"(sb-hd_mc_c {ADA} (hd-cmp_u_c (be_c_is is) (glad@aj_-_i_le glad)))").endswith(
        "(ADJP-PRD (JJ glad))))"
    )


def test_an_unknown_rule_follows_its_family_with_one_warning(caplog):
    new = f"(sb-hd_mc_c {ADA} (hd-cmp_novel_c {PAINTED} {THE_BOAT}))"
    with caplog.at_level(logging.WARNING):
        assert penn(new) == penn(new) == penn(new.replace("novel", "u"))
    assert [record.message.split()[2] for record in caplog.records] == ["hd-cmp_novel_c"]


def test_penn_trees_pass_through_in_place():
    plain = qt.Tree.parse("(S (NP (NNS Owls)) (VP (VBP hoot)))")
    mixed = qt.to_penn([plain, qt.Tree.parse(f"(sb-hd_mc_c {ADA} {PAINTED})"), plain])
    assert [mixed[0], mixed[1].label, mixed[2]] == [plain, "ROOT", plain]


def test_any_arrangement_of_real_rules_keeps_its_words_in_a_valid_tree():
    nodes = [node for tree in qt.read(SAMPLE) for node in tree.subtrees() if not node.is_word]
    entries = [str(node) for node in nodes if node[0].is_word]
    rules = [(node.label, len(node)) for node in nodes if not node[0].is_word and node.parent]
    chance = random.Random(6)

    def made(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice(entries)
        label, daughters = chance.choice(rules)
        return f"({label} {' '.join(made(depth - 1) for _ in range(daughters))})"

    derivations = qt.Treebank(qt.Tree.parse(f"(root_strict {made(5)})") for _ in range(400))
    trees = qt.to_penn(derivations)
    assert list(map(letters, trees)) == list(map(letters, derivations))
    assert list(qt.validate(trees)) == []


def test_answers_are_spans_of_the_items_own_text():
    summary = qt.Summary()
    questions = list(qt.generate(qt.read(SAMPLE), summary=summary))
    marked = [question for question in questions if "⌊" in question.source.text]
    assert marked and not any(set("⌊⌋") & set(q.text + q.brackets) for q in questions)
    for question in (question for question in marked if question.answer.end):
        answer, source = question.answer, question.source
        assert source.text[answer.char_start : answer.char_end] == answer.text
        assert without_markup(answer.text).split() == source.tokens[answer.start : answer.end]
    assert record_faults(questions) == []
    assert (summary.sentences, summary.skipped["items without an analysis"]) == (25, 1)


def test_a_rule_can_match_on_the_derivation(tmp_path):
    manual = (Path(__file__).parent.parent / "docs" / "erg.md").read_text(encoding="utf-8")
    rules = tmp_path / "measures.rules"
    rules.write_text(manual.split("```text\n")[1].split("```")[0], encoding="utf-8")

    def asked(rule):
        tons = f"(hdn_bnp_c ({rule} (generic_card_ne 40) (n_pl_olr (ton_n1 tons))))"
        tree = qt.Tree.parse(
            f"(sb-hd_mc_c {ADA} (hd-cmp_u_c (v_pst_olr (ship_v1 shipped)) {tons}))"
        )
        return [(q.text, q.answer.text) for q in qt.generate(tree, patterns=rules)]

    assert asked("num-n_mnp_c") == [("What amount did Ada ship?", "40 tons")]
    assert asked("aj-hdn_norm_c") == []


def test_every_real_profile_converts_and_generates(corpora):
    for profile in sorted((corpora / "redwoods").iterdir()):
        derivations = qt.read(profile)
        trees = qt.to_penn(derivations)
        assert list(map(letters, trees)) == list(map(letters, derivations))
        assert list(qt.validate(trees)) == []
        assert record_faults(list(qt.generate(trees))) == []
