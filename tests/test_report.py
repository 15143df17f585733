"""The report's figures and data, read back without a browser."""

import html
import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import qtreebank as qt
from qtreebank.report.page import write_report

TREES = """\
(S (NP-SBJ (NNP Mira)) (VP (VBD painted) (NP (DT a) (NN boat)) (PP-TMP (IN in) (NP (NNP June)))) (. .))
(NP (DT A) (NN heading))
(S (NP-SBJ (NNP Ada)) (VP (VBD sold) (NP (NNS figs))) (. .))
(NP (DT The) (NN end))
"""


@pytest.fixture
def questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank.mrg").write_text(TREES)
    questions = list(qt.generate(qt.read("bank.mrg")))
    Path("q.jsonl").write_text("".join(question.to_json() + "\n" for question in questions))
    return questions


def card(page, name):
    return re.search(f'<section class="card" id="{name}">.*?</section>', page).group()


def counts(page, name, series="ours"):
    """Return the rows of a chart that are not zero."""
    chart = card(page, name)
    names = [re.sub("<.*?>", "", head) for head in re.findall("<th .*?</th>", chart)]
    numbers = re.findall(f'<tr class="{series}">.*?<td>([0-9,]+)</td>', chart)
    rows = zip(map(html.unescape, names), numbers, strict=True)
    return {name: int(number.replace(",", "")) for name, number in rows if number != "0"}


def data(page):
    return json.loads(re.search('id="data">(.*?)</script>', page).group(1))


def drawn(page):
    return [int(line) for line in re.findall(r'id="trees-(\d+)"', page)]


def page_of(questions, **options):
    write_report(questions, "page.html", **options)
    return Path("page.html").read_text(encoding="utf-8")


def test_the_figures_count_the_questions(cli, questions):
    assert cli("report", "q.jsonl").status == 0
    page = Path("report.html").read_text(encoding="utf-8")
    assert counts(page, "types") == Counter(question.type for question in questions)
    assert counts(page, "rules") == Counter(rule for q in questions for rule in set(q.rules))
    short = sum(len(question.text.split()) <= 4 for question in questions)
    assert counts(page, "question-lengths")["1–4"] == short
    pairs = sum(len(question.answer.text.split()) == 2 for question in questions)
    assert counts(page, "answer-lengths")["2"] == pairs
    assert sum(counts(page, "scores").values()) == len(questions)
    assert [row[3] for row in data(page)["rows"]] == [question.text for question in questions]
    assert len(drawn(page)) == len(questions)


def test_python_and_the_command_give_the_same_bytes(cli, questions):
    assert cli("report", "q.jsonl", "-o", "-").out == page_of(iter(questions), title="q.jsonl")


def test_records_alone_only_bound_the_coverage(questions):
    page = page_of("q.jsonl")
    assert "≤ 66.7%" in page and "at least 3 in all" in page
    assert "none" not in counts(page, "coverage")


def test_the_treebank_gives_exact_coverage_wherever_it_now_is(cli, questions):
    Path("moved.mrg").write_text("(NP (NN Preface))\n" + TREES)
    page = cli("report", "q.jsonl", "--treebank", "moved.mrg", "-o", "-").out
    assert "<b>40.0%</b>" in page and counts(page, "coverage")["none"] == 3
    assert "<b>50.0%</b>" in page_of(questions, treebank=qt.read("bank.mrg"))


def test_a_treebank_that_lacks_sentences_is_noticed(cli, questions):
    Path("part.mrg").write_text(TREES.split("\n", 1)[1])
    result = cli("report", "q.jsonl", "--treebank", "part.mrg", "-o", "-")
    assert "lacks 1 of the 2" in result.err and "It lacks 1 more" in result.out
    Path("other.mrg").write_text("(NP (NN Preface))")
    result = cli("report", "q.jsonl", "--treebank", "other.mrg")
    assert result.status == 1 and "none of the questions" in result.err


