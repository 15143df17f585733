"""Profiles, ACE's output and derivation files, read as trees."""

import gzip
import io
import pickle
import subprocess
import sys

import numpy as np
import pytest
from delphin import derivation, itsdb
from erg_inputs import ACE, MRS, brackets, clause, entry, rule, write_profile, write_tables

import qtreebank as qt
from qtreebank.erg import derivations
from qtreebank.formats.batch import Batch
from qtreebank.trees.forest import CHAR_END, CHAR_START, Forest, Item

OWLS, CATS = brackets(), brackets("Cats", "purr")
NOTE = "NOTE: 2 readings, added 54 / 4 edges to chart (1 fully instantiated)\tRAM: 1068k\n"


def numbered(path, **options):
    return [(tree.origin[2], str(tree)) for tree in qt.read(path, **options)]


def lenient(path):
    faults = []
    trees = numbered(path, on_bad=faults.append)
    return trees, [(fault.line, fault.tree) for fault in faults]


def written(tmp_path, text, name="input"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return tmp_path / name


def spans(forest):
    words = forest.words
    start, end = (forest.extras[name][words].tolist() for name in (CHAR_START, CHAR_END))
    return list(zip(forest.vocabulary.spell(forest.label[words]), start, end, strict=True))


@pytest.mark.parametrize("packed", [False, True])
def test_a_profile(tmp_path, caplog, packed):
    folder = write_profile(tmp_path / "birds", packed=packed)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert numbered(folder) == [(1010, OWLS), (1030, CATS)]
    assert caplog.messages == [f"{folder}: 1 of 3 items has no analysis"]
    [forest] = qt.stream(folder)
    assert forest.origins.items == {0: Item("Owls hoot.", MRS), 1: Item("Cats purr.", MRS)}
    assert forest.origins.unanalysed == 1
    assert spans(forest)[:3] == [("Owls", 0, 4), ("hoot", 5, 9), (".", 9, 10)]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_profile_from_windows(tmp_path):
    folder = write_profile(tmp_path / "birds")
    for path in folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert numbered(folder) == [(1010, OWLS), (1030, CATS)]


@pytest.mark.parametrize(
    ("preference", "tree", "verb"),
    [
        ([], [], "hoot"),
        ([], [(5, 1, -1)], "hoot"),
        ([(5, 1, 2)], [(5, 1, 1)], "sing"),
        ([(5, 10, 1), (5, 9, 2)], [], "toot"),
        ([(5, 1, 2), (5, 1, 1)], [(5, 1, 2)], "sing"),
        ([], [(5, 1, 0)], None),
        ([(5, 1, 2)], [(5, 2, 0), (5, 1, 1)], None),
        ([(5, 2, 2)], [(5, 1, 0), (5, 2, 1)], "sing"),
    ],
)
def test_the_preferred_reading(tmp_path, preference, tree, verb):
    readings = [(1, "toot"), (0, "hoot"), (2, "sing")]
    write_tables(
        tmp_path,
        item=[(7, "", "")],
        parse=[(5, 7)],
        result=[(5, id, clause("Owls", each), "") for id, each in readings],
        preference=preference,
        tree=tree,
    )
    assert numbered(tmp_path) == ([(7, brackets("Owls", verb))] if verb else [])


def test_items_come_in_their_order_from_their_latest_parse(tmp_path):
    write_tables(
        tmp_path,
        item=[(9, "", ""), (0, "", "")],
        parse=[(1, 0), (2, 9), (3, 0)],
        result=[(1, 0, clause("Bats"), ""), (3, 0, clause(), ""), (2, 0, clause("Cats"), "")],
    )
    assert numbered(tmp_path) == [(9, brackets("Cats")), (0, OWLS)]


def test_escapes_in_tables_and_forms(tmp_path):
    text = 'A@b c\\s "(x)"'
    words = [("a@b", 0, 3), ("c\\s", 4, 7), ('"', 8, 9), ("(x)", 9, 12)]
    top = rule("r_c", *(entry("w@n_-_c_le", form, (a, z)) for form, a, z in words))
    [forest] = qt.stream(write_profile(tmp_path, [(1, text, top)]))
    assert forest.origins.items[0].text == text
    assert spans(forest) == [("A@b", 0, 3), *words[1:]]


@pytest.mark.parametrize(
    ("table", "old", "new", "message", "left"),
    [
        ("result", b"(root", b"((root", "result, line 1, item 1010: a ')' is missing", [1030]),
        ("result", b"@0@", b"@", "result, line 1: this row has 3 fields", [1030]),
        ("result", b"@0@", b"@x@", "result, line 1: result-id must be a number", [1030]),
        ("result", b"1011", b"77", "result, line 1: this result's parse, 77, is not", [1030]),
        ("item", b"Owls", b"\xe9", "item, line 1, item 1010: this text is in another", [1030]),
        ("item", b"1020", b"1010", "item, line 2, item 1010: an earlier item", [1010, 1030]),
        ("item", b"1010", b"1", "result, line 1, item 1010: this result's item", [1030]),
    ],
)
def test_faults_in_a_profile(tmp_path, table, old, new, message, left):
    path = write_profile(tmp_path) / table
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    with pytest.raises(qt.InputError) as caught:
        qt.read(tmp_path)
    assert message in str(caught.value)
    trees, faults = lenient(tmp_path)
    assert ([id for id, _ in trees], len(faults)) == (left, 1)


def test_a_preferred_result_that_is_missing(tmp_path):
    write_tables(write_profile(tmp_path), preference=[(1011, 1, 4)])
    with pytest.raises(qt.InputError, match=r"item 1010: .* lacks its preferred result, 4"):
        qt.read(tmp_path)


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("result.gz", lambda data: data[:-20], "result.gz: Compressed file ended"),
        ("relations", lambda data: b"what?\n" + data, "relations: this is not the schema"),
        ("relations", lambda data: data + b"  bare\n", "relations: this is not the schema"),
        ("relations", lambda data: data.replace(b"result-id", b"x"), "has no field result-id"),
    ],
)
def test_an_unreadable_profile_is_skipped_on_request(tmp_path, name, spoil, message):
    path = write_profile(tmp_path / "a", packed=True) / name
    path.write_bytes(spoil(path.read_bytes()))
    written(tmp_path, "(S (UH Oh))", "b.mrg")
    with pytest.raises(qt.InputError, match=message):
        qt.read(tmp_path)
    assert lenient(tmp_path)[0] == [(1, "(S (UH Oh))")]


