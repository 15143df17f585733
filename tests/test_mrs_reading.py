"""Files of MRSs and DMRSs, through the ordinary reader."""

import gzip
import io
import json
import sys

import pytest
from delphin import mrs as pydelphin
from delphin.codecs import simpledmrs, simplemrs
from mrs_inputs import CATS, CODECS, DOGS, OWLS, PAINTED, PRESENT, decoded, record, serialised

import qtreebank as qt
from qtreebank.mrs.decoding import graph_of
from qtreebank.mrs.serialisations import from_object, from_simpledmrs
from qtreebank.trees import reader
from qtreebank.trees.forest import Item

THREE = [OWLS, CATS, DOGS]
VERBS = [(1, "hoot"), (2, "purr"), (3, "bark")]
every_codec = pytest.mark.parametrize("name", CODECS)
every_layout = pytest.mark.parametrize("layout", ["lines", "list", "indented"])


@pytest.fixture
def file(tmp_path):
    def written(text, name="input"):
        (tmp_path / name).write_text(text, "utf-8", "surrogateescape")
        return tmp_path / name

    return written


def items(path, **options):
    return [(t.origin[2], t.forest.origins.items[t.position]) for t in qt.read(path, **options)]


def verbs(path, **options):
    return [(n, graph_of(item.mrs).nodes[-1].lemma) for n, item in items(path, **options)]


@every_codec
@every_layout
def test_every_serialisation_gives_the_same_mrs(file, name, layout):
    path = file(serialised(name, THREE, layout))
    assert [str(tree) for tree in qt.read(path)] == ["( ())"] * 3
    for (_, item), text in zip(items(path), THREE, strict=True):
        assert pydelphin.is_isomorphic(simplemrs.decode(item.mrs), simplemrs.decode(text))
        assert graph_of(item.mrs).nodes[1].span == (0, 4)


@every_codec
def test_gzip_bom_crlf_and_standard_input(tmp_path, monkeypatch, name):
    data = serialised(name, THREE, "indented").replace("\n", "\r\n").encode("utf-8-sig")
    (tmp_path / "a.gz").write_bytes(gzip.compress(data))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert verbs(tmp_path / "a.gz") == verbs("-") == VERBS


@every_codec
def test_a_long_file_is_streamed(file, monkeypatch, name):
    monkeypatch.setattr(reader, "BLOCK", 1000)
    text = serialised(name, THREE) * 200
    read = []
    batches = qt.stream(file(text), progress=read.append)
    first = next(batches)
    assert sum(read) < len(text)
    lines = [line for forest in (first, *batches) for line in forest.origins.line.tolist()]
    assert lines == list(range(1, 601))


def test_comments_tabs_and_no_offsets(file):
    plain = simplemrs.encode(decoded(CATS), lnk=False).replace(" LBL", "\tLBL")
    assert verbs(file(f"# [ two ]\n{OWLS}\n; Cats purr.\n{plain} {DOGS}")) == VERBS
    assert verbs(file(OWLS.replace(" ", "\xa0"))) == VERBS[:1]


def test_json_with_sorted_keys_or_one_object(file):
    each = json.loads(serialised("dmrsjson", THREE, "list"))
    assert verbs(file(json.dumps(each, sort_keys=True, indent=0))) == VERBS
    assert verbs(file(json.dumps(each[0], indent=4))) == VERBS[:1]


@pytest.mark.parametrize(
    "name", sorted(CODECS.keys() - {"mrsjson"})
)  # its writer drops the surface
def test_the_surface_string_is_the_text(file, name):
    sentence = '"Öwls" hoot > ] } [ TOP: <mrs>'
    text = OWLS.replace("[", '[ "' + sentence.replace('"', '\\"') + '"', 1)
    found = items(file(serialised(name, [text, CATS])))
    assert [item.text for _, item in found] == [sentence, ""]


@every_codec
@every_layout
def test_a_broken_mrs_has_a_place_and_keeps_its_number(file, name, layout):
    text = serialised(name, THREE, layout)
    at = text.index("purr")
    path = file(text[:at] + '" < ' + text[at:])
    with pytest.raises(qt.InputError, match=r"input, line \d+, item 2: "):
        qt.read(path)
    faults = []
    assert verbs(path, on_bad=faults.append) == [VERBS[0], VERBS[2]]
    assert faults[0].line == {"lines": 2, "list": 1}.get(layout, faults[0].line)


