"""The worked examples of chapter 4 of Yao (2010), each on a sentence of the same shape."""

import json
import random
from dataclasses import replace

import pytest
from delphin import mrs, semi
from delphin.codecs import simplemrs
from mrs_notation import graph

import qtreebank as qt
from qtreebank.data import data_folder
from qtreebank.english.spacing import detokenise
from qtreebank.mrs import editing
from qtreebank.mrs.decoding import graph_of
from qtreebank.mrs.decomposition import statements
from qtreebank.mrs.realizer import realize_graphs
from qtreebank.questions.record_checks import record_faults
from qtreebank.rules.model import TYPES

SAMPLE = data_folder("corpora") / "erg-sample"

ADA = "named<Ada>(x1/proper)"
OTTO = "named<Otto>(x2/proper)"
FIGS = "_fig_n_1(x3.pl/udef)"
PLUMS = "_plum_n_1(x4.pl/udef)"
SINGS = f"_sing_v_1(e1.pres, x1) {ADA}"
BOLD_SAILOR = "_sailor_n_1(x5/a) _bold_a_1(e5, x5)=x5"
HUNTS = "_hunt_v_1(e3.pres, x2, x6) _whale_n_1(x6.pl/udef)"


def said(text):
    graphs = [statement.graph for statement in statements(graph(text))]
    assert all(mrs.is_well_formed(each.to_mrs()) for each in graphs)
    realized = realize_graphs(graphs)
    assert realized.failures == {}
    return set(detokenise(realized.forest).texts)


@pytest.fixture
def asked(tmp_path):
    """Return the questions of a bare MRS, by their text."""

    def ask(text):
        path = tmp_path / "one.mrs"
        path.write_text(simplemrs.encode(graph(text).to_mrs()), encoding="utf-8")
        questions = list(qt.generate(qt.read(path), engine="mrs", min_score=0))
        assert record_faults(questions) == []
        return {question.text: question for question in questions}

    return ask


def abstract(question):
    return {ep.predicate for ep in simplemrs.decode(question.mrs).rels if ep.predicate[0] != "_"}


@pytest.mark.parametrize(
    ("statement", "question", "answer", "predicates"),
    [
        (f"_admire_v_1(e1.pres, x1, x2) {ADA} {OTTO}", "Who admires Otto?", "Ada", "which_q person"),
        (f"{SINGS} _in_p_state(e2, e1, x2)=e1 named<Norway>(x2/proper)", "Where does Ada sing?", "in Norway", "loc_nonsp which_q place_n"),
        (f"{SINGS} _on_p_temp(e2, e1, x2)=e1 dofw<Mon>(x2/proper)", "When does Ada sing?", "on Monday", "loc_nonsp which_q time_n"),
        (f"{SINGS} _because+of_p(e2, e1, x2)=e1 {OTTO}", "Why does Ada sing?", "because of Otto", "which_q reason"),
        (f"_have_v_1(e1.pres, x1, x3) {ADA} {FIGS} card<6>(e2, x3)=x3", "How many figs does Ada have?", "six", "much-many_a measure which_q abstr_deg"),
        (f"_sell_v_1(e1.past, x1, x3) {ADA} {FIGS}", "What did Ada sell?", "figs", "which_q thing"),
        (f"_play_v_1(e1.pres, x1, x3) {ADA} _tennis_n_1(x3/udef)", "What sport does Ada play?", "tennis", ""),
        (f"_borrow_v_1(e1.past, x1, x3) {ADA} _van_n_1(x3/def_explicit) poss(e2, x3, x2)=x3 {OTTO}", "Whose van did Ada borrow?", "Otto", "def_implicit_q poss which_q person"),
        (f"_reach_v_1(e1.past, x1, x2) {ADA} named<Oslo>(x2/proper) _by_p_means(e2, e1, x3)=e1 _ferry_n_1(x3/udef)", "How did Ada reach Oslo?", "by ferry", "unspec_manner which_q manner"),
        ("_cost_v_1(e1.past, x1, x2) _bridge_n_1(x1/the) _dollar_n_1(x2.pl/udef) card<900>(e2, x2)=x2", "How much did the bridge cost?", "$900", "generic_entity much-many_a measure"),
        ("_long_a_1(e1.pres, x1) _tunnel_n_1(x1/the) measure(e2, e1, x2)=e1 _mile_n_1(x2.pl/udef) card<2>(e3, x2)=x2", "How long is the tunnel?", "two miles", "measure which_q abstr_deg"),
        (f"_work_v_1(e1.past, x1) {ADA} _for_p(e2, e1, x2)=e1 _year_n_1(x2.pl/udef) card<6>(e3, x2)=x2", "How long did Ada work?", "for six years", "loc_nonsp time_n measure"),
        (SINGS, "Does Ada sing?", "yes", ""),
        (f"neg(e2.past, ^e1) _sign_v_1(e1.past, x1, x2) {ADA} _lease_n_1(x2/the)", "Did Ada sign the lease?", "no", ""),
        (f"_paint_v_1(e1.past, x1, x2) {ADA} _boat_n_1(x2/the) topic=e1:x2", "Who painted the boat?", "Ada", "which_q person"),
    ],
)  # fmt: skip
def test_rewrites(asked, statement, question, answer, predicates):
    made = asked(statement)[question]
    meaning = simplemrs.decode(made.mrs)
    assert (made.answer.text, made.engine, made.source.realized) == (answer, "mrs", True)
    assert abstract(made) >= set(predicates.split())
    assert meaning.properties(meaning.index)["SF"] == "ques"


