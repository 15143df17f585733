"""Each export is read back with a reader that is not ours."""

import csv
import gzip
import io
import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import nltk
import pandas
import pytest

import qtreebank as qt
from qtreebank.data import data_folder
from qtreebank.formats import batch
from qtreebank.formats.registry import FORMATS

FERRY = "(S (NP-SBJ (DT The) (NN ferry)) (VP (VBD sank) (PP-TMP (IN in) (NP (CD 1948)))) (. .))"
ODD = ["<script>", "=SUM(A1)", "&", "&amp;", "#", "file(s)", "_", "a/b", "NA", "007", "7\xa03/4"]
ODD += ["@home", "+1", "'=x", 'a"b,c', "]]>", "a\u2028b", "null", "café", "a\\b"]
OURS = [name for name in FORMATS if not name.startswith("conll")]


def spelt(word):
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def sale(*words):
    goods = " ".join(f"(NN {spelt(word)})" for word in words)
    return f"(S (NP-SBJ (NNP Ada)) (VP (VBD sold) (NP {goods})) (. .))\n"


def text_of(path):
    return Path(path).read_text(encoding="utf-8")


def lines_of(path):
    return text_of(path).split("\n")[:-1]


def read_csv(path):
    frame = pandas.read_csv(path, dtype=str, keep_default_na=False)
    return frame.replace(r"^'('*\s*[-=+@])", r"\1", regex=True)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batch, "QUESTIONS", 7)  # a sentence's questions span batches
    monkeypatch.setattr("qtreebank.formats.records.QUESTIONS", 7)
    Path("a.mrg").write_text(FERRY + "\n")


@pytest.fixture(scope="module")
def questions():
    return list(qt.generate(qt.read(data_folder("corpora") / "sample.mrg")))


@pytest.fixture
def converted(cli):
    def converted(tree, *options):
        Path("in.mrg").write_text(tree, encoding="utf-8")
        result = cli("convert", "in.mrg", *options)
        assert result.status == 0, result.err
        return result.out

    return converted


@pytest.mark.parametrize("before", ["{}", "( {})", "(ROOT {})", "(TOP {})", "(S1 {})"])
def test_wrappers(converted, before):
    forms = {"none": "{}", "empty": "( {})", "ROOT": "(ROOT {})", "TOP": "(TOP {})", "keep": before}
    for wrapper, form in forms.items():
        out = converted(f"{before.format(FERRY)}\n{before.format('(UH Oh)')}", "--wrapper", wrapper)
        assert out.splitlines() == [form.format(FERRY), form.format("(UH Oh)")]


def test_a_wrapper_that_holds_a_tree_together_stays(converted):
    trees = "( (NP (NN Rain)) (. .))\n( ())\n"
    assert converted(trees, "--wrapper", "none") == trees
    assert converted(trees, "--wrapper", "TOP") == "(TOP (NP (NN Rain)) (. .))\n(TOP ())\n"


def test_plain_trees(converted):
    trees = (
        "(())\n( (X (-NONE- *)))\n# note\n( (S=2 (NP-SBJ-1 (NP (NN mid-1990s)) (SBAR (-NONE- *ICH*-3))) (VP (VBD was)"
        " (VP (VBN put) (NP (-NONE- *-1)) (ADVP|PRT (RB by)) (-LRB- -LRB-) (NN|JJ A-1)))))"
    )
    assert converted(trees, "--plain", "--wrapper", "ROOT", "--comments") == (
        "# note\n(ROOT (S (NP (NN mid-1990s)) (VP (VBD was) (VP (VBN put) (ADVP (RB by)) (-LRB- -LRB-) (NN|JJ A-1)))))\n"
    )
    assert converted("(())", "--plain", "--wrapper", "none", "--indent") == ""


def random_tree(chance, depth=0):
    if depth and chance.random() < depth / 5:
        if chance.random() < 0.25:
            return nltk.Tree("-NONE-", ["*T*-1"])
        tag = chance.choice(["NN", "VB", "RB", "IN", "POS", "JJ", ",", "TO"])
        return nltk.Tree(tag, [spelt(chance.choice(ODD))])
    label = chance.choice(["NP", "NP-SBJ-1", "VP", "VP=2", "S", "ADJP-PRD", "ADVP", "QP", "PP"])
    return nltk.Tree(label, [random_tree(chance, depth + 1) for _ in range(chance.randint(1, 3))])


def plainly(tree):
    if isinstance(tree[0], str):
        return None if tree.label() == "-NONE-" else tree
    label = tree.label().replace("=", "-").split("-")[0]
    children = [child for child in map(plainly, tree) if child]
    if [child.label() for child in children] == [label]:
        return children[0]
    return nltk.Tree(label, children)


