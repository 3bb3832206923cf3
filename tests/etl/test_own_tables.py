"""A user's own table, as people save it."""

import datetime
import io

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from namesakes.cypher.errors import NamesakesError

CLEAN = (
    'id,title,year,authors\np1,"Salt, sand",2019,"Quill, Tomas; Grünwalt, Jörg"\np2,Sleep,2021,Mira Halvern\n'
)
EXPECTED = [
    ("p1", "Salt, sand", 2019, ["Tomas/Quill", "Jörg/Grünwalt"]),
    ("p2", "Sleep", 2021, ["Mira/Halvern"]),
]


def summary(got):
    assert not got.skipped
    return [(r.id, r.title, r.year, names) for r, names in zip(got.records, got.names, strict=True)]


def saved(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN.rstrip(),
        "Authors\n,,,\n" + CLEAN.replace("\np2", "\n,,,\n\np2"),
        CLEAN.replace("id,title,year,authors", " Paper ID ,TITLE,Publication_Year,Author(s)"),
        CLEAN.replace("\np2", "\nid,title,year,authors\np2"),
        CLEAN.replace("2019", "14/03/2019").replace("2021", "44525"),
        'sep=;\nid;title;year;authors\np1;Salt, sand;2019;"Quill, Tomas; Grünwalt, Jörg"\n'
        "p2;Sleep;2021;Mira Halvern",
        "id\ttitle\tyear\tauthors\np1\tSalt, sand\t2019\tTomas Quill, Jörg Grünwalt\n"
        "p2\tSleep\t2021\tMira Halvern",
        "id;title;year;Author 1;Author 2\np1;Salt, sand;2019;Quill, Tomas;Jörg Grünwalt\n"
        "p2;Sleep;2021;Mira Halvern;",
        # A row for each mention: out of order, then with the paper on its first row only.
        "id;title;year;order;name\np1;Salt, sand;2019;2;Jörg Grünwalt\np2;Sleep;2021;1;Mira Halvern\n"
        "p1;Salt, sand;2019;1;Quill, Tomas\n",
        "id;title;year;first name;surname\np1;Salt, sand;2019;Tomas;Quill\n;;;Jörg;Grünwalt\n"
        "p2;Sleep;2021;Mira;Halvern",
        "id;title;year;authors\np1;Salt, sand;2019;Tomas Quill\np2;Sleep;2021;Mira Halvern\n"
        "p1;;;Jörg Grünwalt\n",
    ],
)
def test_ways_of_saving_one_table(read_content, content):
    assert summary(read_content(content)) == EXPECTED


def test_workbook(read_content):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this file"])
    sheet = book.create_sheet("Papers")
    for row in (
        ["Our papers"],
        [],
        [None, "ID", "Title", "Date", "Authors"],
        [None, "p1", "Salt, sand", datetime.datetime(2019, 3, 14), "Quill, Tomas; Grünwalt, Jörg"],
        [None, "p2", "Sleep", 2021.0, "Mira Halvern"],
    ):
        sheet.append(row)
    got = read_content(content := saved(book.save))
    assert summary(got) == EXPECTED
    assert "'Sheet' has no column of authors" in got.notes
    with pytest.raises(NamesakesError, match="truncated"):
        read_content(content[:-200])


@pytest.mark.parametrize("entry", [str, lambda name: {"name": name}])
def test_parquet(read_content, entry):
    authors = [[entry("Quill, Tomas"), entry("Jörg Grünwalt")], [entry("Mira Halvern")]]
    table = pyarrow.table(
        {"id": ["p1", "p2"], "title": ["Salt, sand", "Sleep"], "year": [2019.0, 2021.0], "authors": authors}
    )
    assert summary(read_content(saved(lambda stream: pyarrow.parquet.write_table(table, stream)))) == EXPECTED


def test_columns_that_the_user_names(read_content):
    content = CLEAN.replace("id,title,year,authors", "編號,Name,Wann,Wer")
    assert (
        summary(
            read_content(content, columns={"id": "編號", "title": "name", "year": "Wann", "authors": "Wer"})
        )
        == EXPECTED
    )
    with pytest.raises(NamesakesError, match="--column authors=HEADER"):
        read_content(content.replace("Name", "Was"))
    with pytest.raises(NamesakesError, match="no field 'writer'"):
        read_content(content, columns={"writer": "Wer"})