def test_a_time_and_a_place_are_each_asked_for_beside_the_other(asked):
    questions = asked(
        f"_crown_v_1(e1.past, i1, x1) {ADA} topic=e1:x1 _in_p_temp(e2, e1, x2)=e1 yofc<1948>(x2/proper)"
        " _in_p_state(e3, e1, x3)=e1 named<Norway>(x3/proper)"
    )
    assert {"Where was Ada crowned in 1948?", "When was Ada crowned in Norway?"} <= set(questions)
    assert {"who", "yes-no"} <= {question.type for question in questions.values()}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (  # "The baker Ada admires Otto."
            f"_admire_v_1(e1.pres, x5, x2) _baker_n_1(x5/the) appos(e2, x5, x1)=e1 {ADA} {OTTO}",
            {"The baker Ada admires Otto.", "The baker admires Otto.", "Ada admires Otto."},
        ),
        (  # "Ada, a baker, admires Otto."
            f"_admire_v_1(e1.pres, x1, x2) {ADA} appos(e2, x1, x5)=e1 _baker_n_1(x5/a) {OTTO}",
            {"A baker admires Otto.", "Ada admires Otto.", "Ada is a baker."},
        ),
        (  # coordinated noun phrases stay whole
            f"_sell_v_1(e1.pres, x1, x5) {ADA} _and_c(x5.pl/udef, x3, x4) {FIGS} {PLUMS}",
            {"Ada sells figs and plums."},
        ),
        (
            f"_meet_v_1(e1.pres, x5) _and_c(x5.pl/udef, x1, x2) {ADA} {OTTO}",
            {"Ada and Otto meet."},
        ),
        (
            f"_but_c(e0.pres, e1, e2) _sell_v_1(e1.pres, x1, x3)=e0 _buy_v_1(e2.pres, x1, x4)=e0 {ADA} {FIGS} {PLUMS}",
            {"Ada sells figs.", "Ada buys plums."},
        ),
        (
            f"_and_c(e0.pres, e1, e2) _sell_v_1(e1.pres, x1, x3)=e0 _in_p_state(e3, e1, x5)=e0 named<Oslo>(x5/proper)"
            f" _buy_v_1(e2.pres, x2, x4)=e0 _in_p_state(e4, e2, x6)=e0 named<Leeds>(x6/proper) {ADA} {OTTO} {FIGS} {PLUMS}",
            {"Ada sells figs in Oslo.", "Otto buys plums in Leeds."},
        ),
        (  # the relative clause stays with its noun in both conjuncts
            f"_but_c(e0.pres, e1, e2) _sell_v_1(e1.pres, x1, x3)=e0 _buy_v_1(e2.pres, x1, x4)=e0 {FIGS} {PLUMS}"
            f" _woman_n_1(x1/the) _hire_v_1(e3.past, x1, x2)=x1 {OTTO}",
            {"The woman who hired Otto sells figs.", "The woman who hired Otto buys plums.", "The woman hired Otto."},
        ),
        (
            f"_although_p_1(e0, ^e1, ^e3) _be_v_id(e1.pres, x2, x5) {BOLD_SAILOR} {HUNTS} {OTTO}",
            {"Otto is a bold sailor.", "Otto hunts whales."},
        ),
        (
            f"_or_c(e0.pres, e1, e2) _sell_v_1(e1.pres, x1, x3)=e0 _buy_v_1(e2.pres, x1, x4)=e0 {ADA} {FIGS} {PLUMS}",
            {"Ada sells figs or buys plums."},
        ),
    ],
)  # fmt: skip
def test_decomposition(sentence, expected):
    assert said(sentence) == expected


def test_each_conjunct_has_its_own_question(asked):
    questions = asked(
        f"_and_c(e0.pres, e1, e2) _sell_v_1(e1.pres, x1, x3)=e0 _buy_v_1(e2.pres, x1, x4)=e0 {ADA} {FIGS} {PLUMS}"
    )
    assert questions["What does Ada sell?"].answer.text == "figs"
    assert questions["What does Ada buy?"].answer.text == "plums"


def test_a_given_is_asserted_and_a_condition_is_not():
    clauses = f"(e0, ^e1, ^e3) _be_v_id(e1.pres, x1, x5) {BOLD_SAILOR} {HUNTS} {OTTO} {ADA}"
    assert "Otto hunts whales." in said("_given+that_p" + clauses)
    [conditional] = said("_if_x_then" + clauses)
    assert "if otto hunts whales" in conditional.lower()


