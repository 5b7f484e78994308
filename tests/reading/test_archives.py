"""Folders, gzip and zip."""

import gzip
import io
import zipfile

import pytest

from panjue.reading.files import Problem, read_labelled, read_paths
from panjue.reading.limits import FREE_EXPANSION_BYTES, MAX_ARCHIVE_DEPTH
from tests.reading.samples import (
    DOCUMENTS,
    RECORDS,
    ROWS,
    as_csv,
    as_json,
    as_json_lines,
    as_xlsx,
    as_zip,
    places,
    read,
)

FIRST, SECOND, THIRD = map(as_json, RECORDS)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl.gz", gzip.compress(as_json_lines().encode())),
        ("a.csv.gz", gzip.compress(as_csv().encode("gbk"))),
        ("a.zip", as_zip({"c.json": THIRD, "b/二.json": SECOND, "a.json": FIRST, "__MACOSX/a.json": "\0"})),
        ("a.zip", as_zip({"a.xlsx": as_xlsx(one=ROWS)})),
        ("a.zip.gz", gzip.compress(as_zip({"a.gz": gzip.compress(as_json_lines().encode())}))),
    ],
    ids=["gzip", "gbk in gzip", "zip", "workbook in zip", "nested"],
)
def test_archives_are_read_in_order(name, data):
    assert read(name, data) == (DOCUMENTS, [])


def test_a_bad_member_is_named_and_costs_no_other():
    data = as_zip({"a.json": FIRST, "b.pdf": "%PDF-", "c.gz": b"\x1f\x8b", "d.jsonl": f"{SECOND}\n{THIRD}"})
    documents, problems = read("x.zip", data)
    assert (documents, [problem.source for problem in problems]) == (DOCUMENTS, ["x.zip/b.pdf", "x.zip/c.gz"])


@pytest.mark.parametrize("copies", [1, 100])
def test_a_gzip_cut_short_gives_what_it_has(copies):
    data = gzip.compress(as_json_lines(RECORDS * copies).encode(), compresslevel=0)[:-100]
    documents, problems = read("a.jsonl.gz", data)
    assert (documents, places(problems)) == ((DOCUMENTS * copies)[:-1], [(None, "bad_file")])


def test_an_archive_that_expands_past_the_limit_is_refused():
    blank_lines = (b" " * 999 + b"\n") * (FREE_EXPANSION_BYTES // 1900)
    half = gzip.compress(blank_lines)
    for name, data in [
        ("a.jsonl.gz", half * 100),
        ("a.zip", as_zip({"a.jsonl": blank_lines * 2})),
        ("a.zip", as_zip({f"{number}.jsonl.gz": half for number in range(100)})),
    ]:
        _, [problem] = read(name, data)
        assert (problem.source, problem.reason) == (name, "too_large")


def test_archives_nested_past_the_limit_are_refused():
    data = as_json_lines().encode()
    for _ in range(MAX_ARCHIVE_DEPTH + 1):
        data = gzip.compress(data)
    assert places(read("a.gz", data)[1]) == [(None, "too_deep")]


def test_compression_whose_size_cannot_be_held_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.json", FIRST)
    assert places(read("a.zip", data.getvalue())[1]) == [(None, "unsupported")]


def test_a_folder_is_read_by_sorted_name_without_its_clutter(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "up").symlink_to(tmp_path)
    for name, content in {
        "c.json": THIRD,
        "b/z.json": SECOND,
        "a.json": FIRST,
        ".DS_Store": "",
        "~$a": "",
    }.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    assert [(judgment.id, judgment.text) for judgment in read_paths([tmp_path])] == DOCUMENTS


def test_missing_files_and_empty_folders_are_reported(tmp_path):
    problems = list(read_labelled([tmp_path, tmp_path / "gone.txt"]))
    assert places(problems) == [(None, "empty"), (None, "unreadable")]


def test_a_name_cannot_steer_the_terminal():
    assert str(Problem("\x1b[2J判决\n", 3, "empty", "why")) == r"\x1b[2J判决\n, line 3: why"