def parsed(text):
    return nltk.Tree.fromstring(text, leaf_pattern=r"[^ \n()]+")


@pytest.mark.parametrize("seed", range(4))
def test_random_trees_read_back(cli, seed):
    chance = random.Random(seed)
    trees = [random_tree(chance) for _ in range(150)]
    Path("in.mrg").write_text("\n".join(t.pformat(10**6) for t in trees), encoding="utf-8")
    options = ["--to", "ptb,tagged,columns,chunks", "--plain", "--indent", "--wrapper", "TOP"]
    assert cli("convert", "in.mrg", *options, "-o", "out").status == 0
    plain = [tree for tree in map(plainly, trees) if tree]
    written = text_of("out/trees.ptb").split("\n\n")[:-1]
    assert list(map(parsed, written)) == [nltk.Tree("TOP", [tree]) for tree in plain]

    words = {spelt(word): word for word in ODD}
    tagged = [[(words[word], tag) for word, tag in tree.pos()] for tree in plain]
    lines = lines_of("out/trees.tagged")
    assert [list(map(nltk.str2tuple, line.split(" "))) for line in lines] == tagged

    def rows(path, separator):
        blocks = text_of(path).split("\n\n")[:-1]
        return [[tuple(row.split(separator)) for row in block.split("\n")] for block in blocks]

    assert rows("out/trees.columns", "\t") == tagged
    chunks = [nltk.chunk.conlltags2tree(s, strict=True) for s in rows("out/trees.chunks", " ")]
    assert [sentence.leaves() for sentence in chunks] == tagged


@pytest.mark.parametrize(
    ("tree", "chunks"),
    [
        (
            "(S (NP-SBJ-1 (NP (DT The) (NN pilot) (POS 's)) (NN boat)) (VP (VBD did) (RB not) (VP (VB want) (S (NP-SBJ (-NONE- *-1))"
            " (VP (TO to) (VP (VB sail) (PP (IN in) (NP (ADJP (RB very) (JJ thick)) (NN fog)))))))) (. .))",
            "[NP The pilot] [NP 's boat] [VP did not want to sail] [PP in] [NP very thick fog] .",
        ),
        (
            "(SBARQ (WHNP-1 (WP What)) (SQ (VBD did) (NP-SBJ (NNP Mira)) (VP (VB paint) (NP (-NONE- *T*-1)))) (. ?))",
            "[NP What] did [NP Mira] [VP paint] ?",
        ),
        (
            "(S (NP (NP (NNP Mira)) (, ,) (ADJP (NP (CD nine) (NNS years)) (JJ old))) (ADVP (RB often)) (VP (VBZ is) (ADJP-PRD (ADVP (RB so)) (JJ late))))",
            "[NP Mira] , [NP nine years] [ADJP old] [ADVP often] [VP is] [ADJP so late]",
        ),
        (
            "(SBAR (IN if) (S (NP (PRP we)) (VP (MD can) (ADVP (RB ever)) (VP (VB give) (PRT (RP up)) (NP (QP (RB about) (CD six)) (NML (NN sea) (NN wall)) (NNS plans))))))",
            "[SBAR if] [NP we] [VP can ever give] [PRT up] [NP about six sea wall plans]",
        ),
        (
            "(VP (VBD told) (S (NP-SBJ (PRP us)) (VP (TO to) (VP (VB try) (S (VP (VBG rowing)))))))",
            "[VP told] [NP us] [VP to try rowing]",
        ),
        ("(NP (NNP Mira) (POS 's))\n(NP (NN tea))", "[NP Mira] [NP 's] [NP tea]"),
    ],
)
def test_chunks(converted, tree, chunks):
    found = nltk.chunk.conllstr2tree(converted(tree, "--to", "chunks"), chunk_types=None)
    shown = [
        f"[{part.label()} {' '.join(word for word, _ in part)}]"
        if isinstance(part, nltk.Tree)
        else part[0]
        for part in found
    ]
    assert " ".join(shown) == chunks


def test_untagged_words_are_named_or_skipped(cli):
    Path("b.prd").write_text(f"(S (NP Ada Quill) (VP sang))\n{FERRY}")
    result = cli("convert", "b.prd", "--to", "tagged")
    assert result.status == 1 and "b.prd, line 1, tree 1: 'Ada' has no part-of" in result.err
    result = cli("convert", "b.prd", "--to", "tagged", "--skip-bad")
    assert result.out == "The/DT ferry/NN sank/VBD in/IN 1948/CD ./.\n"


