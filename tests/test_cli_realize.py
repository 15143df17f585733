"""The `realize` command and `qt.realize`: what goes in, and which line comes out."""

import io
import json
import sys

import pytest
from erg_inputs import write_profile
from mrs_inputs import CATS, CODECS, DOGS, OWLS, PAINTED, UNCONNECTED, decoded, record, serialised

import qtreebank as qt
from qtreebank.data import data_folder
from qtreebank.mrs import realizing

SENTENCES = ["Owls hoot.", "Cats purr.", "Dogs bark."]


def written(folder, *lines, name="a.mrs"):
    (folder / name).write_text("".join(line + "\n" for line in lines))
    return folder / name


def texts(semantics, **options):
    return [result.text for result in qt.realize(semantics, **options)]


@pytest.mark.parametrize("name", CODECS)
def test_every_serialisation(cli, tmp_path, name):
    result = cli("realize", written(tmp_path, serialised(name, [OWLS, PAINTED], "indented")))
    assert result.out == "Owls hoot.\nThe fence was painted.\n"
    assert (result.status, result.err) == (0, "realized 2 of 2 MRSs\n")


def test_trees_from_standard_input_into_a_file(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(OWLS.encode())))
    assert cli("realize", "-", "--to", "ptb", "-o", tmp_path / "a").out == ""
    tree = "(ROOT (S (NP-SBJ (NNS Owls)) (VP (VBP hoot)) (. .)))\n"
    assert (tmp_path / "a").read_text() == tree


def test_a_failure_is_an_empty_line_with_a_reason(cli, tmp_path):
    result = cli("realize", path := written(tmp_path, OWLS, UNCONNECTED, DOGS))
    assert (result.status, result.out) == (0, "Owls hoot.\n\nDogs bark.\n")
    failure, count = result.err.splitlines()
    assert failure.startswith(f"failed {path}, item 2: ")
    assert "fence" in failure
    assert count == "realized 2 of 3 MRSs"


def test_skipped_mrss_keep_their_lines(cli, tmp_path):
    path = written(tmp_path, OWLS, CATS[:80], DOGS, CATS[:90])
    result = cli("realize", path)
    assert result.status == 1
    assert "line 2, item 2" in result.err
    result = cli("realize", path, "--skip-bad")
    assert (result.status, result.out) == (0, "Owls hoot.\n\nDogs bark.\n\n")
    assert result.err.count("item 2") == 1


def test_ace_output_with_a_bad_mrs_beside_a_derivation(cli, tmp_path):
    bad = CATS.replace("LBL", "")
    path = written(tmp_path, "SKIP: Hm\n\n", f"SENT: a\n{bad} ; (1 a 0 0 1)\n\n", f"SENT:\n{DOGS}")
    assert "line 5, item 2: this MRS is malformed" in cli("realize", path).err
    result = cli("realize", path, "--skip-bad")
    assert result.out == "\nDogs bark.\n"
    assert "1 of 3 items has no analysis" in result.err


def test_question_records_and_their_folder(cli, tmp_path):
    asked = OWLS.replace("SF: prop", "SF: ques")
    written(tmp_path, *(json.dumps(record(mrs)) for mrs in (None, asked)), name="questions.jsonl")
    cli("convert", tmp_path, "--to", "ptb,mrs", "-o", tmp_path)
    assert cli("realize", tmp_path).out == "\nDo owls hoot?\n"
    assert texts(qt.read_questions(tmp_path / "questions.jsonl")) == ["", "Do owls hoot?"]


def test_saved_arrays(cli, tmp_path):
    qt.save(written(tmp_path, OWLS, CATS, DOGS), tmp_path / "a.qtb")
    assert cli("realize", tmp_path / "a.qtb").out.splitlines() == SENTENCES


@pytest.mark.parametrize(
    ("text", "message"),
    [("(S (UH Oh))", "trees without MRSs"), ("Owls hoot.", "plain text, not MRSs")],
)
def test_other_input(cli, tmp_path, text, message):
    result = cli("realize", written(tmp_path, text))
    assert (result.status, result.out) == (1, "")
    assert message in result.err


def test_the_input_is_never_replaced(cli, tmp_path):
    path = written(tmp_path, OWLS)
    assert cli("realize", path, "-o", path).status == 1
    assert cli("realize", write_profile(tmp_path / "p"), "-o", tmp_path / "p/a").status == 1
    assert path.read_text() == OWLS + "\n"


def test_no_offsets_hides_them_and_the_text(cli, tmp_path, monkeypatch):
    seen, realize_graphs = [], realizing.realize_graphs

    def watched(graphs, texts):
        seen.append((graphs[0].nodes[0].span, texts))
        return realize_graphs(graphs, texts)

    monkeypatch.setattr(realizing, "realize_graphs", watched)
    path = written(tmp_path, OWLS.replace("[", '[ "Owls hoot."', 1))
    assert cli("realize", path).out == cli("realize", path, "--no-offsets").out == "Owls hoot.\n"
    assert seen == [((0, 4), ["Owls hoot."]), (None, None)]


def test_python_takes_every_form(tmp_path):
    path = written(tmp_path, OWLS, CATS, DOGS)
    mixed = [OWLS, decoded(CATS), decoded(DOGS, "dmrs")]
    assert texts(qt.read(path)) == texts(qt.stream(path)) == texts(mixed) == SENTENCES
    assert [texts(each)[0] for each in mixed] == SENTENCES
    [result] = qt.realize(qt.read(path)[1])
    assert (result.file, result.index, result.failure) == (str(path), 2, None)
    assert result.tree.label == "ROOT"


def test_python_reports_bad_input():
    with pytest.raises(qt.InputError, match="item 2: this MRS is cut short"):
        texts([OWLS, CATS[:-1]])
    faults = []
    [result] = qt.realize(CATS[:-1], on_bad=faults.append)
    assert (result.text, result.tree, result.failure) == ("", None, faults[0].reason)
    with pytest.raises(qt.InputError, match="read files with"):
        texts("a.mrs")
    with pytest.raises(qt.InputError, match="has no MRS"):
        texts(qt.Tree.parse("(S (UH Oh))"))


def test_results_come_before_the_input_ends():
    assert next(qt.realize(iter(lambda: OWLS, None))).text == "Owls hoot."


def test_a_batch_keeps_the_input_order():
    asked = CATS.replace("SF: prop", "SF: ques")
    assert texts([asked, OWLS, asked, DOGS])[1:] == ["Owls hoot.", "Do cats purr?", "Dogs bark."]
    sample = qt.read(data_folder("corpora") / "erg-sample")
    assert texts(sample) == [texts(tree)[0] for tree in sample]
