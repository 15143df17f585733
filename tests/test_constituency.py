"""Stanza's parser: trained for real, on a few trees."""

import json
import pickle
import shutil
import xml.etree.ElementTree as ET
from dataclasses import replace
from types import SimpleNamespace

import pytest

import qtreebank as qt
from qtreebank.experiments.constituency import StanzaTrainer
from qtreebank.experiments.trainers import Sentence

stanza = pytest.importorskip("stanza")
torch = pytest.importorskip("torch")
pytest.importorskip("sentencex")

TINY = {"epochs": 6, "hidden": 32, "layers": 1, "batch": 40, "rate": 0.02, "device": "cpu"}


def sentence(brackets):
    words, tags = zip(*qt.Tree.parse(brackets).tagged(), strict=True)
    return Sentence(words, tags, brackets)


SENTENCES = [
    sentence(
        f"(ROOT (S (NP (NNP {name})) (VP (VBD {verb}) (NP (DT the) (NN {noun})){date}) (. .)))"
    )
    for name in ("Ada", "Mira", "Tom")
    for verb in ("sold", "painted", "built")
    for noun in ("ferry", "mill", "barn")
    for date in ("", " (PP (IN in) (NP (CD 1948)))")
]


def train(folder, sentences=SENTENCES, progress=lambda share: None, **settings):
    folder.mkdir(exist_ok=True)
    trainer = StanzaTrainer(TINY | settings)
    trainer.check()
    trainer.train(sentences, folder, seed=1, progress=progress)
    return trainer.load(folder)


def weights(folder):
    return torch.load(folder / "parser.pt", weights_only=True)["params"]["model"]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parser")
    train(folder)
    return folder


def test_it_learns_and_can_be_moved(model, tmp_path):
    moved = StanzaTrainer(TINY).load(shutil.copytree(model, tmp_path / "moved"))
    untagged = [Sentence(each.words, ()) for each in SENTENCES]
    assert moved.predict(untagged) == SENTENCES
    assert str(model).encode() not in (model / "parser.pt").read_bytes()


def test_gold_tags_brackets_and_no_words(model):
    odd = [replace(SENTENCES[0], tags=("FW",) * 5), Sentence(("(", "a(b)"), ("-LRB-", "NN"))]
    found = StanzaTrainer(TINY).load(model).predict([*odd, Sentence((), ())], gold_tags=True)
    assert [each.tags for each in found] == [*(each.tags for each in odd), ()]
    assert qt.Tree.parse(found[1].tree).words() == ["(", "a(b)"]


def test_a_killed_run_resumes_to_the_same_model(model, tmp_path):
    def kill(share):
        if share > 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, progress=kill)
    with pytest.raises(qt.InputError, match="unfinished"):
        qt.Parser(tmp_path)
    shares = []
    train(tmp_path, progress=shares.append)
    assert shares == sorted(shares) and shares[1] > 0.4 and shares[-1] == 1
    assert all(map(torch.equal, weights(tmp_path).values(), weights(model).values()))
    assert not (tmp_path / "checkpoint.pt").exists()