def test_triples(questions):
    [path] = qt.write_questions(questions, ".", "triples")
    triples = pandas.read_json(path, lines=True, dtype=False).to_dict("records")
    for triple, question in zip(triples, questions, strict=True):
        tagged = qt.Tree.parse(question.source.tree).tagged()
        assert list(zip(triple["tokens"], triple["tags"], strict=True)) == tagged
        assert triple["question_tokens"] == question.tree.words()
        inside = [at for at, mark in enumerate(triple["iob"]) if mark != "O"]
        if question.type == "yes-no":
            assert (inside, triple["answer"] in ("yes", "no")) == ([], True)
        else:
            assert (inside[0], inside[-1] + 1) == (question.answer.start, question.answer.end)
            assert triple["iob"][inside[0]] == "B"


def test_an_interrupted_answer_begins_twice():
    tree = qt.Tree.parse(
        "(S-1 (NP-SBJ (DT The) (NN dam)) (PRN (, ,) (S (NP-SBJ (NNP Ada)) (VP (VBD said) (SBAR (-NONE- 0)"
        " (S (-NONE- *T*-1))))) (, ,)) (VP (VBZ leaks)) (. .))"
    )
    asked = [question for question in qt.generate(tree) if question.text == "What did Ada say?"]
    triples, parquet, table = qt.write_questions(asked, ".", "triples,parquet,csv")
    assert "".join(json.loads(text_of(triples))["iob"]) == "BIOOOOBO"
    spans = asked[0].to_record()["answer"]["spans"]
    assert list(pandas.read_parquet(parquet).answer_spans[0]) == spans
    assert json.loads(read_csv(table).answer_spans[0]) == spans


def test_squad(questions, caplog):
    other = [replace(q, source=replace(q.source, file="b.mrg")) for q in questions[:20]]
    [path] = qt.write_questions(questions + other, ".", "squad")
    squad = json.loads(text_of(path))
    assert [article["title"] for article in squad["data"]] == ["sample.mrg", "b.mrg"]
    paragraphs = squad["data"][0]["paragraphs"]
    spanned = [q for q in questions if q.type != "yes-no"]
    assert len(paragraphs) == len({q.source.index for q in spanned})
    found = []
    for paragraph in paragraphs:
        for entry in paragraph["qas"]:
            [answer] = entry["answers"]
            assert paragraph["context"].startswith(answer["text"], answer["answer_start"])
            found.append((entry["id"], entry["question"], answer["text"]))
    assert found == [(q.id, q.text, q.answer.text) for q in spanned]
    assert "yes-no" in caplog.text


def test_qgstec(questions):
    [path] = qt.write_questions(questions, ".", "qgstec")
    dataset = ElementTree.parse(path).getroot()
    assert [each.get("id") for each in dataset] == [str(n + 1) for n in range(len(dataset))]
    assert len(dataset) == len({q.source.index for q in questions})
    found = [(each.findtext("text"), q.text) for each in dataset for q in each.iter("question")]
    assert found == [(q.source.text, q.text) for q in questions]
    assert {"yes/no", "how many", "who"} < {q.get("type") for q in dataset.iter("question")}
    qt.write([replace(questions[0], text="Why\x01\uffff?")], "odd.qgstec.xml")
    assert ElementTree.parse("odd.qgstec.xml").findtext(".//question") == "Why\ufffd\ufffd?"


def test_tables(questions):
    ordered = sorted(questions, key=lambda q: q.type != "yes-no")  # a first batch of null offsets
    table, parquet = qt.write_questions(ordered, ".", "csv,parquet")
    frame, typed = read_csv(table), pandas.read_parquet(parquet)
    assert list(frame) == list(typed) == list(qt.to_frame(ordered))
    assert list(frame.question) == list(typed.question) == [q.text for q in ordered]
    starts = [q.answer.start for q in ordered]
    assert list(frame.answer_start) == ["" if start is None else str(start) for start in starts]
    assert list(typed.answer_start.fillna(-1)) == [-1 if s is None else s for s in starts]
    assert typed.answer_start.dtype == "Int64"
    assert list(map(list, typed.source_tokens)) == [q.source.tokens for q in ordered]
    assert list(typed.score) == list(map(float, frame.score)) == [q.score for q in ordered]


def test_a_treebank_as_a_table_and_as_text(cli):
    assert cli("convert", "a.mrg", "-o", "a.parquet").status == 0
    [row] = pandas.read_parquet("a.parquet").to_dict("records")
    assert (row["id"], row["source_tree"], row["source_tags"][2]) == ("a.mrg:1", FERRY, "VBD")
    assert cli("convert", "a.mrg", "--to", "text").out == row["source_text"] + "\n"
    cli("generate", "a.mrg")
    assert "separately" in cli("convert", "a.mrg", "output", "-o", "both.csv").err