def test_relative_clauses(asked):
    chaser = f"_be_v_id(e1.pres, x2, x5) {OTTO} _fox_n_1(x5/the) _chase_v_1(e2.pres, x5, x6)=x5 _dog_n_1(x6/the)"
    assert "The fox chases the dog." in said(chaser)
    assert asked(chaser)["What animal does the fox chase?"].answer.text == "the dog"
    partner = f"_be_v_id(e1.pres, x1, x5) {ADA} _girl_n_1(x5/the) _dance_v_1(e2.pres, x2)=x5 _with_p(e3, e2, x5)=x5 {OTTO}"
    assert "Otto dances with the girl." in said(partner)


def test_nothing_is_taken_from_what_is_only_wanted_or_denied():
    clerk = f"(e1.pres, x1, x5) {ADA} _clerk_n_1(x5/a) _sell_v_1(e2.pres, x5, x3)=x5 {FIGS}"
    assert "The clerk sells figs." in said("_employ_v_1" + clerk)
    assert len(said("_want_v_1" + clerk)) == len(said("neg(e9.pres, ^e1) _employ_v_1" + clerk)) == 1
    assert len(said(f"_deny_v_1(e1.past, x1, ^e3) {ADA} {HUNTS} {OTTO}")) == 1


def test_a_purpose_gives_why_and_no_statement_of_its_own(asked):
    sentence = f"_in+order+to_x(e0, ^e3, ^e1) {HUNTS} {OTTO} _be_v_id(e1, i1, x5) {BOLD_SAILOR}"
    assert len(said(sentence)) == 1
    assert asked(sentence)["Why does Otto hunt whales?"].answer.text.endswith("to be a bold sailor")


def test_one_of_the_many_wordings_of_a_relative_clause_is_chosen():
    [text] = said(
        f"_sink_v_1(e1.past, x5) _boat_n_1(x5/every) _build_v_1(e2.past, x1, x5)=x5 {ADA}"
    )
    assert text in ("Every boat that Ada built sank.", "Every boat Ada built sank.")


def test_a_questions_mrs_realizes_as_the_question():
    questions = list(qt.generate(qt.read(SAMPLE), engine="mrs"))
    assert {question.engine for question in questions} == {"mrs"} and record_faults(questions) == []
    again = qt.realize(question.mrs for question in questions)
    for question, realized in zip(questions, again, strict=True):
        words, asked = ({w.lower() for w in each.tree.words()} for each in (realized, question))
        assert words ^ asked <= {",", "forty", "40", "that"}  # which only the text decides


def test_leaving_out_any_predications_keeps_a_graph_well_formed():
    chance = random.Random(7)
    origins = qt.read(SAMPLE).batches[0].origins
    for item in origins.items.values():
        whole = graph_of(item.mrs)
        content = [node for node in whole.nodes if not node.is_quantifier]
        for _ in range(20):
            rest = editing.without(whole, chance.sample(content, chance.randint(1, 2)))
            assert rest is None or mrs.is_well_formed(rest.to_mrs())


def test_the_tree_engine_steps_in_where_the_realizer_fails():
    [batch] = qt.read(SAMPLE).batches
    stray = simplemrs.encode(graph(f"{SINGS} {OTTO}").to_mrs())
    batch.origins.items[0] = replace(batch.origins.items[0], mrs=stray)

    def engines(**options):
        questions = qt.generate(batch, engine="mrs", **options)
        return {(q.engine, q.mrs is None) for q in questions if q.source.index == 1}

    assert engines() == {("tree", True)}
    assert engines(fallback=False) == set()


def test_the_command_writes_mrss_and_refuses_plain_trees(cli):
    records = cli("generate", "--sample", "--engine", "mrs", "-o", "-").out.splitlines()
    lines = cli("generate", SAMPLE, "--engine", "mrs", "-o", "-", "--to", "mrs").out.splitlines()
    assert records and lines == [json.loads(record)["mrs"] for record in records]
    refused = cli("generate", data_folder("corpora") / "sample.mrg", "--engine", "mrs", "-o", "-")
    assert refused.status == 1 and "needs MRSs" in refused.err


@pytest.mark.filterwarnings("ignore::delphin.semi.SemIWarning")
def test_real_profiles(corpora):
    known = semi.load(corpora / "redwoods-etc" / "erg.smi").predicates
    items = [*qt.read(corpora / "redwoods/ws212"), *qt.read(corpora / "redwoods/wsj00")[:300]]
    questions = list(qt.generate(items, engine="mrs", fallback=False))
    assert {question.type for question in questions} == set(TYPES)
    assert record_faults(questions) == []
    listed = [abstract(question) <= set(known) for question in questions[::3]]
    assert sum(listed) >= 0.99 * len(listed)  # the gold analyses have a few that it lacks
