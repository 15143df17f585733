"""The realizer, on invented MRSs."""

import random
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from mrs_notation import graph

import qtreebank as qt
from qtreebank.english.spacing import detokenise
from qtreebank.mrs.graph import Graph, Predication
from qtreebank.mrs.realizer import PREDICATION, realize_graphs

ADA, BO = "named<Ada>(x1/proper)", "named<Bo>(x2/proper)"
BOAT, BOATS = "_boat_n_1(x3/the)", "_boat_n_1(x3.pl/udef)"
WHO, WHAT = "person(x8/wh)", "thing(x8/wh)"
HOW = "abstr_deg(x8/wh)"


def mrs(text, **properties):
    """Build a graph. `/wh` is `which_q`; `row="PERF=+"` sets properties of the predicate so named."""
    built = graph(text)
    nodes = [replace(n, predicate="which_q") if n.predicate == "_wh_q" else n for n in built.nodes]
    variables = dict(built.variables)
    for node in nodes:
        if setting := properties.get(node.lemma or node.predicate):
            pairs = dict(pair.split("=") for pair in setting.split())
            variables[node.variable] = {**variables[node.variable], **pairs}
    return replace(built, nodes=tuple(nodes), variables=variables)


def trees(graphs, texts=None, **options):
    realized = realize_graphs(graphs, texts, **options)
    assert not realized.failures
    found = list(qt.Treebank([realized.forest]))
    assert not list(qt.validate(found))
    return found


def say(one, text=None):
    [tree] = trees([one], text and [text])
    return detokenise(tree.alone()).texts[0]


def failure(one):
    realized = realize_graphs([one])
    assert len(realized.forest) == 0
    return realized.failures[0]


ROWED = f"_row_v_1(e1.past, x1, x3) {ADA} {BOAT}"
SANG = f"_sing_v_1(e1.past.ques, x1) {ADA}"