@pytest.mark.parametrize("table", ["result.gz", "relations"])
def test_a_table_points_to_its_profile(tmp_path, table):
    with pytest.raises(qt.InputError, match=f"name the profile's folder, {tmp_path}$"):
        qt.read(write_profile(tmp_path, packed=True) / table)


def test_a_folder_of_all_kinds(tmp_path, caplog):
    written(tmp_path, "(S (UH Oh))", "a.mrg")
    write_profile(tmp_path / "b" / "deep")
    written(tmp_path, gzip.compress(ACE.encode()), "c.txt.gz")
    written(tmp_path, clause(), "d.mrg")
    written(tmp_path, "(S (UH Ah))", "e.mrg")
    origins = [tree.origin for tree in qt.read(tmp_path)]
    assert [f"{file[len(str(tmp_path)) + 1 :]}:{id}" for file, _, id in origins] == [
        *("a.mrg:1", "b/deep:1010", "b/deep:1030", "c.txt.gz:1", "c.txt.gz:3", "d.mrg:1", "e.mrg:1")
    ]
    assert not any("skipped" in message for message in caplog.messages)


ACE_VARIANTS = {
    "plain": ACE,
    "-f": ACE.replace(" INDEX", "\nINDEX").replace(" [ sign", "\n [ sign"),
    "messages": "WARNING: (odd)\n" + NOTE + ACE.replace("\n\n\n", f"\n{NOTE}\n\n") + "NOTE: done",
    "a message in a line": ACE.replace("hdn_bnp_c", f"hdn_{NOTE}bnp_c"),
    "windows": "\ufeff" + ACE.replace("\n", "\r\n"),
    "no blank lines": ACE.replace("\n\n\n", "\n").rstrip(),
    "-q": ACE.replace("SENT: Owls hoot.\n", "").replace("SENT: Cats purr.\n", ""),
    "no readings": ACE.replace("SKIP", "SENT"),
    "brackets in the text": ACE.replace("SKIP: ", "SKIP: (S (NP ] ; ("),
}


@pytest.mark.parametrize("variant", ACE_VARIANTS)
def test_ace(tmp_path, variant):
    [forest] = qt.stream(written(tmp_path, ACE_VARIANTS[variant]))
    assert numbered(tmp_path / "input") == [(1, OWLS), (3, CATS)]
    assert forest.origins.items[1] == Item("" if variant == "-q" else "Cats purr.", MRS)
    assert forest.origins.unanalysed == 1


