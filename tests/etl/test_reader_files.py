"""Packing, damage, limits and ids: what is the same for every format."""

import gzip
import json
import zipfile

import msgspec
import pytest

from namesakes.cypher.errors import NamesakesError
from namesakes.etl import limits
from namesakes.etl.reading import read, sources
from namesakes.etl.records import Record

GOOD = '{"title": "Salt", "mentions": [{"name": "Tomas Quill"}]}'
DBLP = "<dblp><article><author>Tomas Quill</author></article>"


def test_folders_archives_and_gzip(tmp_path, read_files):
    (tmp_path / "a.gz").write_bytes(gzip.compress(GOOD.encode()))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "notes.txt").write_text("What we exported, and when.")
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("in/one", GOOD)
        archive.writestr("in/two", gzip.compress(GOOD.encode()))
        archive.writestr("__MACOSX/in/._one", "x")
    names = [
        source.name.removeprefix(str(tmp_path.resolve())) for source in sources([tmp_path, tmp_path / "a.gz"])
    ]
    assert names == ["/a.gz", "/b.zip/in/one", "/b.zip/in/two", "/notes.txt"]
    got = read_files(tmp_path)
    assert len(got.records) == 3
    assert [(skipped.source[-9:], skipped.line) for skipped in got.skipped] == [("notes.txt", 0)]


def test_missing_files_and_empty_folders(tmp_path):
    with pytest.raises(NamesakesError, match="No such file"):
        list(sources([tmp_path / "absent.csv"]))
    with pytest.raises(NamesakesError, match="holds no files"):
        list(sources([tmp_path]))


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "empty"),
        ("%0 Journal Article\n%A Quill, Tomas\n", "EndNote's tagged format"),
        ("<!DOCTYPE html><html>Too many requests</html>", "web page"),
        ("<records/>", "neither PubMed's nor DBLP's"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "save it as XLSX"),
        ("title,authors\nSalt,Quill T\n".encode("utf-16-le"), "--encoding utf-16-le"),
        ('```json\n[\n {\n  "author": [\n   "Quill T"\n', "JSON with text above it"),
        ('[\n {\n  "title": "Salt",\n  "year": NaN\n }\n]', "NaN or Infinity"),
        ("# Our exports\n\n## Authors\n\nMade by Tomas Quill\n", "no known export"),
        ("title,authors\n", "no usable record"),
        ('{"colour": "red"}\n', "no usable record.*'colour'"),
        ('{"message": {"items": []}}', "no usable record"),
    ],
)
def test_a_file_without_records_names_the_cause(read_content, content, cause):
    with pytest.raises(NamesakesError, match=cause):
        read_content(content)


@pytest.mark.parametrize(
    "content",
    [
        f"{GOOD}\n{GOOD[:20]}",
        f"[{GOOD}, {GOOD[:20]}",
        f"{DBLP}<article><author>Mi",
        "TY  - JOUR\nAU  - Quill, Tomas\nER  - \nTY  - JOUR\nAU  - Halv",
        "PT J\nAU Quill, Tomas\nER\nPT J\nAU Halvern, M\n",
        "PMID- 1\nFAU - Quill, Tomas\nSO  - Dune\n\nPMID- 2\nTI  - Sle",
        "@book{a, author = {Quill, Tomas}}\n@book{b, author = {Halv",
        'title,authors\nSalt,Tomas Quill\nSleep,"Halv',
        "title,year,doi,authors\n" + "Salt,2019,,Tomas Quill\n" * 2 + "Sleep,20",
        gzip.compress("".join(f'{GOOD[:-1]}, "id": "{n * 7919}"}}\n' for n in range(3000)).encode())[:-3000],
    ],
    ids=range(10),
)
def test_a_truncated_file_is_reported_after_its_good_records(tmp_path, content):
    (tmp_path / "export").write_bytes(content.encode() if isinstance(content, str) else content)
    items = []
    with pytest.raises(NamesakesError, match="truncated"):
        items.extend(read(next(sources([tmp_path / "export"]))))
    assert next(item for item in items if isinstance(item, Record)).mentions[0].family == "Quill"


def test_bad_lines_are_skipped_with_their_number_and_text(read_content):
    got = read_content(f'{{"title": "Sle\n{GOOD}\n\n[3]\n{{"id": "x", "mentions": []}}\n{GOOD}\n')
    assert [record.line for record in got.records] == [2, 6]
    assert [(skipped.line, skipped.raw) for skipped in got.skipped] == [
        (1, '{"title": "Sle'),
        (4, "[3]"),
        (5, '{"id": "x", "mentions": []}'),
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"id": "x" * 501},
        {"doi": "10.5555/" + "x" * 500},
        {"venue": "x" * 1501},
        {"mentions": [{"name": "x" * 501}]},
        {"mentions": [{"name": "Quill T"}] * 50_001},
    ],
)
def test_a_value_past_its_limit_costs_its_record(read_content, change):
    got = read_content(f"{GOOD}\n{json.dumps(json.loads(GOOD) | change)}\n")
    assert len(got.records) == 1
    assert "the limit is" in got.skipped[0].reason


@pytest.mark.parametrize(
    "opening",
    [
        '{"title": "',
        '[{"title": "',
        f"{DBLP}<article><title>",
        "TY  - JOUR\nTI  - ",
        "@book{a, title={",
        'authors\n"',
    ],
)
def test_a_record_past_the_limit_is_refused(read_content, monkeypatch, opening):
    monkeypatch.setattr(limits, "RECORD", 1 << 20)
    with pytest.raises(NamesakesError, match="over 1 MB"):
        read_content(opening + ("salt " * 20 + "\n" * ('"title' not in opening)) * 20_000)


def test_deep_nesting_is_refused(read_content):
    deep = '{"title": ' + "[" * 100_000
    with pytest.raises(NamesakesError, match="nested"):
        read_content(f"[{deep}")
    assert "nested" in read_content(f"{GOOD}\n{deep}\n").skipped[0].reason


def test_xml_loads_no_other_file(tmp_path, read_content):
    (tmp_path / "other.txt").write_text("Mira Halvern")
    declared = f'<!DOCTYPE dblp [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(NamesakesError, match="'other' not defined"):
        read_content(f"{declared}<dblp><article><author>&other;</author></article></dblp>")


def test_lone_surrogates_do_not_reach_a_record(read_content):
    odd = "a\ud800b"
    fields = dict.fromkeys(["id", "title", "venue", "abstract", "keywords", "references"], odd)
    mention = dict.fromkeys(["name", "affiliation", "email"], odd)
    (record,) = read_content(json.dumps(fields | {"mentions": [mention]})).records
    assert b"a\xef\xbf\xbdb" in msgspec.json.encode(record)


def test_derived_ids_are_stable_and_keep_records_apart(read_content):
    content = f"{GOOD}\n{GOOD.replace('Tomas', 'Mira')}\n{GOOD}\n"
    ids = [record.id for record in read_content(content).records]
    assert len(set(ids)) == 3
    assert [record.id for record in read_content("\n" + content).records] == ids