SENTENCES = {
    # tense, aspect, modals, negation
    "Ada rowed the boat.": mrs(ROWED),
    "Ada will have been rowing.": mrs(f"_row_v_1(e1.fut.prog, x1) {ADA}", row="PERF=+"),
    "Boats sink.": mrs(f"_sink_v_1(e1.pres, x3) {BOATS}"),
    "I am rowing.": mrs("_row_v_1(e1.pres.prog, x1) pron(x1/pronoun)", pron="PERS=1"),
    "Ada could row.": mrs(f"_can_v_modal(e1.past, ^e2) _row_v_1(e2, x1) {ADA}"),
    "Ada has to row.": mrs(f"_have_v_qmodal-2(e1.pres, ^e2) _row_v_1(e2, x1) {ADA}"),
    "Ada is going to row.": mrs(f"_going+to_v_qmodal(e1.pres, ^e2) _row_v_1(e2, x1) {ADA}"),
    "Ada never rows.": mrs(f"_never_a_1(e1, ^e2) _row_v_1(e2.pres, x1) {ADA}"),
    "Ada didn't row.": mrs(f"neg(e1.past, ^e2) _row_v_1(e2.past, x1) {ADA}"),
    "Ada doesn't always row.": mrs(
        f"neg(e3, ^e1) _always_a_1(e1, ^e2) _row_v_1(e2.pres, x1) {ADA}"
    ),
    "Ada probably does not row.": mrs(
        f"_probable_a_1(e1, ^e3) neg(e3, ^e2) _row_v_1(e2.pres, x1) {ADA}"
    ),
    "Let's row.": mrs(
        "_row_v_1(e1.pres, x1) pron(x1.pl/pronoun)", row="SF=comm", pron="PT=zero PERS=1"
    ),
    "Row the boat.": mrs(
        f"_row_v_1(e1.tensed, x1, x3) pron(x1/pronoun) {BOAT}", row="SF=comm", pron="PT=zero"
    ),
    # passives, particles, selected prepositions
    "The boat was rowed by Ada.": mrs(f"{ROWED} topic=e1:x3"),
    "The boat was mended.": mrs(f"_mend_v_1(e1.past, i1, x3) {BOAT}"),
    "Ada picked up the boat.": mrs(f"_pick_v_up(e1.past, x1, x3) {ADA} {BOAT}"),
    "Ada picked it up.": mrs(f"_pick_v_up(e1.past, x1, x3) {ADA} pron(x3/pronoun)"),
    "Ada relies on Bo.": mrs(f"_rely_v_on(e1.pres, x1, x2) {ADA} {BO}"),
    "Bo is relied on.": mrs(f"_rely_v_on(e1.pres, i1, x2) {BO} topic=e1:x2"),
    "There are boats.": mrs(f"_be_v_there(e1.pres, x3) {BOATS}"),
    "It rained.": mrs("_rain_v_1(e1.past)"),
    # control, raising, complements
    "Ada tried to row.": mrs(f"_try_v_1(e1.past, x1, ^e2) _row_v_1(e2, x1) {ADA}"),
    "Ada persuaded Bo to row.": mrs(
        f"_persuade_v_of(e1.past, x1, x2, ^e2) _row_v_1(e2, x2) {ADA} {BO}", row="SF=prop-or-ques"
    ),
    "Boats seem to leak.": mrs(f"_seem_v_to(e1.pres, ^e2) _leak_v_1(e2, x3) {BOATS}"),
    "Ada knows that Bo rows.": mrs(f"_know_v_1(e1.pres, x1, ^e2) _row_v_1(e2.pres, x2) {ADA} {BO}"),
    "Ada rowed because Bo sang.": mrs(
        f"_because_x(e1, ^e2, ^e3) _row_v_1(e2.past, x1) _sing_v_1(e3.past, x2) {ADA} {BO}"
    ),
    # relative clauses
    "The boat that leaked sank.": mrs(f"_sink_v_1(e1.past, x3) {BOAT} _leak_v_1(e2.past, x3)=x3"),
    "The shed in which Ada sang burned.": mrs(
        f"_burn_v_1(e1.past, x3) _shed_n_1(x3/the) _sing_v_1(e2.past, x1)=x3 {ADA}"
        " _in_p_state(e3, e2, x3)=x3"
    ),
    "The sailor whose boat sank swam.": mrs(
        "_swim_v_1(e1.past, x1) _sailor_n_1(x1/the) _sink_v_1(e2.past, x3)=x1"
        " _boat_n_1(x3/def_explicit) poss(e3, x3, x1)=x3"
    ),
    # coordination
    "Ada and Bo row.": mrs(f"_row_v_1(e1.pres, x3) _and_c(x3.pl/udef, x1, x2) {ADA} {BO}"),
    "Ada saw not Bo but the boat.": mrs(
        f"_see_v_1(e1.past, x1, x4) _but_c_not(x4/udef, x2, x3) {ADA} {BO} {BOAT}"
    ),
    "Neither Ada nor Bo rows.": mrs(f"_row_v_1(e1.pres, x3) _nor_c(x3/udef, x1, x2) {ADA} {BO}"),
    "Ada mended and rowed the boat.": mrs(
        f"_and_c(e1.past, e2, e3) _mend_v_1(e2.past, x1, x3)=e1 _row_v_1(e3.past, x1, x3)=e1"
        f" {ADA} {BOAT}"
    ),
    "Ada rowed, but Bo swam.": mrs(
        f"_but_c(e1.past, e2, e3) _row_v_1(e2.past, x1)=e1 _swim_v_1(e3.past, x2)=e1 {ADA} {BO}"
    ),
    # comparatives, possessives, compounds, names, numbers, dates, unknown words
    "Ada is taller than Bo.": mrs(f"_tall_a_1(e1.pres, x1) more_comp(e2, e1, x2)=e1 {ADA} {BO}"),
    "Ada is as tall as Bo.": mrs(f"_tall_a_1(e1.pres, x1) comp_equal(e2, e1, x2)=e1 {ADA} {BO}"),
    "The biggest boat sank.": mrs(
        f"_sink_v_1(e1.past, x3) {BOAT} _big_a_1(e2, x3)=x3 superl(e3, e2)=x3"
    ),
    "Ada's boat sank.": mrs(
        f"_sink_v_1(e1.past, x3) _boat_n_1(x3/def_explicit) poss(e2, x3, x1)=x3 {ADA}"
    ),
    "An old oak boat sank.": mrs(
        "_sink_v_1(e1.past, x3) _boat_n_1(x3/a) compound(e2, x3, x4)=x3 _oak_n_1(x4/udef)"
        " _old_a_1(e3, x3)=x3"
    ),
    "Ada Quill sang.": mrs(
        f"_sing_v_1(e1.past, x2) named<Quill>(x2/proper) compound(e2, x2, x1)=x2 {ADA}"
    ),
    "Two boats sank.": mrs(f"_sink_v_1(e1.past, x3) {BOATS} card<2>(e2, x3)=x3"),
    "The boat cost $85 million.": mrs(
        f"_cost_v_1(e1.past, x3, x4) {BOAT} _dollar_n_1(x4.pl/udef) times(e2, x4, ^e3, ^e4)=x4"
        " card<85>(e3, i1) card<1000000>(e4, i2)"
    ),
    "Ada sang on June 3, 1948.": mrs(
        f"_sing_v_1(e1.past, x1) {ADA} _on_p_temp(e2, e1, x4)=e1 dofm<3>(x4/def_explicit, x6)"
        " of_p(e3, x4, x5)=x4 mofy<Jun>(x5/def_implicit) yofc<1948>(x6/proper)"
    ),
    "The glorps snibbled.": mrs(
        "_snibbled/vbd_u_unknown(e1.past, x1) _glorps/nns_u_unknown(x1.pl/the)"
    ),
    "The frobs wug.": mrs("_wug_v_1(e1.pres, x1) _frob_n_1(x1.pl/the)"),
    "Ada unlocked the boat.": mrs(
        f"_lock_v_1(e1.past, x1, x3) _un-_a_rvrs(e2, e1)=e1 {ADA} {BOAT}"
    ),
    # questions
    "Did Ada sing?": mrs(SANG),
    "Didn't Ada sing?": mrs(f"neg(e1.past.ques, ^e2) _sing_v_1(e2.past, x1) {ADA}"),
    "Who sang?": mrs(f"_sing_v_1(e1.past.ques, x8) {WHO}"),
    "What did Ada paint?": mrs(f"_paint_v_1(e1.past.ques, x1, x8) {ADA} {WHAT}"),
    "What does Ada rely on?": mrs(f"_rely_v_on(e1.pres.ques, x1, x8) {ADA} {WHAT}"),
    "What boat sank?": mrs("_sink_v_1(e1.past.ques, x3) _boat_n_1(x3/which)"),
    "Which of the boats sank?": mrs(
        "_sink_v_1(e1.past.ques, x1) part_of(x1/which, x3) _boat_n_1(x3.pl/the)"
    ),
    "Whose boat sank?": mrs(
        f"_sink_v_1(e1.past.ques, x3) _boat_n_1(x3/def_implicit) poss(e2, x3, x8)=x3 {WHO}"
    ),
    "When did Ada sing?": mrs(f"{SANG} loc_nonsp(e2, e1, x8)=e1 time_n(x8/wh)"),
    "Where did Ada sing?": mrs(f"{SANG} loc_nonsp(e2, e1, x8)=e1 place_n(x8/wh)"),
    "Why did Ada sing?": mrs(f"{SANG} _for_p(e2, e1, x8)=e1 reason(x8/wh)"),
    "How did Ada sing?": mrs(f"{SANG} unspec_manner(e2, e1, x8)=e1 manner(x8/wh)"),
    "In what year did Ada sing?": mrs(f"{SANG} _in_p_temp(e2, e1, x8)=e1 _year_n_1(x8/which)"),
    "Where is the boat?": mrs(f"loc_nonsp(e1.pres.ques, x3, x8) {BOAT} place_n(x8/wh)"),
    "How wide is the boat?": mrs(
        f"_wide_a_1(e1.pres.ques, x3) measure(e2, e1, x8)=e1 {BOAT} {HOW}"
    ),
    "How many boats sank?": mrs(
        f"_sink_v_1(e1.past.ques, x3) {BOATS} much-many_a(e2, x3)=x3 measure(e3, e2, x8)=x3 {HOW}"
    ),
    "How much did the boat cost?": mrs(
        f"_cost_v_1(e1.past.ques, x3, x4) {BOAT} generic_entity(x4/udef) much-many_a(e2, x4)=x4"
        f" measure(e3, e2, x8)=x4 {HOW}"
    ),
    "How long did Ada sing?": mrs(
        f"{SANG} loc_nonsp(e2, e1, x4)=e1 time_n(x4/def_implicit) _long_a_1(e3, x4)=x4"
        f" measure(e4, e3, x8)=x4 {HOW}"
    ),
    "How is Ada?": mrs(
        f"prpstn_to_prop(e2, ^e1, x8) unspec_a(e1.pres.ques, x1) {ADA} property(x8/wh)"
    ),
    "Who did Ada say sang?": mrs(
        f"_say_v_to(e1.past.ques, x1, ^e2) _sing_v_1(e2.past, x8) {ADA} {WHO}"
    ),
    "Ada knows what Bo painted.": mrs(
        f"_know_v_1(e1.pres, x1, ^e2) _paint_v_1(e2.past.ques, x2, x8) {ADA} {BO} {WHAT}"
    ),
    "Ada asked whether Bo sang.": mrs(
        f"_ask_v_1(e1.past, x1, ^e2) _sing_v_1(e2.past.ques, x2) {ADA} {BO}"
    ),
    "Did Ada row the boat or swim?": mrs(
        "_or_c(e1.past.ques, e2, e3) _row_v_1(e2.past.ques, x1, x3)=e1"
        f" _swim_v_1(e3.past.ques, x1)=e1 {ADA} {BOAT}"
    ),
    "Who sang, and what did Bo paint?": mrs(
        "_and_c(e1.past.ques, e2, e3) _sing_v_1(e2.past.ques, x7)=e1 person(x7/wh)"
        f" _paint_v_1(e3.past.ques, x2, x8)=e1 {BO} {WHAT}"
    ),
    "Ada sang, didn't she?": mrs(
        "ne_x(e1, ^e2, ^e3) _sing_v_1(e2.past, x1) neg(e3.past.ques, ^e4) ellipsis_ref(e4.past, x2)"
        f" {ADA} pron(x2/pronoun) id(e5, x1, x2)=e1",
        pron="GEND=f",
    ),
}


