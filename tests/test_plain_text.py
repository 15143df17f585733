"""Plain text and QGSTEC XML, with a stand-in for the parser."""

import io
import sys

import pytest

import qtreebank as qt
from qtreebank import extras
from qtreebank.inputs import qgstec
from qtreebank.inputs.kinds import Kind
from qtreebank.inputs.prose import text_kind
from qtreebank.parsing.splitting import sentence_spans
from qtreebank.parsing.tokens import tokenise
from qtreebank.questions.examples import check_examples
from qtreebank.questions.rulebook import english_rules, for_requests, requested_rules
from qtreebank.trees.labels import escape


@pytest.fixture
def flat(monkeypatch):
    pytest.importorskip("sentencex")
    pytest.importorskip("stanza")

    def parse(self, sentences):
        return [f"(ROOT (X {' '.join(f'(NN {escape(w)})' for w in s)}))" for s in sentences]

    monkeypatch.setattr(qt.Parser, "parse", parse)
    return qt.Parser()


@pytest.mark.parametrize(
    "marked",
    [
        "<Dr. Quill met Ms. Bo at 5 p.m. on Monday.> <Was it late?>",
        "<The ferry that sailed from the island in May with\nAda Quill on board sank in the bay.> <Nobody was\nhurt, said the master.>",
        "<The ferry>\n\n<It sank.>\n \n<It rose.>",
        "# <Ferries>\n<One sank.>",
        "<Ferries>\n<The ferry that sailed from the island in May sank in the bay.>",
        "<Ada left the U.S.>\n<Bo stayed.>\n<Cy sang.>\n<No stop here>\n<Di left.>",
        '<Ada said, "It sank.> <We swam."> <"Why?" asked Bo.>',
        "<“It sank,” said Ada.> <“We swam.”> <Bo left.>",
        "<Bring these:>\n- <a rope>\n- <a lamp>\n\n***\n",
        "<It sank.>[12] <It rose.>",
    ],
)
def test_sentences(marked):
    pytest.importorskip("sentencex")
    text = marked.replace("<", "").replace(">", "")
    wanted = [piece.partition(">")[0] for piece in marked.split("<")[1:]]
    assert [text[start:end] for start, end in sentence_spans(text)] == wanted


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('"Ada\'s" (3,000\xa0km)\ncannot go…', "`` Ada 's '' ( 3,000 km ) can not go ..."),
        ("The ‘pie’ and the owls' 'nest'.", "The `` pie '' and the owls ' `` nest '' ."),
        ("See http://a.example/b?c=1—or 1914–18.", "See http://a.example/b?c=1 -- or 1914–18 ."),
        ("''So'' ``so'' \"", "'' So '' `` so '' ``"),
    ],
)
def test_tokens(text, words):
    tokens = tokenise(text)
    assert [token.word for token in tokens] == words.split()
    assert "".join(text[token.start : token.end] for token in tokens) == "".join(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "Owls hoot (at night).",
        "(Reuters) - Owls hoot.",
        "Owls\n(barn owls) hoot, f(g(x)).",
        "# A\nB c.",
    ],
)
def test_prose_is_told(text):
    assert text_kind("a.txt", text) is Kind.TEXT
    assert text_kind("a.mrg", text) is None


@pytest.mark.parametrize(
    "text",
    [
        "(S (NP (NNS Owls)) (VP (VBP hoot)",
        "S (NP (NNS Owls)) (VP (VBP hoot)))",
        "NNS Owls)) (VP (VBP hoot)))",
        "A title\n(S (NP the owls) (VP hoot))",
        "1\t(s (np owls) (vp hoot))",
        "(s (np owls) (vp hoot",
        "(S Owls hoot)",
        "Owls/NNS often/RB hoot/VBP ./.",
        "1\tOwls\towl\tNOUN\tNNS\t_\t2\tnsubj\t_\t_",
        '{"text": "Owls hoot."}',
        "<html>Owls hoot.</html>",
        "",
    ],
)
def test_nothing_else_is_taken_for_prose(text):
    assert text_kind("a.txt", text) is None


def test_places_words_and_faults(flat, tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(
        b"It cost \xc2\xa35 [net].\n\nCaf\xe9 shut.\n\n" + b"So " * 600 + b"\n\nIt rose."
    )
    with pytest.raises(qt.InputError, match=r"line 3.*--encoding"):
        qt.read(path, parser=flat)
    bank = qt.read(path, parser=flat, on_bad=lambda error: None)
    assert [tree.origin[1:] for tree in bank] == [(1, 1), (7, 4)]
    assert bank[0].words() == ["It", "cost", "£", "5", "[", "net", "]", "."]
    assert len(qt.parse_text("So " * 600, flat)) == len(qt.parse_text("", flat)) == 0


def test_trees_late_in_a_text_are_a_fault(flat, tmp_path):
    (tmp_path / "a.txt").write_text("Owls hoot.\n\n" * 2000 + "(S (NP (NNS Owls)))")
    with pytest.raises(qt.InputError, match="line 4001: a bracketed tree"):
        qt.read(tmp_path / "a.txt", parser=flat)


def test_folders_and_standard_input(flat, cli, tmp_path, monkeypatch):
    (tmp_path / "README.txt").write_text("Read me.")
    (tmp_path / "a.txt").write_text("Owls hoot.")
    assert cli("convert", tmp_path, "--to", "text").out == "Owls hoot.\n"
    (tmp_path / "b.mrg").write_text("(S (UH Oh))")
    assert cli("convert", tmp_path).out == "(S (UH Oh))\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Bats flit. Owls hoot.")))
    assert cli("convert", "-", "--to", "text").out == "Bats flit.\nOwls hoot.\n"


def test_without_the_extra_or_the_model(cli, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("Owls hoot.")
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    result = cli("generate", tmp_path / "a.txt", "-o", "-")
    assert result.status == 1 and "[constituency]" in result.err
    assert "no such folder" in cli("convert", tmp_path / "a.txt", "--parser", "nowhere").err


def instance(inside, id="3"):
    return f'<dataset>\n<instance id="{id}">{inside}</instance></dataset>'


def test_an_instance_of_two_sentences_is_one_tree(flat, tmp_path):
    (tmp_path / "a.xml").write_text(instance("<text>It sank. We swam.</text>"))
    [tree] = qt.read(tmp_path / "a.xml", parser=flat)
    assert [part.words() for part in tree[0]] == [["It", "sank", "."], ["We", "swam", "."]]


def test_types_come_from_targets_or_else_from_sample_questions():
    samples = '<question type="How Many">A?</question><question type="how many">B?</question>'
    others = '<submission><question type="why">C?</question></submission>'
    [read] = qgstec.passages("", instance(f"<text> A &amp; B. </text>{samples}{others}"), None)
    assert (read.number, read.line, read.item.text) == (3, 2, "A & B.")
    assert read.item.request.types == ("how-many",)


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (instance("<text>A & B.</text>"), "line 2: this XML is not well-formed"),
        (instance(""), "line 2: an instance needs one <text>"),
        (instance("<text>A.</text><targetQuestionType>wher</targetQuestionType>"), "'where'"),
        ("<dataset/>", "no <instance>"),
    ],
)
def test_faulty_xml(xml, message):
    with pytest.raises(qt.InputError, match=message):
        list(qgstec.passages("a.xml", xml, None))


def test_the_examples_of_the_requested_rules():
    usual = english_rules()
    assert not {rule.name for rule in usual} & {rule.name for rule in requested_rules()}
    assert check_examples(for_requests(usual), requested_rules()) == []