@every_codec
def test_an_mrs_that_is_cut_short(file, name):
    first, second, third = serialised(name, THREE).splitlines()
    for cut in range(20, len(second) - 1, 7):
        faults = []
        found = verbs(file(f"{first}\n{second[:cut]}\n{third}\n"), on_bad=faults.append)
        assert found == [VERBS[0], VERBS[2]]
        assert [(fault.line, fault.tree) for fault in faults] == [(2, 2)]


@every_layout
def test_json_that_lacks_a_brace_is_one_fault(file, layout):
    text = serialised("dmrsjson", THREE, layout)
    at = text.rindex("{", 0, text.index("_cat_"))
    faults = []
    assert verbs(file(text[:at] + text[at + 1 :]), on_bad=faults.append) == [VERBS[0], VERBS[2]]
    assert [fault.tree for fault in faults] == [2]


def test_stray_text_takes_no_number(file):
    faults = []
    assert verbs(file(f"{OWLS}\nCats purr.\n{CATS}\n{DOGS}"), on_bad=faults.append) == VERBS
    assert [(f.line, f.reason) for f in faults] == [
        (2, "this text is outside any MRS: 'Cats purr.'")
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "there is no MRS"),
        (OWLS[:-1], "cut short"),
        (OWLS + CATS, "not 2"),
        (OWLS + " [ TOP: h0", "cut short"),
        (OWLS.replace("HCONS", "HCON"), "invalid feature: HCON"),
        (OWLS.replace("ARG1: x3", "ARG1: owls"), "'owls' is no variable"),
        (OWLS.replace("LBL: h7", ""), "at 'ARG0: x3"),
    ],
)
def test_reasons(text, reason):
    with pytest.raises(qt.InputError, match=reason):
        graph_of(text)


def test_another_encoding(file, tmp_path):
    (tmp_path / "a").write_bytes(OWLS.replace("[", '[ "Öwls hoot."', 1).encode("latin-1"))
    with pytest.raises(qt.InputError, match=r"line 1, item 1: .*--encoding"):
        qt.read(tmp_path / "a")
    assert items(tmp_path / "a", encoding="latin-1")[0][1].text == "Öwls hoot."


def test_indented_ace_output_without_derivations(file):
    owls, cats = (serialised("simplemrs", [each], "indented") for each in (OWLS, CATS))
    found = items(file(f"SENT: Owls hoot.\n{owls}{cats}\n\nSKIP: Hm\n\n\nSENT: Cats.\n{cats}\n\n"))
    assert found == [(1, Item("Owls hoot.", OWLS)), (3, Item("Cats.", CATS))]


def test_question_records(file):
    path = file("".join(json.dumps(record(each)) + "\n" for each in (OWLS, None, DOGS)))
    assert verbs(path) == [VERBS[0], VERBS[2]]


def test_a_folder_gives_mrs_files_only_if_it_has_no_trees(file, tmp_path):
    file(OWLS, "a.mrs")
    assert verbs(tmp_path) == VERBS[:1]
    file("(S (UH Oh))", "b.mrg")
    assert list(map(str, qt.read(tmp_path))) == ["(S (UH Oh))"]


def test_saved_arrays_keep_the_mrss(file, tmp_path):
    qt.save(file(serialised("mrx", THREE, "list")), tmp_path / "a.qtb")
    assert verbs(tmp_path / "a.qtb") == VERBS


@pytest.mark.parametrize("name", ["simplemrs", "mrsjson"])
@pytest.mark.parametrize(
    "command",
    ["search NP", "edit -p NP=n -e prune\tn", "convert", "validate", "draw", "rules explain"],
)
def test_commands_that_need_trees_say_what_to_use(cli, file, command, name):
    result = cli(*command.split(" "), file(serialised(name, THREE), "a.jsonl"))
    assert (result.status, result.out) == (1, "")
    assert "line 1, item 1" in result.err
    assert "use `realize` or `generate --engine mrs`" in result.err


def test_writing_needs_trees(file, tmp_path):
    with pytest.raises(qt.InputError, match="only an MRS"):
        qt.write(qt.read(file(OWLS)), tmp_path / "a.mrg")


