"""Every command on ERG input."""

import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
from erg_inputs import ACE, brackets, clause, entry, rule, write_profile, write_tables

import qtreebank as qt
from qtreebank.formats import qtb
from qtreebank.report import coverage
from qtreebank.trees.forest import CHAR_END, CHAR_START

DERIVATIONS = f"{brackets()}\n{brackets('Cats', 'purr')}\n"
OWLS = "(ROOT (S (NP-SBJ (NNS Owls)) (VP (VBP hoot)) (. .)))\n"
PENN = OWLS + OWLS.replace("Owls", "Cats").replace("hoot", "purr")
INPUTS = ["birds", "birds.ace", "birds.udf"]
VERSION_1 = Path(__file__).with_name("version-1.qtb.gz")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    write_profile(Path("birds"))
    Path("birds.ace").write_text(ACE)
    Path("birds.udf").write_text(f"{clause()}\n{clause('Cats', 'purr')}\n")


def records(result):
    assert result.status == 0, result.err
    return list(map(json.loads, result.out.splitlines()))


@pytest.mark.parametrize("path", INPUTS)
def test_who_sees_derivations_and_who_penn_trees(cli, path):
    assert cli("search", "-C", "hd-pct_c < period_pct", path).out == "2\n"
    edited = cli("edit", "-p", "root_strict=r", "-e", "relabel r top", path)
    assert edited.out == DERIVATIONS.replace("root_strict", "top")
    assert cli("convert", path, "--derivations").out == DERIVATIONS
    assert cli("convert", path).out == PENN
    assert cli("validate", path).err.endswith("0 faults in 2 trees and 0 records\n")
    assert "owl_n1" in cli("draw", path).out
    assert "NP-SBJ" in cli("draw", path, "--penn").out
    assert qt.write(qt.read(path), "a.ptb")[0].read_text() == PENN
    assert qt.write(qt.stream(path), "b.ptb", derivations=True)[0].read_text() == DERIVATIONS


def test_trees_go_by_item_ids(cli):
    Path("a.mrg").write_text("(S (UH Oh))")
    listed = cli("search", "-n", "-u", "Oh|Owls|Cats", "a.mrg", "birds", "birds.ace", "a.mrg")
    assert listed.out.split() == [
        "1:",
        "Oh",
        "1010:",
        "Owls",
        "1030:",
        "Cats",
        "1:",
        "Owls",
        "3:",
        "Cats",
        "2:",
        "Oh",
    ]
    assert "cat_n1" in cli("draw", "birds", "--tree", 1030).out
    assert "there is no tree 1,020" in cli("draw", "birds", "--tree", 1020).err
    assert "Do owls hoot?" in cli("rules", "explain", "birds").out
    assert "Do cats purr?" in cli("rules", "explain", "birds", "--tree", 1030).out


def test_a_typed_derivation(cli):
    assert "Do owls hoot?" in cli("rules", "explain", clause()).out
    assert "+FORM" not in cli("draw", clause()).out


@pytest.mark.parametrize(("folder", "path"), [(".", "birds"), (".", "birds/"), ("birds", ".")])
def test_records_name_the_profile(cli, monkeypatch, folder, path):
    monkeypatch.chdir(folder)
    sources = [record["source"] for record in records(cli("generate", path, "-o", "-"))]
    assert {(s["file"], s["index"]) for s in sources} == {("birds", 1010), ("birds", 1030)}


@pytest.mark.parametrize("path", INPUTS)
def test_coverage(cli, path):
    questions = [q for q in qt.generate(qt.read(path)) if "Owls" in q.source.tokens]
    asked = {coverage.sentence_of(question.source) for question in questions}
    assert coverage.bounded(asked).sentences == 1
    assert coverage.counted(asked, qt.read(path)) == coverage.Coverage(1, 2, exact=True)
    qt.write(questions, "q.jsonl")
    assert cli("validate", "q.jsonl").status == 0
    assert cli("report", "q.jsonl", "--treebank", path).status == 0


def test_like_follows_the_questions_of_a_profile(cli):
    verb = rule("v_aux-sb-inv_dlr", entry("do1_pos", "do", (0, 2)))
    subject = rule("hdn_bnp_c", rule("n_pl_olr", entry("owl_n1", "owls", (3, 7))))
    rest = rule("hd-pct_c", entry("hoot_v1", "hoot", (8, 12)), entry("qmark_pct", "?", (12, 13)))
    top = rule("hd_yesno_c", rule("hd-cmp_u_c", rule("hd-cmp_u_c", verb, subject), rest))
    write_profile(Path("real"), [(1, "Do owls hoot?", top), (2, "Owls hoot.", clause())])
    asked = records(cli("generate", "birds", "--like", "real", "-o", "-"))
    assert {record["type"] for record in asked} == {"yes-no"}


