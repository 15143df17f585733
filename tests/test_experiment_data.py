"""What an experiment reads: parts of corpora, CoNLL-U, conventions, overlap and conditions."""

import gzip
import re

import pytest

import qtreebank as qt
from qtreebank.experiments.conditions import conditions, tokens
from qtreebank.experiments.conventions import Conventions
from qtreebank.experiments.corpora import Corpus, Reader
from qtreebank.experiments.overlap import Overlap
from qtreebank.experiments.trainers import Sentence

CONLLU = """\
# text = Can't Bo go to Leeds?
1-2	Can't	_	_	_	_	_	_	_	_
1	Ca	can	AUX	MD	_	4	aux	_	_
2	n't	not	PART	RB	_	4	advmod	_	_
3	Bo	Bo	PROPN	NNP	_	4	nsubj	_	_
4	go	go	VERB	VB	_	0	root	_	_
4.1	go	go	VERB	VB	_	_	_	4:conj	_
5	to	to	ADP	IN	_	6	case	_	_
6	Leeds	Leeds	PROPN	NNP	_	4	obl	_	_
7	?	?	PUNCT	.	_	4	punct	_	_

1	#	#	SYM	NFP	_	2	dep	_	_
2	7 000	7 000	NUM	CD	_	0	root	_	_

"""


def reader(task="tags", **options):
    return Reader(task, Conventions.load(), **options)


def texts(corpus):
    return [" ".join(sentence.words) for sentence in corpus.sentences]


def sentence(text):
    return Sentence(tuple(text.split()), ("X",) * len(text.split()))


@pytest.fixture
def bank(tmp_path):
    for file in (1, 2, 10):
        trees = f"(S (NN s{file}) (. .))\n(SQ (NN q{file}))\n(S (NN e{file}) (. ?) ('' ''))\n"
        (tmp_path / f"v2_{file:04}.mrg").write_text(trees)
    return tmp_path


@pytest.mark.parametrize(
    ("selectors", "expected"),
    [
        (":files=0002-0010:statements", "s2 s10"),
        (":files=1,3-:questions", "q1 e1 q10 e10"),
        (":trees=3-4,9", "e1 s2 e10"),
        (":files=2:trees=2-", "q2 e2"),
    ],
)
def test_parts(bank, selectors, expected):
    corpus = reader().corpus(f"{bank}{selectors}")
    assert [s.words[0] for s in corpus.sentences] == expected.split()
    assert corpus.name == bank.name + selectors


@pytest.mark.parametrize(
    ("selectors", "message"),
    [
        (":question", "did you mean 'questions'"),
        (":1-179", "expected files=1-179"),
        (":files=9-2", "expected ranges"),
        (":files=50-60", "no file here"),
        (":trees=50-", "no such sentences"),
        ("x:files=1", "no such file"),
    ],
)
def test_wrong_parts(bank, selectors, message):
    with pytest.raises(qt.QtreebankError, match=message):
        reader().corpus(f"{bank}{selectors}")


def test_a_range_beyond_the_end_is_reported(bank, caplog):
    assert len(reader().corpus(f"{bank}:trees=8-20").sentences) == 2
    assert "only 9 trees" in caplog.text


def test_a_name_with_a_colon(tmp_path):
    (tmp_path / "a:b.mrg").write_text("(S (NN owls))")
    assert reader().corpus(f"{tmp_path}/a:b.mrg:name=owls").name == "owls"