def test_words_stay_text(cli):
    Path("=odd&.mrg").write_text("".join(map(sale, ODD)), encoding="utf-8")
    options = ["--to", ",".join(OURS), "--min-score", "0", "--types", "what,who"]
    assert cli("generate", "=odd&.mrg", *options, "-o", ".").status == 0
    records = list(map(json.loads, lines_of("questions.jsonl")))
    answers = [record["answer"]["text"] for record in records]
    asked = [record["question"] for record in records]
    assert set(ODD) < set(answers)

    unwrapped = [answer.replace("\u2028", " ") for answer in answers]
    assert [line.split("\t")[1] for line in lines_of("questions.txt")] == unwrapped
    assert [json.loads(line)["answer"] for line in lines_of("questions.triples.jsonl")] == answers
    [article] = json.loads(text_of("questions.squad.json"))["data"]
    assert [qa["answers"][0]["text"] for p in article["paragraphs"] for qa in p["qas"]] == answers
    dataset = ElementTree.parse("questions.qgstec.xml")
    assert [question.text for question in dataset.iter("question")] == asked
    assert dataset.findtext("instance/id") == "=odd&.mrg"
    assert list(pandas.read_parquet("questions.parquet").answer_text) == answers
    assert list(read_csv("questions.csv").answer_text) == answers
    with open("questions.csv", encoding="utf-8", newline="") as table:
        assert not [cell for row in csv.reader(table) for cell in row if cell[:1] in [*"=+-@"]]
    leaves = {leaf for line in lines_of("questions.ptb") for leaf in parsed(line).leaves()}
    assert set(map(spelt, ODD)) < leaves
    assert set(ODD) < {line.split("\t")[0] for line in lines_of("questions.columns")}


def test_no_questions_give_files_that_open():
    qt.write_questions([], ".", OURS)
    assert json.loads(text_of("questions.squad.json"))["data"] == []
    assert len(ElementTree.parse("questions.qgstec.xml").getroot()) == 0
    assert list(read_csv("questions.csv")) == list(pandas.read_parquet("questions.parquet"))


def test_generate_and_convert_write_the_same(cli):
    everything = ["--to", ",".join(FORMATS), "--wrapper", "ROOT"]
    assert cli("generate", "--sample", *everything, "-o", "one").status == 0
    assert cli("convert", "one", *everything, "-o", "two").status == 0
    names = sorted(path.name for path in Path("one").iterdir())
    assert len(names) == len(FORMATS)
    for name in names:
        assert Path("one", name).read_bytes() == Path("two", name).read_bytes()


def test_records_come_from_files_folders_and_standard_input(cli, monkeypatch):
    cli("generate", "--sample")
    cli("generate", "a.mrg", "--to", "jsonl,ptb,triples")  # the first run is now in earlier-1
    trees, records = text_of("output/questions.ptb"), Path("output/questions.jsonl").read_bytes()
    Path("q.jsonl.gz").write_bytes(gzip.compress(records))
    Path("unnamed").write_bytes(b"\xef\xbb\xbf" + records.replace(b"\n", b"\r\n\r\n"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(records))))
    for source in ("output", "output/questions.jsonl", "q.jsonl.gz", "unnamed", "-"):
        assert vars(cli("convert", source)) == {"status": 0, "out": trees, "err": ""}
    assert cli("convert", "a.mrg", "output", "a.mrg").out == f"{FERRY}\n{trees}{FERRY}\n"
    assert cli("validate", "output").status == 0
    Path("output/mine.mrg").write_text("(UH Oh)")
    assert "(UH Oh)" in cli("convert", "output").out
    assert cli("convert", "output", "--to", "jsonl").out.encode() == records


def record(**changes):
    [question] = qt.generate(qt.Tree.parse(FERRY), types=["when"])
    return {**question.to_record(), **changes}