def test_ace_on_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ACE.encode())))
    assert numbered("-") == [(1, OWLS), (3, CATS)]


@pytest.mark.parametrize("rest", ["", ' ;  ("S" ("NP" ("owls")) ("VP" ("hoot.")))'])
def test_ace_without_derivations(tmp_path, rest):
    [tree] = qt.read(written(tmp_path, f"SENT: Owls hoot.\n{MRS}{rest}\n\n\n"))
    assert str(tree) == "( ())"
    assert tree.forest.origins.items == {0: Item("Owls hoot.", MRS)}


def test_a_profile_without_derivations(tmp_path):
    schema = write_profile(tmp_path) / "relations"
    schema.write_text(schema.read_text().replace("derivation", "x"))
    [forest] = qt.stream(tmp_path)
    assert not len(forest.words)
    assert forest.origins.items[0] == Item("Owls hoot.", MRS)


@pytest.mark.parametrize(
    ("text", "trees", "faults"),
    [
        (ACE[:-40], [(1, OWLS)], [(10, 3)]),
        (ACE[: ACE.rindex("RELS")], [(1, OWLS)], [(10, 3)]),
        (ACE.replace("SKIP", "Killed\nat once\nSKIP"), [(1, OWLS), (3, CATS)], [(6, None)]),
        (ACE.encode().replace(b"Owls hoot", b"\xe9"), [(3, CATS)], [(2, 1)]),
    ],
    ids=["cut derivation", "cut MRS", "stray lines", "encoding"],
)
def test_faults_in_ace(tmp_path, text, trees, faults):
    assert lenient(written(tmp_path, text)) == (trees, faults)


@pytest.mark.parametrize("indent", [None, 0, 1, 4])
@pytest.mark.parametrize("between", ["\n", "\n\n# a comment (\n"])
@pytest.mark.parametrize("root", [True, False])
def test_derivation_files(tmp_path, indent, between, root):
    texts = clause(root=root), clause("Cats", "purr", root=root)
    text = between.join(derivation.from_string(each).to_udx(indent) for each in texts)
    trees = [tree if root else tree[len("(root_strict ") : -1] for tree in (OWLS, CATS)]
    assert numbered(written(tmp_path, text)) == list(enumerate(trees, 1))


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (
            '(1 sb-hd_mc_c@rule 0 0 2 (2 owl_n1@n_-_c_le 0 0 1 ("owls")) (3 ^go 0 1 2 ("go")))',
            "(sb-hd_mc_c (owl_n1@n_-_c_le owls) (go go))",
        ),
        ('(1 "r_c" 0 0 2 (2 ad_hoc 0 0 2 ("ad hoc" 0 2)))', "(r_c (ad_hoc ad hoc))"),
        ('(2 ad_hoc 0 -1 -1 ("ad" 0 1) ("hoc" 1 2))', "(ad_hoc ad hoc)"),
        (
            r'(2 kim 0 0 1 ("kim" 4 "token [ +FORM #1=\"Kim\" +FROM \"0\" +CARG #1 ]"))',
            "(kim Kim)",
        ),
    ],
)
def test_forms_of_nodes(tmp_path, text, tree):
    assert numbered(written(tmp_path, text)) == [(1, tree)]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"))', '")'),
        ('"))', '")))'),
        ('"owls"', '"owls'),
        ('"owls"', "owls"),
        ('"owls"', '"ow\x07ls"'),
        ("(9 hdn_bnp_c", "junk (9 hdn_bnp_c"),
        ("(9 hdn_bnp_c", '("loose") (9 hdn_bnp_c'),
        ("(9 hdn_bnp_c", "(4 childless 0 0 1) (9 hdn_bnp_c"),
        ("9 hdn_bnp_c", "x hdn_bnp_c"),
        ("9 hdn_bnp_c", "hdn_bnp_c"),
        ("hdn_bnp_c", "@"),
        ("hdn_bnp_c", "^"),
    ],
)
def test_a_broken_derivation_spoils_no_other(tmp_path, indent, old, new):
    sound = derivation.from_string(clause()).to_udx(indent)
    path = written(tmp_path, "\n".join([sound, sound.replace(old, new, 1), sound]))
    assert lenient(path) == ([(1, OWLS), (3, OWLS)], [(sound.count("\n") + 2, 2)])


def test_text_between_derivations(tmp_path):
    path = written(tmp_path, f"{clause()}\nOwls hoot.\n{clause()}\n{clause()} {clause()}")
    assert lenient(path) == ([(1, OWLS), (2, OWLS)], [(2, None), (4, 3)])