def test_given_vectors_and_trees_that_teach_nothing(tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("ferry 0.1 0.2\nmill 0.3 0.1\n")
    odd = [sentence("(ROOT (UH Oh))"), sentence("(ROOT (NP (NNP Ada)) (. .))")]
    train(tmp_path / "model", SENTENCES[:4] + odd, epochs=1, embeddings=str(vectors))
    vectors.write_text("")
    assert qt.parse_text("Ada sold the mill.", tmp_path / "model")[0].words()[-2] == "mill"
    with pytest.raises(qt.InputError, match="word vectors"):
        train(tmp_path / "other", SENTENCES[:4], embeddings=str(vectors))
    with pytest.raises(qt.QtreebankError, match="no training tree has a phrase"):
        train(tmp_path / "none", odd[:1])


@pytest.mark.parametrize("setting", [{"epochs": 0}, {"device": "tpu"}, {"embeddings": "none.txt"}])
def test_wrong_settings(setting):
    with pytest.raises(qt.QtreebankError):
        StanzaTrainer(setting).check()


@pytest.mark.parametrize("name", ["parser.pt", "vectors.pt"])
def test_loading_runs_no_code(model, tmp_path, name):
    class Toucher:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    folder = shutil.copytree(model, tmp_path / "model")
    (folder / name).write_bytes(pickle.dumps(Toucher(), 2))
    with pytest.raises(qt.InputError, match="damaged"):
        qt.parse_text("Ada sold the mill.", folder)
    assert not (tmp_path / "touched").exists()


def test_generate_from_a_windows_file(cli, model, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_bytes("\ufeffTom built the barn.  Ada sold the\r\nferry in 1948.\r\n".encode())
    result = cli("generate", path, "--parser", model, "-o", tmp_path / "out", "--to", "jsonl,text")
    assert result.status == 0
    questions = list(qt.read_questions(tmp_path / "out/questions.jsonl"))
    assert "When did Ada sell the ferry?" in [question.text for question in questions]
    text = path.read_text("utf-8-sig")
    for question in questions:
        source, answer = question.source, question.answer
        assert text[source.offset :].startswith(source.text) and source.line == 1
        if question.type != "yes-no":
            assert source.text[answer.char_start : answer.char_end] == answer.text
    assert "\tthe ferry\n" in (tmp_path / "out/questions.txt").read_text()
    assert cli("validate", tmp_path / "out/questions.jsonl").status == 0
    assert cli("convert", path, "--parser", model).out.splitlines()[1] == SENTENCES[1].tree


def test_qgstec_in_and_out(cli, model, tmp_path):
    path = tmp_path / "task.xml"
    path.write_text(
        '<dataset><instance id="7"><id>Ours</id><source>A_1</source>'
        "<text>Ada sold the ferry in 1948.</text><targetQuestionType>when</targetQuestionType>"
        "<targetQuestionType>yes/no</targetQuestionType></instance></dataset>"
    )
    result = cli("generate", path, "--parser", model, "-o", "-", "--to", "qgstec")
    assert "4 of 4 requested" in result.err
    [instance] = ET.fromstring(result.out.encode())
    assert (instance.get("id"), instance.findtext("source")) == ("7", "A_1")
    assert [q.get("type") for q in instance.iter("question")] == ["when"] * 2 + ["yes/no"] * 2
    records = cli("generate", path, "--parser", model, "-o", "-").out
    assert json.loads(records.splitlines()[0])["source"]["request"]["types"] == ["when", "yes-no"]
    (tmp_path / "q.jsonl").write_text(records)
    assert cli("convert", tmp_path / "q.jsonl", "--to", "qgstec").out == result.out


def test_the_published_model_is_the_default(model, monkeypatch):
    from qtreebank.parsing.saved import SavedParser

    class Pipeline:
        def __init__(self, lang, **options):
            assert lang == "en" and options["tokenize_pretokenized"]
            self.processors = {"constituency": SavedParser(model, "cpu")}

        def __call__(self, sentences, processors):
            tags = SENTENCES[0].tags
            words = [SimpleNamespace(text=w, xpos=t) for w, t in zip(*sentences, tags, strict=True)]
            return SimpleNamespace(sentences=[SimpleNamespace(words=words)])

    monkeypatch.setattr(stanza, "Pipeline", Pipeline)
    assert str(qt.parse_text("Ada sold the ferry.")[0]) == SENTENCES[0].tree


def test_a_failed_download(cli, monkeypatch, tmp_path):
    def offline(*args, **options):
        raise ConnectionError("no route")

    monkeypatch.setattr(stanza, "Pipeline", offline)
    (tmp_path / "a.txt").write_text("Owls hoot.")
    result = cli("generate", tmp_path / "a.txt", "-o", "-")
    assert result.status == 1 and "no route" in result.err and "--parser" in result.err
