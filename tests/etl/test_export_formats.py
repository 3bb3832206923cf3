"""Each format of the export, read back by a library that did not write it."""

import csv
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from lxml import etree

from namesakes.cypher.errors import NamesakesError
from namesakes.etl import workbook
from namesakes.etl.export import WRITERS, write_table
from namesakes.etl.labels import read_labels

TABLE = pd.DataFrame(
    {
        "document_id": ["007", "007", "-12", "10.5555/a<1>"],
        "position": [0, 1, 0, 0],
        "person": ["p1", "p2", "p1", "p3"],
        "name": ['Tomas "Tom" Quill', "Müller, Jörg", "'t Quill", "欧阳岚芬"],
        "person_name": ["Tomas Quill", "Jörg Müller", "Tomas Quill", "欧阳岚芬"],
        "confidence": [0.5, 1.0, 0.25, 0.75],
        "title": ["Salt & sand", "Salt & sand", "Two\nlines", "NA"],
    }
)
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(1)", " =1", "\t1", "'=1"]


def workbook_rows(path):
    return list(openpyxl.load_workbook(path).active.iter_rows())


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        (".csv", lambda path: pd.read_csv(path, dtype={"document_id": str}, keep_default_na=False)),
        (".XLSX", lambda path: pd.read_excel(path, dtype={"document_id": str}, keep_default_na=False)),
        (".parquet", pd.read_parquet),
        (".jsonl", lambda path: pd.DataFrame(map(json.loads, path.read_bytes().splitlines()))),
    ],
)
def test_ordinary_values_come_back_unchanged(tmp_path, suffix, read):
    write_table(TABLE, path := tmp_path / f"people{suffix}")
    pd.testing.assert_frame_equal(read(path), TABLE)
    assert list(tmp_path.iterdir()) == [path]


def test_graphml_has_documents_mentions_and_people(tmp_path):
    write_table(TABLE.assign(person=["p1", "p2", "p1", ""]), path := tmp_path / "people.graphml")
    graph = etree.parse(path)
    names = {key.get("id"): key.get("attr.name") for key in graph.iter("{*}key")}
    nodes = {
        node.get("id"): {names[data.get("key")]: data.text for data in node} for node in graph.iter("{*}node")
    }
    edges = [
        (nodes[edge.get("source")]["label"], edge[0].text, nodes[edge.get("target")]["label"])
        for edge in graph.iter("{*}edge")
    ]
    assert [node["kind"] for node in nodes.values()] == ["Document"] * 3 + ["Person"] * 2 + ["Mention"] * 4
    assert edges == [
        *((row.name, "APPEARS_IN", row.title) for row in TABLE.itertuples()),
        *((row.name, "REFERS_TO", row.person_name) for row in TABLE[:3].itertuples()),
    ]


def test_no_cell_is_a_formula_and_evaluate_still_finds_every_id(tmp_path):
    table = pd.DataFrame({"document_id": FORMULAS, "position": 0, "person": "p1", "=header": -1})
    write_table(table, tmp_path / "people.csv")
    with (tmp_path / "people.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header[-1] == "'=header"
    assert rows == [[f"'{formula}", "0", "p1", "-1"] for formula in FORMULAS]
    write_table(table, tmp_path / "people.xlsx")
    cells = [row[0] for row in workbook_rows(tmp_path / "people.xlsx")[1:]]
    assert [(cell.data_type, cell.value) for cell in cells] == [("s", formula) for formula in FORMULAS]
    for name in ("people.csv", "people.xlsx"):
        assert list(read_labels(tmp_path / name)["document_id"]) == [text.strip() for text in FORMULAS]


ODD = pd.DataFrame(
    {
        "list": [["=a", "b"], []],
        "mixed": [1, "bell\a"],
        "object": [{"a": 1}, {"a": "b"}],
        "category": pd.Categorical(["=c", None]),
        "date": pd.to_datetime(["2019-03-14", None]),
        "number": [np.nan, np.inf],
        "year": pd.array([None, 2019], "Int64"),
        "truth": [True, False],
        "nothing": [None, None],
        7: [2**70, 1],
    },
    pd.Index(["x", "y"], name="block"),
)


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("frame", [ODD, ODD[:0], pd.DataFrame()], ids=["odd", "no rows", "no columns"])
def test_any_frame_can_be_written(tmp_path, suffix, frame):
    write_table(frame, path := tmp_path / f"table{suffix}")
    count = {
        ".csv": lambda: len(path.read_text().splitlines()[1:]),
        ".parquet": lambda: len(pd.read_parquet(path)),
        ".xlsx": lambda: len(workbook_rows(path)[1:]),
        ".jsonl": lambda: len(list(map(json.loads, path.read_text().splitlines()))),
        ".graphml": lambda: len(list(etree.parse(path).iter("{*}node"))),
    }
    assert count[suffix]() == len(frame)


def test_what_is_no_number_becomes_text_in_a_flat_file(tmp_path):
    write_table(ODD, path := tmp_path / "table.csv")
    first = next(csv.DictReader(path.read_text().splitlines()))
    assert [first[key] for key in ("block", "list", "category", "date")] == [
        "x",
        "'=a; b",
        "'=c",
        "2019-03-14",
    ]


def test_a_table_too_large_for_excel_is_refused_and_the_old_file_stays(tmp_path):
    (path := tmp_path / "people.xlsx").write_text("old")
    with pytest.raises(NamesakesError, match=r"1,048,575 rows.*\.csv"):
        write_table(pd.DataFrame({"row": range(workbook.ROWS + 1)}), path)
    with pytest.raises(NamesakesError, match="32,767 characters"):
        write_table(pd.DataFrame({"text": ["a" * 40_000]}), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