def test_a_split_deals_out_profiles(cli):
    for name in "ab":
        write_profile(Path("bank", name), [(10, "Owls hoot.", clause())])
    assert cli("convert", "bank", "--split", "50,50", "-o", "out").status == 0
    assert [path.read_text() for path in Path("out").iterdir()] == [OWLS, OWLS]


@pytest.mark.parametrize(
    "command",
    [
        "convert birds -o birds/result",
        "convert birds.ace -o birds",
        "convert birds -o link/new/trees.ptb",
        "edit -p Owls=o -e delete\to birds -o birds/item",
        "generate birds -o birds",
        "save birds -o birds/a.qtb",
        "draw birds -o birds/a.svg",
    ],
)
def test_nothing_is_written_into_a_profile(cli, command):
    os.symlink("birds", "link")
    before = {path: path.read_bytes() for path in Path("birds").iterdir()}
    result = cli(*command.split(" "))
    assert result.status == 1 and "is inside the profile" in result.err
    assert {path: path.read_bytes() for path in Path("birds").iterdir()} == before


@pytest.mark.parametrize(
    "command",
    [
        "search __",
        "search --per-file __",
        "search -C __",
        "search -v --json S",
        "edit -p S=s -e prune\ts",
        "convert --to conllu",
        "validate",
        "generate -o -",
        "save -o a.qtb",
    ],
)
def test_nothing_has_an_analysis(cli, command):
    write_tables(Path("skeleton"), item=[(1, "Owls hoot.", ""), (2, "Cats purr.", "")])
    result = cli(*command.split(" "), "skeleton")
    assert (result.status, result.out.strip("0\n")) == (0, "")
    assert "skeleton: 2 of 2 items have no analysis" in result.err


def everything(path):
    batches = list(qt.stream(path))
    trees = [
        (str(tree), tree.origin, tree.forest.origins.items.get(tree.position))
        for tree in qt.Treebank(batches)
    ]
    offsets = [[n for b in batches for n in b.extra(name)] for name in (CHAR_START, CHAR_END)]
    return trees, offsets, sum(batch.origins.unanalysed for batch in batches)


@pytest.mark.parametrize("nodes", [1, 1000])
def test_saved_arrays_keep_items(monkeypatch, nodes):
    monkeypatch.setattr(qtb, "_BATCH", nodes)
    Path("a.mrg").write_text(OWLS)
    Path("z.ace").write_text("SKIP: Hoot.\n")
    paths = ["a.mrg", *INPUTS, "z.ace"]
    assert qt.save(paths, "all.qtb") == 7
    assert everything("all.qtb") == everything(paths)
    assert everything("all.qtb")[2] == 3


@pytest.mark.parametrize("path", ["birds", "birds/", "."])
def test_saved_arrays_follow_their_profile(cli, path):
    os.remove("birds.ace"), os.remove("birds.udf")
    cli("save", path, "-o", "a.qtb")
    assert cli("search", "-C", "Owls", "a.qtb").err == ""
    shutil.copytree(".", "../copy")
    assert cli("search", "-C", "Owls", "../copy/a.qtb").err == ""
    Path("birds/tree").write_text("1011@1@0\n")
    result = cli("search", "-C", "Owls", "a.qtb")
    assert result.out == "0\n" and "birds has changed" in result.err
    shutil.rmtree("birds")
    assert cli("search", "-C", "Owls", "a.qtb").out == "1\n"


def test_saved_arrays_remember_a_skipped_item(cli):
    table = Path("birds/result")
    table.write_text(table.read_text().replace("(root", "((root", 1))
    [fault, *_] = cli("save", "birds", "-o", "a.qtb", "--skip-bad").err.splitlines()
    assert fault.startswith("skipped birds/result, line 1, item 1010: ")
    assert cli("search", "-C", "Owls", "a.qtb", "--skip-bad").err == fault + "\n"


def test_a_stored_file_of_version_1():
    Path("old.qtb").write_bytes(gzip.decompress(VERSION_1.read_bytes()))
    faults = []
    bank = qt.read("old.qtb", on_bad=faults.append)
    assert [(str(tree), tree.origin, tree.comments) for tree in bank] == [
        ("(S (NP (NNS Owls)) (VP (VBP hoot)))", ("-", 2, 1), ["# first"]),
        ("( ())", ("-", 3, 2), []),
        ("(NN café)", ("-", 5, 4), []),
    ]
    assert [(fault.line, fault.tree) for fault in faults] == [(4, 3)]
