"""Whole experiments, with tiny real models."""

import json
import subprocess
import sys

import pandas
import pytest

import qtreebank as qt
from qtreebank import extras
from qtreebank.data import data_folder
from qtreebank.experiments import bootstrap
from qtreebank.experiments.trainers import Sentence, trainer_class
from qtreebank.parsing.taggers import Perceptron

SAMPLE = data_folder("corpora") / "sample.mrg"
PROFILE = data_folder("corpora") / "erg-sample"
QUESTIONS = """\
(SBARQ (WHNP (WDT What) (NN owl)) (SQ (VBD did) (NP (PRP they)) (VP (VB see))) (. ?))
(SBARQ (WHNP (WP Who)) (SQ (VP (VBD sold) (NP (DT the) (NNS voles)))) (. ?))
(SBARQ (WHADVP (WRB When)) (SQ (VBD did) (NP (DT the) (NN owl)) (VP (VB leave))) (. ?))
(SQ (VBD Did) (NP (DT the) (NN vole)) (VP (VB leave)) (. ?))
"""
TINY = ["--set", "epochs=1", "--set", "hidden=8", "--set", "tagger_epochs=1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(bootstrap, "SAMPLES", 200)
    (tmp_path / "q.mrg").write_text(QUESTIONS)
    return tmp_path


def command(*more, kind="tagger"):
    words = ["experiment", kind, "--train", f"{SAMPLE}:trees=1-20", "--test", "q.mrg", "-j", "1"]
    return [*words, "--curve", "none", *map(str, more)]


def test_a_tagger_experiment(cli, folder):
    words = ["experiment", "tagger", "--train", SAMPLE, "--test", "q.mrg:trees=1-3"]
    result = cli(*words, f"{SAMPLE}:trees=1-2", "--gold", "q.mrg:trees=3-4", "--details", "-j", 1)
    assert result.status == 0
    assert "train: removed 2 also in the test set sample.mrg:trees=1-2" in result.err
    for title in ("tnt on q.mrg:trees=1-3 (3 sentences", "learning curve", "by type", "WDT → "):
        assert title in result.out
    out = folder / "output/tagger"
    scores = pandas.read_csv(out / "scores.csv")
    assert list(scores.condition.unique()) == ["treebank", "generated", "repeated", "gold"]
    gains = scores.query(
        "test == 'q.mrg:trees=1-3' and measure == 'token' and condition == 'generated'"
    )
    assert list(gains.trainer) == ["tnt", "perceptron"]
    assert (gains.gain > 0).all()
    whole = json.loads((out / "results.json").read_text())
    assert len(whole["scores"]) == len(scores)
    assert {("gold", "also in"), ("tree", "made from")} <= {
        (r["data"], r["reason"]) for r in whole["overlap"]
    }
    assert (out / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_python_and_processes_agree_and_leave_nothing(folder, capsys):
    options = {"train": qt.read(SAMPLE)[:20], "test": {"mine": qt.read("q.mrg")}, "curve": ()}
    options |= {"trainer": "perceptron", "conditions": "generated", "quiet": True}
    alone, together = (qt.experiment("tagger", jobs=jobs, **options) for jobs in (1, 2))
    assert alone.scores.equals(together.scores)
    assert str(alone).startswith("perceptron on mine (4 sentences")
    assert [path.name for path in folder.iterdir()] == ["q.mrg"]
    assert "models:" not in capsys.readouterr().err


def test_only_what_changed_is_trained_again(cli, folder):
    words = command("--trainer", "perceptron")
    assert "0 reused, 3 to train" in cli(*words, "--dry-run").err
    assert not (folder / "output").exists()
    first, again = cli(*words), cli(*words)
    assert "3 reused, 0 to train" in again.err
    assert again.out == first.out
    for change, expected in [
        (["--test", f"{SAMPLE}:trees=30-31"], "3 reused, 0 to train"),
        (["--like", "all"], "1 reused, 2 to train"),
        (["--set", "epochs=2"], "0 reused, 3 to train"),
        (["--runs", 2], "3 reused, 3 to train"),
    ]:
        assert expected in cli(*words, *change, "--dry-run").err
    next(folder.glob("output/tagger/work/*/predicted-*")).write_text("[[")
    assert cli(*words).out == first.out


def test_a_killed_run_goes_on(cli):
    words = command(
        "--trainer", "perceptron", "--set", "epochs=20", "--conditions", "repeated", "--runs", 2
    )
    process = [sys.executable, "-m", "qtreebank", *words, "-j", "2"]
    with subprocess.Popen(process, stderr=subprocess.PIPE, text=True) as child:
        next(line for line in child.stderr if line.startswith("[1/4]"))
        child.kill()
        assert "Traceback" not in child.stderr.read()  # which ends when the workers have too
    result = cli(*words)
    assert result.status == 0
    assert "models: 0 reused" not in result.err


def test_saved_models(cli, folder):
    words = command("--conditions", "generated", "--save-models", "models")
    assert cli(*words).status == cli(*words).status == 0
    assert {path.suffix for path in folder.glob("models/*/*")} == {".json"}
    assert Perceptron.load(folder / "models/perceptron-generated").tag(["the"]) == ["DT"]
    model = trainer_class("tnt")().load(folder / "models/tnt-treebank")
    assert model.predict([Sentence(("the",), ())])[0].tags == ("DT",)
    (folder / "models/tnt-treebank/experiment.json").unlink()
    assert "exists and is no saved model" in cli(*words).err
    (folder / "models/perceptron-generated/perceptron.json").write_text("[]")
    with pytest.raises(qt.InputError, match="not a saved tagger"):
        Perceptron.load(folder / "models/perceptron-generated")


def test_engines_and_ready_questions_side_by_side(cli):
    assert cli("generate", SAMPLE, "--types", "who", "-o", "who").status == 0
    sources = [
        "--questions-from",
        PROFILE,
        "--engine",
        "tree,mrs",
        "--questions",
        "who/questions.jsonl",
    ]
    result = cli(*command("--trainer", "tnt", *sources))
    for name in ("generated-tree", "generated-mrs", "repeated-mrs", "generated-questions.jsonl"):
        assert name in result.out
    assert "outside the training treebank" in result.err


def test_udpipe(cli, folder):
    pytest.importorskip("ufal.udpipe")
    cli("convert", "q.mrg", "--to", "conllu", "-o", "q.conllu")
    words = command("--test", "q.conllu", "--conditions", "generated", *TINY, kind="parser")
    result = cli(*words, "-j", 2, "--save-models", "a;b")
    assert "udpipe on q.conllu" in result.out
    scores = (
        pandas.read_csv("output/parser/scores.csv")
        .set_index(["test", "measure", "condition"])
        .score
    )
    assert scores["q.conllu"].equals(scores["q.mrg"])
    assert scores["q.mrg", "tags", "treebank"] < scores["q.mrg", "tags", "generated"]
    assert sorted(p.name for p in (folder / "a;b/udpipe-generated").iterdir()) == [
        "experiment.json",
        "model.udpipe",
    ]
    assert "2 reused" in cli(*words, "--gold-tags").err
    assert set(pandas.read_csv("output/parser/scores.csv").query("measure == 'tags'").score) == {
        100
    }
    failed = cli(*words, "-j", 2, "--set", "parser_options=transition_system=none")
    assert (failed.status, "UDPipe could not train" in failed.err) == (1, True)


@pytest.mark.parametrize(
    ("more", "status", "message"),
    [
        (["--trainer", "perceptrn"], 2, "did you mean 'perceptron'"),
        (["--trainer", "udpipe"], 2, "udpipe is no tagger"),
        (["--set", "epoch=2"], 2, "did you mean 'epochs'"),
        (["--set", "epochs=many"], 2, "takes a number"),
        (["--set", "epochs=0"], 1, "at least one epoch"),
        (["--curve", "25,50"], 2, "shares"),
        (["--conditions", "gold"], 2, "needs gold questions"),
        (["--engine", "neural"], 2, "choose tree or mrs"),
        (["--engine", "mrs"], 1, "needs MRSs"),
        (["--gold", "q.mrg"], 1, "nothing is left"),
        (["--gold", "q.mrg:tree=1"], 2, "did you mean 'trees'"),
        (["-o", "q.mrg"], 1, "is a file"),
    ],
)
def test_mistakes(cli, more, status, message):
    result = cli(*command(*more))
    assert (result.status, result.out) == (status, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("module", "extra"), [("pandas", "experiments"), ("ufal.udpipe", "udpipe")]
)
def test_a_missing_extra_is_named(cli, monkeypatch, module, extra):
    monkeypatch.setattr(extras, "find_spec", lambda name: name != module)
    result = cli(*command("--trainer", "udpipe", kind="parser"))
    assert (result.status, f'pip install ".[{extra}]"' in result.err) == (1, True)


@pytest.mark.parametrize("sent", [b"", b"\x80\x04\x95\xff\x00\x00\x00\x00\x00\x00\x00."])
def test_a_worker_whose_parent_dies_before_the_job_is_sent_says_nothing(sent):
    worker = [sys.executable, "-m", "qtreebank.experiments.worker"]
    result = subprocess.run(worker, input=sent, capture_output=True)
    assert (result.returncode, result.stderr) == (1, b"")