def from_dmrs(body):
    return graph_of(from_simpledmrs(f"dmrs {{ {body} }}"))


def test_the_top_of_a_dmrs_is_not_its_twin():
    graph = from_dmrs("[top=2 index=2] 1 [_seem_v_1 e]; 2 [_seem_v_1 e]; 2:ARG1/H -> 1;")
    assert list(graph.labelled(graph.top)) == [graph.nodes[1]]


def test_a_dmrs_without_an_index():
    negated = from_dmrs("[top=1] 1 [neg e]; 2 [_rain_v_1 e TENSE=past]; 1:ARG1/H -> 2;")
    joined = from_dmrs(
        "[top=1] 1 [_rain_v_1 e TENSE=past]; 2 [_and_c e TENSE=past]; 3 [_snow_v_1 e TENSE=past];"
        "2:ARG1/EQ -> 1; 2:ARG2/EQ -> 3;"
    )
    assert [each.heads[each.index].lemma for each in (negated, joined)] == ["rain", "and"]


def test_a_dmrs_keeps_its_links_to_untyped_nodes():
    graph = from_dmrs("1 [udef_q]; 2 [_owl_n_1]; 3 [_hoot_v_1]; 1:RSTR/H -> 2; 3:ARG1/NEQ -> 2;")
    assert graph.argument(graph.nodes[2], "ARG1") is graph.nodes[1]


def test_a_quantifier_binds_the_phrase_and_not_its_quoted_word():
    graph = from_dmrs(
        '1 [proper_q]; 2 [fw_seq x]; 3 [quoted("oui") i]; 1:RSTR/H -> 3; 2:ARG1/EQ -> 3;'
    )
    assert graph.nodes[0].variable == graph.nodes[1].variable


def test_a_passive_without_an_agent_survives_dmrs():
    def through_dmrs(text):
        return simplemrs.decode(from_object(decoded(text, "dmrs")))

    assert pydelphin.is_isomorphic(through_dmrs(PAINTED), decoded(PAINTED))
    assert graph_of(from_object(decoded(PAINTED, "dmrs"))).icons[0][1] == "topic"
    assert not through_dmrs(PAINTED.replace("past", "untensed")).icons  # "to paint the fence"
    participle = PAINTED.replace("past", "untensed").replace("PROG: -", "PROG: bool")
    assert through_dmrs(participle).icons  # "the fence painted"


def test_simpledmrs_with_unknown_words_and_quotes():
    text = (
        f"[ TOP: h0 INDEX: e2 {PRESENT} RELS: < [ _glims/vbz_u_unknown<0:5> LBL: h1 ARG0: e2 ] "
        '[ _=_v_1 LBL: h2 ARG0: e3 ] [ named LBL: h3 ARG0: x4 CARG: "5\\" (a)" ] > ]'
    ).replace("> ]", "> HCONS: < h0 qeq h1 > ]")
    graph = graph_of(from_simpledmrs(simpledmrs.encode(decoded(text, "dmrs"))))
    assert [node.predicate for node in graph.nodes] == ["_glims/vbz_u_unknown", "_=_v_1", "named"]
    assert graph.nodes[2].carg == '5" (a)'


def test_an_odd_quote_in_simpledmrs_swallows_no_neighbour(file):
    odd = OWLS.replace("[", '[ "5\\" owls"', 1)
    path = file(serialised("simpledmrs", [odd, CATS, DOGS.replace("[", '[ "Dogs"', 1)], "list"))
    assert [item.text for _, item in items(path)] == ['5" owls', "", "Dogs"]


def test_an_undirected_link_shares_a_label():
    first, second = from_dmrs("1 [_rain_v_1 e]; 2 [_snow_v_1 e]; 1:/EQ -- 2;").nodes
    assert (first.label, list(first.args)) == (second.label, ["ARG0"])


def test_faulty_links():
    with pytest.raises(qt.InputError, match="a link ends in 'eq'"):
        from_dmrs("1 [_hard_a_1 e]; 2 [_rain_v_1 e]; 1:ARG1/eq -> 2;")
    with pytest.raises(qt.InputError, match="it has no node 7"):
        from_dmrs("1 [neg e]; 1:ARG1/H -> 7;")