def test_a_record_needs_no_more_than_its_required_fields(cli):
    least = record()
    del least["source"]["tags"], least["source"]["tree"]
    least["answer"]["start"] = 3.0  # as pandas writes it
    least["tree"] = qt.Tree.parse(least["tree"]).pretty()
    Path("q.jsonl").write_text(json.dumps(least))
    result = cli("convert", "q.jsonl", "--to", ",".join(OURS), "-o", "out")
    assert result.status == 0 and "no source.tags" in result.err
    assert lines_of("out/questions.ptb") == [record()["tree"]]
    triple = json.loads(text_of("out/questions.triples.jsonl"))
    assert (triple["tags"], "".join(triple["iob"])) == (None, "OOOBIO")


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"tree": "(SQ (VBZ Is)"}, "in its tree, a ')' is missing"),
        ({"tree": ""}, "in its tree"),
        ({"tree": "(A b) (C d)"}, "in its tree"),
        ({"score": "high"}, "'score' must be a number, but has \"high\""),
        ({"rules": [1]}, "'rules' must be a list with text"),
        ({"question": "\ud83d"}, "not UTF-8"),
        ({"source": {"file": "", "index": 1, "text": "", "tokens": ["a"], "tags": []}}, "0 tags"),
    ],
)
def test_a_bad_record_is_placed_or_skipped(cli, changes, fault):
    Path("q.jsonl").write_text("\n".join(map(json.dumps, [record(), record(**changes), record()])))
    result = cli("convert", "q.jsonl", "-o", "q.parquet")
    assert result.status == 1 and "q.jsonl, line 2: " in result.err and fault in result.err
    assert sorted(path.name for path in Path().iterdir()) == ["a.mrg", "q.jsonl"]
    assert cli("convert", "q.jsonl", "--skip-bad").out.splitlines() == [record()["tree"]] * 2


@pytest.mark.parametrize("name", ["squad", "triples"])
def test_offsets_that_miss_the_answer_are_refused(cli, name):
    answer = {"text": "in 1948", "start": 3, "end": 9, "char_start": 2, "char_end": 9}
    Path("q.jsonl").write_text(json.dumps(record(answer=answer)))
    result = cli("convert", "q.jsonl", "--to", name)
    assert result.status == 1 and "do not point at its answer" in result.err


@pytest.mark.parametrize("name", ["jsonl", "triples", "squad", "qgstec"])
def test_formats_that_need_records_say_so(cli, name):
    result = cli("convert", "a.mrg", "--to", name)
    assert (result.status, result.out) == (1, "")
    assert f"{name} needs question records, but a.mrg holds plain trees" in result.err
    with pytest.raises(qt.QtreebankError, match="needs question records"):
        qt.write(qt.read("a.mrg"), "out", name)
    assert not Path("out").exists()


@pytest.mark.parametrize(("name", "library"), [("csv", "pandas"), ("parquet", "pyarrow")])
def test_a_missing_library_is_named_before_any_work(cli, monkeypatch, name, library):
    monkeypatch.setitem(sys.modules, library, None)
    result = cli("generate", "missing.mrg", "--to", name)
    assert result.status == 1 and f"needs {library}; install the pandas extra" in result.err
    assert not Path("output").exists()


@pytest.mark.parametrize(
    "words",
    [
        ["--to", "parquet"],
        ["--to", "ptb,tagged"],
        ["--to", "tagged", "--plain"],
        ["--to", ""],
        ["--wrapper", "S"],
    ],
)
def test_wrong_usage(cli, words):
    assert cli("convert", "a.mrg", *words).status == 2


def test_converting_adds_to_a_run_and_a_new_run_moves_it_all(cli):
    cli("generate", "a.mrg")
    assert cli("convert", "output", "--to", "csv,squad", "-o", "output").status == 0
    assert "is an input" in cli("convert", "output", "--to", "jsonl", "-o", "output").err
    run = sorted(path.name for path in Path("output").iterdir())
    assert len(run) == 4
    Path("output/questions.notes").touch()
    cli("generate", "--sample", "--to", "text")
    assert sorted(path.name for path in Path("output/earlier-1").iterdir()) == run
    assert Path("output/questions.notes").exists()


def test_writing_trees_from_python():
    tree = qt.Tree.parse(FERRY)
    assert qt.write(tree, "one.mrg", wrapper="TOP") == [Path("one.mrg")]
    assert lines_of("one.mrg") == [f"(TOP {FERRY})"]
    qt.write([tree, tree], "two.csv.gz")
    assert list(pandas.read_csv("two.csv.gz").source_index) == [1, 2]
    paths = qt.write(qt.stream("a.mrg"), "out", "ptb,tagged")
    assert paths == [Path("out/trees.ptb"), Path("out/trees.tagged")]
    with pytest.raises(TypeError, match="expected trees"):
        qt.write([FERRY], "three.mrg")


def test_converting_to_ptb_imports_no_other_format():
    code = "import sys; from qtreebank.cli import main; main(['convert', 'a.mrg']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    heavy = {"pandas", "nltk", "qtreebank.english", "qtreebank.formats.conllu"}
    assert FERRY in done.stdout and heavy.isdisjoint(done.stdout.split())