def test_a_reference_may_be_text_or_a_treebank(questions):
    Path("real.txt").write_text("Who sang?\nWhy didn't the old ferry sail?\nAny news?\n")
    Path("real.mrg").write_text(
        "(SBARQ (WHNP (WP Who)) (SQ (VBD sang)) (. ?))\n"
        "(SBARQ (WRB Why) (SQ (VBD did) (RB n't) (NP (DT the) (JJ old) (NN ferry)) (VB sail)))\n"
        "(S (SBAR (WP What) (NNP Bo) (VBD said)) (VBD hurt) (. .))\n"
    )
    for name in ("real.txt", "real.mrg"):
        page = page_of(questions, reference=name)
        assert counts(page, "shapes", "theirs") == {"who": 1, "why": 1}
        assert counts(page, "question-lengths", "theirs") == {"1–4": 1, "7–8": 1}
        assert f"{name} (2)" in page


def test_a_reference_may_be_records_or_a_ready_mix(questions):
    page = page_of(questions, reference="q.jsonl")
    assert counts(page, "shapes", "theirs") == counts(page, "shapes")
    assert "reference, 0% would" in page
    assert counts(page_of(questions, reference="factoid"), "shapes", "theirs")["copular"] > 900


def test_a_sample_keeps_rare_kinds_and_the_figures_keep_all(questions):
    many = [replace(questions[0], id=str(number), type="who") for number in range(5000)]
    many[1234] = replace(many[1234], type="whose")
    many[4321] = replace(many[4321], rules=("rare",))
    page = page_of(many, listed=200, drawn=20)
    assert counts(page, "types") == {"who": 4999, "whose": 1}
    lines = [row[0] for row in data(page)["rows"]]
    assert data(page)["total"] == 5000 and len(lines) == 200 and lines == sorted(lines)
    assert 60 < sum(line > 2500 for line in lines) < 140
    assert len(drawn(page)) == 20 and {1235, 4322} < set(drawn(page)) < set(lines)


def test_a_page_may_hold_figures_alone_or_nothing(cli, questions):
    page = cli("report", "q.jsonl", "--list", 0, "--draw", "all", "-o", "-").out
    assert counts(page, "types") and not data(page)["rows"] and not drawn(page)
    assert data(page_of([], reference="factoid"))["total"] == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"score": "high"}, "'score' must be"),
        ({"score": float("nan")}, "'score' must be"),
        ({"rules": [["when"]]}, "'rules' must be"),
        ({"tree": "(SQ (VB go)"}, "in its tree"),
        ({"source": {"tree": "(NN short)"}}, "the words of its source's tree"),
    ],
)
def test_a_bad_record_is_named_by_its_line(cli, questions, change, message):
    good = questions[0].to_record()
    bad = good | change | {"source": good["source"] | change.get("source", {})}
    Path("bad.jsonl").write_text(f"{json.dumps(good)}\n\n{json.dumps(bad)}\n")
    result = cli("report", "bad.jsonl")
    assert result.status == 1 and "bad.jsonl, line 3: " in result.err and message in result.err
    assert not Path("report.html").exists()
    result = cli("report", "bad.jsonl", "--skip-bad", "-o", "-")
    assert "skipped bad.jsonl, line 3" in result.err and drawn(result.out) == [1]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["bank.mrg"], 1, "bank.mrg: these are no question records"),
        (["."], 1, "this is a folder"),
        (["qs.jsonl"], 1, "did you mean 'q.jsonl'"),
        (["q.jsonl", "-o", "q.jsonl"], 1, "is an input"),
        (["q.jsonl", "--treebank", "bank.mrg", "-o", "bank.mrg"], 1, "is an input"),
        (["q.jsonl", "--reference", "bank.mrg"], 1, "bank.mrg: no English questions"),
        (["q.jsonl", "--draw", "some"], 2, "a whole number or 'all'"),
        (["-", "--reference", "-"], 2, "only once"),
    ],
)
def test_mistakes_are_explained(cli, questions, words, status, message):
    result = cli("report", *words)
    assert result.status == status and message in result.err


def test_an_earlier_page_is_kept(cli, questions):
    Path("report.html").write_text("earlier")
    assert cli("report", "q.jsonl").status == 0
    assert Path("earlier-1/report.html").read_text() == "earlier"