@pytest.fixture(scope="module")
def realized():
    return dict(zip(SENTENCES, trees(list(SENTENCES.values())), strict=True))


@pytest.mark.parametrize("sentence", SENTENCES)
def test_sentence(realized, sentence):
    assert detokenise(realized[sentence].alone()).texts == [sentence]


@pytest.mark.parametrize(
    ("sentence", "brackets"),
    {
        "The boat was rowed by Ada.": "(VP (VBN rowed) (NP (-NONE- *)) (PP (IN by) (NP-LGS (NNP",
        "Ada relies on Bo.": "(VP (VBZ relies) (PP-CLR (IN on) (NP (NNP Bo))))",
        "Ada tried to row.": "(S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB row))))",
        "An old oak boat sank.": "(NP-SBJ (DT An) (JJ old) (NN oak) (NN boat))",
        "The boat that leaked sank.": "(SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1))",
        "Why did Ada sing?": "(SBARQ (WHADVP-1 (WRB Why)) (SQ (VBD did) (NP-SBJ (NNP Ada))"
        " (VP (VB sing) (ADVP-PRP (-NONE- *T*-1)))) (. ?))",
    }.items(),
)
def test_tree(realized, sentence, brackets):
    assert brackets in str(realized[sentence])


@pytest.mark.parametrize(
    ("sentence", "brackets"),
    {
        "Who sang?": "(ROOT (S (NP-SBJ (WHNP (WP who))) (VP (VBD sang))))",
        "Did Ada sing?": "(ROOT (S (NP-SBJ (NNP Ada)) (VP (VBD sang))))",
        "Boats sink.": "(ROOT (S (NP-SBJ (NNS boats)) (VP (VBP sink))))",
        "When did Ada sing?": "(VP (VBD sang) (ADVP-TMP (WHADVP (WRB when))))",
        "How many boats sank?": "(NP-SBJ (WHNP (WHADJP (WRB how) (JJ many)) (NNS boats)))",
        "Whose boat sank?": "(NP-SBJ (WHNP (WP$ whose) (NN boat)))",
        "How wide is the boat?": "(ADJP-PRD (WHADJP (WRB how) (JJ wide)))",
        "What does Ada rely on?": "(PP-CLR (IN on) (NP (WHNP (WP what))))",
        "In what year did Ada sing?": "(PP-TMP (WHPP (IN in) (WHNP (WDT what) (NN year))))",
        "Ada knows what Bo painted.": "(SBAR (WHNP-1 (WP what)) (S",
    }.items(),
)
def test_without_fronting(sentence, brackets):
    [tree] = trees([SENTENCES[sentence]], front=False)
    assert brackets in str(tree)