@pytest.mark.parametrize(
    ("text", "terminals", "words"),
    [
        ("More  than", [("more than", (0, 4), (6, 10))], [("More", 0, 4), ("than", 6, 10)]),
        ("3 1/2", [("3 1/2", (0, 5))], [("3", 0, 1), ("1/2", 2, 5)]),
        ("Go-go", [("go-", (0, 5)), ("go", (0, 5))], [("Go-", 0, 3), ("go", 3, 5)]),
        ("\"Don't", [("“", (0, 1)), ("don’t", (1, 6))], [("“", 0, 1), ("Don’t", 1, 6)]),
        ("⌊>Vole>⌋s", [("voles", (2, 9))], [("Voles", 2, 9)]),
        ("⌊/⌊>Owl>⌋/⌋", [("⌊/owl/⌋", (0, 11))], [("Owl", 4, 7)]),
        ("⌊/ p /⌋", [("⌊/", (0, 2)), ("p", (3, 4)), ("/⌋", (5, 7))], [("p", 3, 4)]),
        ("⌊×a + b×⌋", [("<math/>", (0, 1))], [("<math/>", 2, 7)]),
        ("⌊λ⌊/la mer/⌋¦fr¦λ⌋", [("⌋", (11, 12))], [("la", 4, 6), ("mer", 7, 10)]),
        ("so....", [("…", (2, 3)), (".", (5, 6))], [("…", 2, 5), (".", 5, 6)]),
        ("Recieve", [("receive", (0, 7))], [("Receive", 0, 7)]),
        ("İzmir Owls", [("izmir",), ("owls",)], [("İzmir", 0, 5), ("Owls", 6, 10)]),
        ("Owls go to", [("to",), ("owls",)], [("to", 0, 0), ("Owls", 0, 4)]),
        ("", [("mcowl", (0, 5, "McOwl"))], [("McOwl", 0, 5)]),
        ("Owl", [("cat", (7, 10, "Cat"))], [("Cat", 0, 0)]),
    ],
)
def test_words_are_found_in_the_text(tmp_path, text, terminals, words):
    top = rule("r_c", *(rule("u_c", entry("w", *terminal)) for terminal in terminals))
    [forest] = qt.stream(write_profile(tmp_path, [(1, text, top)]))
    assert spans(forest) == words
    assert len(forest.leaves) == len(words)


def test_items_follow_their_trees(tmp_path, monkeypatch):
    monkeypatch.setattr(derivations, "BATCH", 1)
    batches = list(qt.stream(write_profile(tmp_path)))
    forest = Forest.join(batches)
    assert (len(batches), forest.origins.unanalysed) == (2, 1)
    taken = forest.origins.take(np.array([1]))
    assert (taken.items, taken.unanalysed) == ({0: Item("Cats purr.", MRS)}, 0)
    edited = qt.Edit("__=top !> __ << Owls", "delete top").apply(qt.Treebank([forest]))
    left = pickle.loads(pickle.dumps(Batch(*edited.batches))).forest
    assert left.origins.items == taken.items
    assert spans(left)[0] == ("Cats", 0, 4)


def test_penn_trees_do_not_import_pydelphin(tmp_path):
    path = written(tmp_path, "(S (UH Oh))")
    code = f"import sys, qtreebank; qtreebank.read({str(path)!r}); print('delphin' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_agrees_with_pydelphin_on_a_real_profile(corpora):
    def inner(node):
        if isinstance(node.daughters[0], derivation.UDFTerminal):
            return [node.entity]
        return [node.entity, *(label for each in node.daughters for label in inner(each))]

    folder = corpora / "redwoods/hike"
    theirs = [
        (item["i-id"], item["i-input"], item.result(0)["mrs"], inner(item.result(0).derivation()))
        for item in itsdb.TestSuite(folder).processed_items()
        if item["results"]
    ]
    ours = []
    for forest in qt.stream(folder):
        for tree, item in forest.origins.items.items():
            one = forest.take(np.array([tree]))
            names = one.vocabulary.spell(one.label[one.size > 1])
            ours.append((forest.origins.number[tree], item.text, item.mrs, names))
    assert ours == theirs


def test_no_markup_is_left_in_real_words(corpora):
    for forest in qt.stream([corpora / "redwoods" / name for name in ("ws206", "ws212")]):
        assert all(end > start and not {*word} & {*"⌊⌋ "} for word, start, end in spans(forest))
