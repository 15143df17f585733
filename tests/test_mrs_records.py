"""The `mrs` and `source.realized` of question records."""

import json

import pytest
from delphin.codecs import simplemrs
from mrs_inputs import CATS, OWLS, UNCONNECTED, record

import qtreebank as qt

RECORDS = [record(OWLS, realized=True), record(), record(CATS)]


def written(folder, records=RECORDS):
    path = folder / "questions.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def test_the_fields_are_written_only_when_present(cli, tmp_path):
    path = written(tmp_path)
    assert cli("convert", path, "--to", "jsonl").out == path.read_text()
    fields = [(each.mrs, each.source.realized) for each in qt.read_questions(path)]
    assert fields == [(OWLS, True), (None, False), (CATS, False)]


@pytest.mark.parametrize("to", ["csv", "parquet", "frame"])
def test_tables(cli, tmp_path, to):
    pandas = pytest.importorskip("pandas")
    if to == "frame":
        frame = qt.to_frame(qt.read_questions(written(tmp_path)))
    else:
        assert cli("convert", written(tmp_path), "-o", tmp_path / f"a.{to}").status == 0
        frame = getattr(pandas, f"read_{to}")(tmp_path / f"a.{to}")
    assert frame["mrs"].fillna("").tolist() == [OWLS, "", CATS]
    assert frame["source_realized"].tolist() == [True, False, False]


def test_to_mrs_keeps_the_lines_aligned(cli, tmp_path):
    result = cli("convert", written(tmp_path), "--to", "mrs")
    assert result.out == f"{OWLS}\n\n{CATS}\n"
    assert "without an MRS, 1 of 3" in result.err
    assert simplemrs.loads(result.out) == list(map(simplemrs.decode, [OWLS, CATS]))


def test_a_folder_with_exported_mrss_still_opens(cli, tmp_path):
    written(tmp_path)
    cli("convert", tmp_path, "--to", "mrs", "-o", tmp_path)
    assert cli("validate", tmp_path).status == 0
    assert cli("convert", tmp_path, "--to", "text").out == "Do owls hoot?\tyes\n" * 3


@pytest.mark.parametrize(
    ("mrs", "fault"),
    [
        (OWLS[:50], "in its mrs, this MRS is cut short"),
        (UNCONNECTED, "its MRS is not connected"),
        (OWLS.replace("ARG0: e2", "ARG0: x3"), "an ARG0 of its own"),
        (OWLS.replace("qeq h7", "qeq h9"), "cannot be resolved into a scope"),
        ("[ TOP: h0 ]", "no predications"),
        (7, "'mrs' must be text"),
    ],
)
def test_validate(cli, tmp_path, mrs, fault):
    result = cli("validate", written(tmp_path, [record(OWLS), record(mrs)]))
    assert result.status == 1
    [line] = result.out.splitlines()
    assert "line 2" in line
    assert fault in line