def test_words_point_to_their_predications():
    one = SENTENCES["What did Ada paint?"]
    forest = realize_graphs([one]).forest
    numbers = forest.extra(PREDICATION).take(forest.words).tolist()
    names = [one.nodes[number - 1].predicate if number else "" for number in numbers]
    assert [names[0], *names[2:]] == ["thing", "named", "_paint_v_1", ""]


def test_a_failure_keeps_the_rows_of_the_others():
    empty = Graph("", "", (), {})
    realized = realize_graphs([SENTENCES["Who sang?"], empty, SENTENCES["Boats sink."]])
    assert realized.rows.tolist() == [0, 2]
    assert "ill-formed" in realized.failures[1]
    assert len(realize_graphs([]).forest) == 0


def with_spans(one, text, **stretches):
    def span(node):
        stretch = stretches.get(node.carg or node.lemma)
        return stretch and (text.index(stretch), text.index(stretch) + len(stretch))

    return replace(one, nodes=tuple(replace(node, span=span(node)) for node in one.nodes))


def test_offsets_choose_the_order_and_the_spelling():
    one = mrs(
        f"_sink_v_1(e1.past, x3) {BOATS} card<2>(e2, x3)=x3 _gray_a_1(e3, x3)=x3"
        " _in_p_temp(e4, e1, x4)=e1 yofc<1948>(x4/proper) _ocean-going_a_1(e5, x3)=x3"
    )
    text = "In 1948, 2 oceangoing gray ⌊>boat>⌋s sank."
    stretches = {"in": "In", "1948": "1948", "2": "2", "ocean-going": "oceangoing", "gray": "gray"}
    placed = with_spans(one, text, boat="⌊>boat>⌋s", sink="sank", **stretches)
    assert say(placed, text) == "In 1948, 2 oceangoing gray boats sank."
    assert say(placed).startswith("In 1948, two ocean-going gray")


