import gzip
import json
import random
import tracemalloc

import pytest

import qtreebank
from qtreebank.english import build_mixes
from qtreebank.english.shapes import BANDS, cell_of
from qtreebank.english.wordlists import TABLE_FOLDER
from qtreebank.errors import InputError, QtreebankError
from qtreebank.questions.mix import READY_MIXES, Mix, load_mix
from qtreebank.questions.record import Answer, Question, Source
from qtreebank.questions.sampling import like

# Each stands at an edge of its band, so that a word too many or too few shows.
LINES = [
    "What is a sluice?",
    "Didn't Ada row?",
    "In 1948, who sold the ferry?",
    "Why did Bo go home?",
]
COUNTS = {
    "copular": (1, 0, 0, 0, 0, 0),
    "who": (0, 1, 0, 0, 0, 0),
    "why": (0, 1, 0, 0, 0, 0),
    "yes-no": (1, 0, 0, 0, 0, 0),
}
SOURCE = Source("notes.mrg", 1, "Ada rows.", ["Ada", "rows", "."])


def text(first, length=4):
    return first + " figs" * (length - 1) + "?"


def question(number, words, score=0.9):
    return Question(str(number), "who", words, "(X x)", Answer("Ada"), SOURCE, "tree", (), score)


def pool(**sizes):
    texts = [text(first) for first, size in sizes.items() for _ in range(size)]
    return [question(*pair) for pair in enumerate(texts)]


def target(**sizes):
    return Mix.of(question.text for question in pool(**sizes))


def kept_counts(questions, mix):
    counts = Mix.of(question.text for question in like(questions, mix)).counts
    return {shape: sum(row) for shape, row in counts.items()}