def test_rows_without_ids_are_gathered_by_doi_or_title(read_content):
    long = "Salt and sand in the tidal pools of the north"
    got = read_content(
        f"doi,title,author\n10.5555/A,Sleep,Mira Halvern\n,{long},Oda Molk\n,Editorial,Tomas Quill\n"
        f"https://doi.org/10.5555/a,Sleep,Jan Brandel\n,{long},Ida Molk\n,Editorial,Eva Cendra\n"
    )
    assert got.names == [
        ["Mira/Halvern", "Jan/Brandel"],
        ["Oda/Molk", "Ida/Molk"],
        ["Tomas/Quill"],
        ["Eva/Cendra"],
    ]
    assert not any(record.user_id for record in got.records)


def test_two_papers_under_one_id_are_both_handed_on(read_content):
    got = read_content("id,title,name\n1,Salt,Tomas Quill\n1,Sleep,Mira Halvern\n")
    assert [(record.id, record.title) for record in got.records] == [("1", "Salt"), ("1", "Sleep")]


def test_positions_from_zero_are_kept_and_a_repeat_adds_an_affiliation(read_content):
    got = read_content(
        "id,position,name,affiliation\n1,0,Tomas Quill,Dune\n1,0,Tomas Quill,Port\n1,2,Mira Halvern,\n"
    )
    assert [(m.position, m.affiliation) for m in got.mentions] == [(0, "Dune; Port"), (2, "")]


def test_the_rest_of_the_column_shows_what_a_comma_means(read_content):
    one = 'title,authors\nSalt,"Ibarrola Cendra, Nuria Maria"\nSleep,"Quill, Tomas; Halvern, Mira"\n'
    assert read_content(one).names[0] == ["Nuria Maria/Ibarrola Cendra"]
    assert read_content('title,name\nSalt,"Ibarrola Cendra, Nuria Maria"\n').names == [
        ["Nuria Maria/Ibarrola Cendra"]
    ]


def test_ids_of_rows_are_pointed_out(read_content):
    title = "Salt and sand in the tidal pools of the north"
    assert (
        "--column id="
        in read_content(f"id,title,name\n1,{title},Tomas Quill\n2,{title},Mira Halvern\n").notes
    )


def test_an_unquoted_separator_costs_its_row_and_is_reported(read_content):
    got = read_content("title,authors\nSalt, sand,Tomas Quill\nSleep,Mira Halvern\n")
    assert got.names == [["Mira/Halvern"]]
    assert [(skipped.line, skipped.raw) for skipped in got.skipped] == [(2, "Salt,sand,Tomas Quill")]


def test_another_encoding_needs_its_name(read_content):
    with pytest.raises(NamesakesError, match="--encoding"):
        read_content(CLEAN.encode("cp1252"))
    assert summary(read_content(CLEAN.encode("cp1252"), encoding="cp1252")) == EXPECTED
    assert summary(read_content(CLEAN.encode("utf-16"), encoding="cp1252")) == EXPECTED
    with pytest.raises(NamesakesError, match="Unknown encoding"):
        read_content(CLEAN, encoding="ansi-ish")


def test_numbers_as_spreadsheets_show_them_and_a_row_of_totals(read_content):
    got = read_content(
        "id;pmid;position;name\np1;31.234.567;1,0E+00;Mira Halvern\np1;31.234.567;0,00;Tomas Quill\n"
        "Total;62469134;1;\n"
    )
    assert (got.names, got.records[0].pmid) == ([["Tomas/Quill", "Mira/Halvern"]], "31234567")
    assert [skipped.line for skipped in got.skipped] == [4]


def test_a_slip_in_one_rows_title_does_not_divide_a_byline(read_content):
    got = read_content(
        "id,title,position,name\np1,Salt and sand,1,Tomas Quill\np1,Salt & sand,2,Mira Halvern"
    )
    assert got.names == [["Tomas/Quill", "Mira/Halvern"]]


def test_a_remark_in_some_other_table_is_no_header(read_content):
    with pytest.raises(NamesakesError, match="no known export"):
        read_content("file,rows,size,owner,notes\na.csv,1,2,us,odd; Authors; short\nb.csv,3,4,us,odd; Year\n")