def test_the_text_never_overrules_the_graph():
    text = "Bo rows the raft."
    placed = with_spans(mrs(ROWED), text, Ada="Bo", row="rows", boat="raft")
    assert say(placed, text) == say(placed, "Short.") == "Ada rowed the boat."


def test_a_disconnected_predicate_is_named():
    assert "_shed_n_1" in failure(mrs(f"{ROWED} _shed_n_1(x9/the)"))


def test_an_unknown_abstract_predicate_is_named():
    assert "wibble" in failure(mrs(f"{ROWED} wibble(e2, e1)=e1"))


@pytest.mark.parametrize(
    "text",
    [
        "neg(e1, ^e2) neg(e2, ^e1)",
        "_and_c(e1.past, e2, e1) _rain_v_1(e2.past)=e1",
        f"{ROWED} _of_p(e2, x3, x4)=x3 _oak_n_1(x4/udef) _of_p(e3, x4, x3)=x4",
    ],
)
def test_a_cycle_is_refused(text):
    assert "cyclic" in failure(mrs(text))


def long_list(length):
    nodes = [Predication("_sing_v_1", "h1", {"ARG0": "e1", "ARG1": "x0"})]
    for at in range(length):
        name = f"x{length + at}" if at < length - 1 else f"x{at}"
        nodes.append(Predication("named", f"h{10 + 2 * at}", {"ARG0": name}, f"Bo{at}"))
        if at < length - 1:
            args = {"ARG0": f"x{at}", "ARG1": name, "ARG2": f"x{at + 1}"}
            joint = "_and_c" if at == length - 2 else "implicit_conj"
            nodes.append(Predication(joint, f"h{11 + 2 * at}", args))
    return Graph("h1", "e1", tuple(nodes), {}, {"e1": {"TENSE": "pres"}})