@pytest.mark.parametrize(
    "form",
    [
        *("{q}\r\n\r\n", "{q}\r", "{bare}\n", "{bare} ?\n", '"{q}"\n', "“{q}”\n", "'{q}'\n"),
        *("{n}. {q}\n", "{n}.{q}\n", "({n}) {q}\n", "[{n}] {bare}\n", "{n} {q}\n", "b) {q}\n"),
        *("Q{n}: {q}\n", "Q: {q}\n", "- {q}\n", "• {n}. {bare}\n", "- [x] {q}\n"),
        *("DESC:def {q}\n", "__label__faq {q}\n", "{q}\t0.8\n", "{n}\twho\t{bare}\n"),
        *("{q}\tWhat Ada told the harbour master in May\n", "{q} Ada, I think.\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_files_are_read_as_people_save_them(tmp_path, caplog, form, encoding):
    lines = (form.format(n=n, q=q, bare=q[:-1].lower()) for n, q in enumerate(LINES, 9))
    path = tmp_path / "asked.txt"
    path.write_bytes("".join(lines).encode(encoding))
    assert load_mix(path).counts == COUNTS
    assert not caplog.messages


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_gives_its_question_column_and_reports_other_lines(tmp_path, caplog, separator):
    path = tmp_path / "asked.csv.gz"
    rows = [("topic", "question", "answer"), *(("river boats", f'"{q}"', "Ada") for q in LINES)]
    path.write_bytes(gzip.compress("\n".join(map(separator.join, rows)).encode()))
    assert load_mix(path).counts == COUNTS
    assert "left out 1 of 5 lines" in caplog.text and "line 1" in caplog.text


def test_another_encoding_must_be_named(tmp_path):
    path = tmp_path / "asked.txt"
    path.write_text("\n".join(LINES), encoding="utf-16")
    assert load_mix(path, "utf-16").counts == COUNTS
    with pytest.raises(InputError, match="line 1: this is not utf-8 text"):
        load_mix(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n \n", "empty"),
        ("Ada rows.\nDo not feed the owls.\nWhen it rained, Bo left.\n", "no English questions"),
        ("Ada rows\nand thinks about\nwhat Bo said\n", "no English questions"),
        ("Wer hat gesungen?\n", "no English questions"),
        ("# trees\n( (SBARQ (WHNP (WP Who)) (SQ (VBD sang)) (. ?)))", "line 2: this is a treebank"),
        ("(ROOT\n  (SQ (VBZ Is) (NP (PRP it)) (. ?)))", "a treebank"),
        ("# text = Who sang?\n1\tWho\twho\tPRON\tWP\t_\t2\tnsubj\t_\t_\n", "CoNLL"),
        ('{"question": "Who sang?"}\n', "JSON"),
        (json.dumps(LINES), "JSON"),
        (json.dumps(LINES, indent=2), "JSON"),
        ("<?xml version='1.0'?>\n<q>Who sang?</q>", "XML"),
    ],
)
def test_other_files_are_refused_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "asked.txt"
    path.write_text(content)
    with pytest.raises(InputError) as caught:
        load_mix(path)
    assert cause in str(caught.value).removeprefix(str(path))


@pytest.mark.parametrize(
    ("name", "hint"),
    [("factiod", "mean 'factoid'"), ("quiz", "ready mixes are"), ("askd.txt", "mean 'asked.txt'")],
)
def test_an_unknown_name_gets_a_hint(tmp_path, monkeypatch, name, hint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "asked.txt").touch()
    with pytest.raises(InputError, match=hint):
        load_mix(name)


def test_ready_mixes_differ_as_their_names_say():
    factoid, conversational = map(load_mix, READY_MIXES)
    assert factoid.shares["yes-no"] < 0.1 < 0.25 < factoid.shares["copular"]
    assert conversational.shares["yes-no"] > 0.5
    for name in READY_MIXES:
        record = json.loads((TABLE_FOLDER / f"mix-{name}.json").read_text())
        assert tuple(record["fewest_words"]) == BANDS


def test_the_sample_is_as_large_as_the_tolerance_allows():
    assert kept_counts(pool(who=1000, why=100, when=50), target(who=1, why=1)) == {
        "who": 122,  # 55%
        "why": 100,
    }


def test_input_that_fits_is_kept_whole(caplog):
    questions = pool(who=30, why=10)
    assert list(like(iter(questions), target(who=3, why=1))) == questions
    assert not caplog.messages


def test_an_absent_shape_is_named_and_the_rest_keep_their_ratio(caplog):
    kept = kept_counts(pool(who=900, when=100), target(who=1, when=1, why=6))
    assert kept == {"who": 122, "when": 100}
    assert "why (75.0% wanted, none found)" in caplog.text


def test_a_rare_shape_does_not_shrink_the_sample_to_nothing(caplog):
    kept = kept_counts(pool(who=500, when=500, why=1), target(who=2, when=2, why=1))
    assert kept == {"who": 500, "when": 500, "why": 1}
    assert "why (20.0% wanted, 1 found)" in caplog.text


def test_a_missing_length_gives_way_to_the_nearest(caplog):
    questions = [question(n, text("who", length)) for n, length in enumerate([3, 13] * 95)]
    kept = Mix.of(q.text for q in like(questions, Mix.of([text("who", 20)])))
    assert kept.counts["who"][4] == 95 and kept.counts["who"][0] <= 5
    assert "lengths" in caplog.text


def test_ties_are_spread_over_the_input():
    kept = [int(q.id) for q in like(pool(who=1000, why=50), target(who=1, why=1))]
    assert {number // 100 for number in kept} == set(range(11))


def test_tiny_inputs(caplog):
    assert len(list(like(pool(why=1), load_mix("factoid")))) == 1
    assert list(like([], load_mix("factoid"))) == []
    assert list(like(pool(who=3), target(why=1))) == []
    assert "no question is kept" in caplog.messages[-1]
    with pytest.raises(QtreebankError, match="without questions"):
        list(like(pool(who=3), Mix.of([])))


@pytest.mark.parametrize("seed", range(60))
def test_random_inputs_give_the_best_of_each_cell_in_order(seed):
    rng = random.Random(seed)
    kinds = [text(first, n) for first in ("who", "why", "when", "did") for n in (3, 6, 10, 20)]

    def draw(size):
        return rng.choices(kinds, [rng.random() ** 4 for _ in kinds], k=size)

    texts = draw(rng.choice([1, 5, 40, 600]))
    questions = [question(n, words, rng.randrange(10) / 10) for n, words in enumerate(texts)]
    mix = Mix.of(draw(rng.choice([1, 3, 200])))
    kept = list(like(questions, mix))
    ids = {q.id for q in kept}
    assert kept == [q for q in questions if q.id in ids] == list(like(iter(questions), mix))
    found = Mix.of(q.text for q in kept).counts.keys()
    assert found <= mix.counts.keys()
    assert bool(kept) == bool(mix.counts.keys() & Mix.of(texts).counts.keys())
    worst = {cell_of(q.text): q.score for q in sorted(kept, key=lambda q: -q.score)}
    assert all(q.score <= worst.get(cell_of(q.text), 1) for q in questions if q.id not in ids)


@pytest.mark.parametrize("seed", range(10))
def test_a_mix_in_good_supply_is_met_within_the_tolerance(seed):
    rng = random.Random(seed)
    kinds = [text(first, n) for first in ("who", "why", "did") for n in (3, 10)]
    texts = [kind for kind in kinds for _ in range(rng.randint(150, 250))]
    mix = Mix.of(kind for kind in kinds for _ in range(rng.randint(3, 6)))
    kept = Mix.of(q.text for q in like(map(question, range(len(texts)), texts), mix))
    assert kept.distance(mix) <= mix.tolerance + len(kinds) / kept.total
    assert kept.total >= 500


def test_memory_does_not_grow_with_the_input():
    def peak(size):
        tracemalloc.start()
        questions = (question(n, text("who"), n / size) for n in range(size))
        assert sum(1 for _ in like(questions, target(who=1))) == size
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(6000) < 1.3 * peak(1500)


def test_ready_mixes_are_what_the_corpora_give(corpora):
    for file, content in build_mixes.build(corpora).items():
        assert (TABLE_FOLDER / file).read_text(encoding="utf-8") == content


def test_newspaper_questions_come_close_to_the_ready_mixes(corpora):
    questions = list(qtreebank.generate(qtreebank.read(corpora / "wsj")[:1500]))
    for mix in map(load_mix, READY_MIXES):
        kept = Mix.of(question.text for question in like(questions, mix))
        assert kept.total > len(questions) / 40
        assert kept.distance(mix) < 0.15 + mix.tolerance