def test_skipped_trees_keep_their_numbers(tmp_path):
    path, errors = tmp_path / "a.mrg", []
    path.write_text("(S (NN a))\n(S (NN b)\n(())\n(S d e)\n(S (NN f))\n(S (NN g))\n")
    assert texts(reader(on_bad=errors.append).corpus(f"{path}:trees=4-5")) == ["f"]
    assert [(error.line, error.tree) for error in errors] == [(2, 2), (4, 4)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", CONLLU.encode()),
        ("a.txt", CONLLU.encode()),
        ("a.conllu", CONLLU.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.conllu", CONLLU.replace("\n\n", "\n \n\n").strip().encode()),
        ("a.conllu.gz", gzip.compress(CONLLU.encode(), mtime=0)),
    ],
    ids=["plain", "by content", "Windows", "blank lines", "gzip"],
)
def test_conllu(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    first, second = reader("dependencies").corpus(tmp_path / name).sentences
    assert first.words == ("Ca", "n't", "Bo", "go", "to", "Leeds", "?")
    assert (first.tags[4], first.heads) == ("TO", (4, 4, 4, 0, 6, 4, 4))
    assert (second.words, second.relations) == (("#", "7 000"), ("dep", "root"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3\tBo\tBo", "3 Bo Bo", "line 5, sentence 1: expected 10 columns"),
        ("4\tnsubj", "x\tnsubj", "line 5, sentence 1: in ID or HEAD"),
        ("4\tnsubj", "9\tnsubj", "line 5, sentence 1: the head is 9"),
        ("4\tnsubj", "_\tnsubj", "line 5, sentence 1: a parser needs HEAD"),
        ("4\tnsubj", "0\tnsubj", "line 3, sentence 1: expected one word with head 0"),
        ("4\tobl", "5\tobl", "line 8, sentence 1: this word's heads lead round"),
        ("3\tBo", "3\t", "line 5, sentence 1: FORM is empty"),
        ("3\tBo", "3\tB\xf6", "line 5, sentence 1: this is not UTF-8"),
        ("\n\n1", "\n1", "line 11, sentence 1: expected word 8, not 1; a blank line"),
    ],
)
def test_broken_conllu(tmp_path, old, new, message):
    path = tmp_path / "a.conllu"
    path.write_bytes((CONLLU.replace(old, new) + CONLLU).encode("latin-1"))
    with pytest.raises(qt.InputError, match=re.escape(f"{path}, {message}")):
        reader("dependencies").corpus(path)
    errors = []
    assert texts(reader("dependencies", on_bad=errors.append).corpus(tmp_path))[-1] == "# 7 000"
    assert len(errors) == 1


def test_each_task_says_what_conllu_lacks(tmp_path):
    (tmp_path / "a.conllu").write_text(CONLLU.replace("NNP", "_"))
    with pytest.raises(qt.InputError, match=r"line 5.*no Penn tag"):
        reader().corpus(tmp_path)
    with pytest.raises(qt.InputError, match="needs bracketed trees"):
        reader("brackets").corpus(tmp_path)


def test_conventions():
    tree = qt.Tree.parse(
        "( (CODE (SYM Speaker)) (S (NP-SBJ=2 (NML (NN oil) (HYPH -) (NN rig)) (NNS file-LRB-s-RRB-)) (`` \") (VP (VBZ ’s) (PP (IN To) (NP (-NONE- *T*-1)))) ('' ”) (SU /)))"
    )
    [found] = reader("dependencies").corpus([tree]).sentences
    assert found.tree == (
        "(ROOT (S (NP (NN oil) (: -) (NN rig) (NNS file-LRB-s-RRB-)) (`` ``) (VP (VBZ 's) (PP (TO To))) ('' '')))"
    )
    assert qt.Tree.parse(found.tree).tagged() == list(zip(found.words, found.tags, strict=True))
    assert len(found.heads) == len(found.words)


def test_dependencies_follow_traces():
    tree = qt.Tree.parse(
        "(SBARQ (WHNP-1 (WP Who)) (SQ (VBD did) (NP-SBJ (NNP Bo)) (VP (VB talk) (PP (TO to) (NP (-NONE- *T*-1))))) (. ?))"
    )
    [found] = reader("dependencies").corpus([tree]).sentences
    assert (found.heads, found.relations[0]) == ((4, 4, 4, 0, 1, 4), "obl")


@pytest.mark.parametrize(("line", "message"), [("tags A B", "mean 'tag'"), ("tag A", "a new one")])
def test_wrong_conventions(tmp_path, line, message):
    (tmp_path / "c.txt").write_text(f"# mine\n{line}\n")
    with pytest.raises(qt.InputError, match=f"line 2.*{message}"):
        Conventions.load(tmp_path / "c.txt")


def test_overlap():
    overlap = Overlap([Corpus("test", [sentence("Who 's there ?"), sentence("Bo left .")])])
    asked = [sentence("who's there"), sentence("Who left ?"), sentence("Who sang ?")]
    kept = overlap.removed_from(Corpus("asked", asked, ["Al is there.", "Bo left.", "Al sang."]))
    assert kept == asked[2:]
    assert [(row["reason"], row["removed"]) for row in overlap.found] == [
        ("also in", 1),
        ("made from", 1),
    ]


def test_the_control_and_the_curve():
    treebank = [sentence("a b c ."), sentence("d e ."), sentence("Why ?")]
    asked = [sentence(f"Who is {number} ?") for number in range(20)]
    kinds = ["generated", "repeated"]
    made = conditions(treebank, {"tree": asked}, asked, kinds=kinds, curve=[0.5, 0.1, 1], seed=0)
    assert [c.name for c in made] == ["treebank", "generated-10%", "generated-50%", *kinds]
    nothing, few, half, whole, control = (condition.added for condition in made)
    assert (nothing, few, half) == ([], half[:2], whole[:10])
    assert abs(tokens(control) - tokens(whole)) <= 2
    assert set(control) == set(treebank[:2])