def test_a_long_list_is_realized():
    sentence = say(long_list(2000))
    assert sentence.startswith("Bo0, Bo1, Bo2") and sentence.endswith("and Bo1999 sing.")


@pytest.mark.parametrize("predicate", ["_may_v_modal", "_seem_v_to", "neg"])
def test_a_very_deep_graph_is_refused(predicate):
    depth = 2 * sys.getrecursionlimit()
    nodes = [
        Predication(predicate, f"h{at}", {"ARG0": f"e{at}", "ARG1": f"h{at + 1}"})
        for at in range(depth)
    ]
    nodes.append(Predication("_rain_v_1", f"h{depth}", {"ARG0": f"e{depth}"}))
    assert "deep" in failure(Graph("h0", "e0", tuple(nodes), {}, {"e0": {"TENSE": "pres"}}))


@pytest.fixture(scope="module")
def benchmark():
    sys.path.insert(0, str(Path(__file__).parent.parent / "benchmarks"))
    yield __import__("realizer")
    sys.path.pop(0)


def outcomes(graphs):
    realized = realize_graphs(graphs)
    return list(map(str, qt.Treebank([realized.forest]))), realized.failures


@pytest.mark.parametrize("seed", range(5))
def test_order_and_names_make_no_difference(benchmark, seed):
    graphs, chance = list(SENTENCES.values()), random.Random(seed)
    assert outcomes([benchmark.scrambled(one, chance) for one in graphs]) == outcomes(graphs)


def damaged(one, chance):
    nodes = list(one.nodes)
    at = chance.randrange(len(nodes))
    node, other = nodes[at], chance.choice(nodes)
    value = chance.choice([other.label, *other.args.values()])
    nodes[at : at + 1] = chance.choice(
        [
            [],
            [node, node],
            [replace(node, label=other.label)],
            [replace(node, predicate=other.predicate)],
            [replace(node, carg=chance.choice(["", "(", None]))],
            [replace(node, args={**node.args, chance.choice(list(node.args)): value})],
        ]
    )
    return replace(one, nodes=tuple(nodes))


def test_a_damaged_graph_gives_a_valid_tree_or_a_reason():
    chance = random.Random(0)
    graphs = [damaged(one, chance) for one in SENTENCES.values() for _ in range(20)]
    realized = realize_graphs(graphs)
    assert len(realized.rows) + len(realized.failures) == len(graphs)
    assert not list(qt.validate(qt.Treebank([realized.forest])))


@pytest.mark.parametrize(("profile", "bleu", "exact"), [("trec", 90, 0.8), ("ws212", 82, 0.4)])
def test_redwoods(corpora, benchmark, profile, bleu, exact):
    items = benchmark.items_of(str(corpora / "redwoods" / profile))
    graphs = benchmark.decoded(items)
    one, other = (
        benchmark.lines([benchmark.scrambled(each, chance) for each in graphs], None)
        for chance in map(random.Random, (1, 2))
    )
    assert one == other
    scores = benchmark.scores(one, [item.text for item in items])
    assert scores.bleu > bleu and scores.exact > exact and scores.coverage > 0.97
