import csv
import io
import json
import subprocess
import sys

import bibtexparser
import pytest

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.library import library
from namesakes.resolver.lookup import NobodyError

ORCID = "0000-0002-1825-0097"


def names(rows):
    return [row["name"] for row in rows]


def test_works_keeps_namesakes_apart(ask):
    heading, *people = ask("works", "Wei Wang").stdout.split("\n\n")
    assert heading == "3 people match Wei Wang."
    (marine,) = [block for block in people if "coral" in block]
    assert "6 works, 2014–2022" in marine and "Ingrid Solvang" in marine and "databases" not in marine
    assert ask("works", "Wei", "Wang").stdout.startswith(heading)


@pytest.mark.parametrize(
    ("who", "name"),
    [
        *((form, "Ingrid Solvang") for form in ("I. Solvang", "Solvang, Ingrid", "INGRID SOLVANG")),
        *((form, "Ingrid Solvang") for form in ("solvang", "Solvang I", "solvang, i", "Solvang Ingrid")),
        *((form, "Tomás Ferreira Quintal") for form in ("tomas quintal", "T. F. Quintal", "Tomás Ferreira")),
        *((form, "Josiah Carberry") for form in (ORCID, f"https://orcid.org/{ORCID}", "more-1#0")),
        *((form, "أبو زيد الوراق") for form in ("ابي زيد", "أَبُو زَيْد الوراق")),
        ("Bill Quill", "William Quill"),
    ],
)
def test_any_compatible_form_finds_the_person(asked, who, name):
    assert names(asked.people(who)) == [name]


def test_transliterations_and_ids(asked):
    (person,) = asked.people("Jurgen Mollendorf")
    for who in ("Moellendorf, J.", "J. Möllendorf", person["person"]):
        assert asked.people(who) == [person]
    for row in asked.query("MATCH (old:FormerId)-[:BECAME]->(now) RETURN old.id AS old, now.id AS now"):
        assert asked.people(row["old"])[0]["person"] == row["now"]
        assert asked.query("named", name=row["old"])[0]["person"] == row["now"]
    assert row


def test_another_persons_name_is_only_suggested(asked):
    with pytest.raises(NobodyError, match="Did you mean Maria Lopez"):
        asked.works("Mario Lopez")
    with pytest.raises(NobodyError):  # though William once signed "W. Quill"
        asked.works("Walter Quill")


@pytest.mark.parametrize(
    "text",
    ["", "*", "zed OR *:*", 'a" AND (', "/x/ ~2 ^3 \\", "'}) RETURN 1 //", "\ud800", "zq " * 2000, "😀"],
)
def test_text_is_never_syntax(asked, text):
    with pytest.raises(NobodyError):
        asked.people(text)
    assert asked.query("named", name=text) == asked.query("experts", topic=text) == []


def test_the_library(asked):
    ran = set()

    def rows(query, *columns, **parameters):
        ran.add(query)
        found = asked.query(query, **parameters)
        assert asked.query(library()[query].cypher, **asked._arguments(library()[query], parameters)) == found
        return [tuple(row[column] for column in columns) for row in found]

    wang, marine = "invented-01#0", "Marine Laboratory, Port Ansel University"
    assert rows("people", "works", "affiliations", who=wang) == [(6, [marine])]
    assert rows("works", "year", who=wang) == [(year,) for year in (2022, 2021, 2018, 2017, 2015, 2014)]
    assert rows("spellings", "spelling", "works", who=wang) == [("Wei Wang", 5), ("W. Wang", 1)]
    assert rows("affiliations", "affiliation", "first_year", "last_year", who=wang) == [(marine, 2014, 2022)]
    assert rows("coauthors", "name", "works", "last_year", who=wang)[0] == ("Ingrid Solvang", 4, 2018)
    assert rows("namesakes", "name", who=wang) == [("Wei Wang",)] * 3
    assert len(rows("evidence", "mention", who=wang)) == 5
    for form in ("wang, w.", "W Wang", "WEI WÁNG"):
        assert rows("named", "name", name=form) == [("Wei Wang",)] * 3
    assert rows("named", "name", name="X. Wang") == []
    assert rows("named", "name", name=f"https://orcid.org/{ORCID}") == [("Josiah Carberry",)]
    (community,), *_ = rows("communities", "community", who=wang)
    assert ("Wei Wang",) in rows("members", "name", community=str(community))
    assert rows("teachers", "name", "chains", who="ابو زيد") == [("سالم بن نصر", 2)]
    assert rows("students", "name", who="ابو زيد") == [("بشر بن عدي",), ("خالد بن وهب",)]
    assert rows("teachers", "name", who=wang) == []
    assert rows("experts", "name", "works", topic="Corals", limit=1) == [("Wei Wang", 6)]
    steps = rows("connection", "coauthor_name", a=ORCID, b=wang)
    assert steps == [("Maria Lopez",), ("Ingrid Solvang",), ("Wei Wang",)]
    assert rows("connection", "step", a=wang, b=wang) == rows("connection", "step", a=wang, b="Quill") == []
    assert ran == set(library())


def test_the_library_starts_from_indexes(asked):
    asked.query("experts", topic="coral")
    for query in library().values():
        values = {each.name: 1 if each.kind == "integer" else "x" for each in query.parameters}
        values |= {"who": ["x"]} if "who" in values else {}
        plan = asked.graph.driver.execute_query(f"EXPLAIN {query.cypher}", values).summary.plan
        assert "AllNodesScan" not in str(plan), query.name


def test_query_lists_runs_and_shows(ask, asked):
    assert [row["query"] for row in json.loads(ask("query", "--json").stdout)] == list(library())
    rows = json.loads(ask("query", "spellings", "--param", "who=Solvang", "--json").stdout)
    assert [row["spelling"] for row in rows] == ["Ingrid Solvang", "I. Solvang"]
    shown = ask("query", "works", "-p", "who=Solvang", "--show").stdout
    assert shown == f':param {{who: ["{rows[0]["person"]}"]}};\n{library()["works"].cypher}'
    cypher = (
        "MATCH (d:Document {year: $year}) WHERE d.title CONTAINS $word RETURN d.id AS id, date('2020') AS day"
    )
    found = ask("query", "-", "-p", "year=2014", "-p", "word=coral", "--json", input=cypher)
    assert json.loads(found.stdout) == [{"id": "invented-01", "day": "2020-01-01"}]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["expert"], "Did you mean `experts`"),
        (["works"], "takes these parameters: who="),
        (["members", "-p", "community=x"], "whole number"),
        (["connection", "-p", "a=Wei Wang", "-p", "b=Solvang"], "3 people match"),
        (["MATCH (n RETURN n"], "Invalid input"),
        (["RETURN $x"], "--param"),
        (["RETURN 1 / 0"], "by zero"),
        (["RETURN $x", "-p", "x=\udcff"], "cannot be sent"),
    ],
)
def test_a_faulty_query_is_explained(ask, arguments, remedy):
    result = ask("query", *arguments)
    assert result.exit_code == 1 and remedy in result.stderr


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:Stray)",
        "MATCH (n) DETACH DELETE n",
        "MATCH (n:Person) CALL (n) { SET n.name = 'x' } IN TRANSACTIONS",
        "CREATE INDEX stray FOR (n:Stray) ON (n.x)",
        "DROP INDEX namesakes_person_terms",
        "CREATE USER stray SET PASSWORD 'password1'",
        "CALL db.createLabel('Stray')",
        "CALL gds.graph.project('stray', '*', '*')",
        "CALL `gds`.`graph`.project('stray', '*', '*') YIELD graphName RETURN graphName",
        "MATCH (a)-->(b) RETURN gds.graph.project('stray', a, b)",
        "RETURN COLLECT { MATCH (a)-->(b) RETURN gds . graph . project('stray', a, b) }",
        "LOAD CSV FROM 'file:///absent.csv' AS row RETURN row",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    ],
)
def test_query_leaves_nothing_behind(asked, cypher):
    before = asked.status()
    with pytest.raises(NamesakesError, match="only reads"):
        asked.query(cypher)
    assert asked.status() == before and asked.query("CALL gds.graph.list()") == []


def test_query_allows_what_only_reads(asked):
    assert asked.query("RETURN 'gds.graph.project(x) CREATE' AS text, 0.0 / 0.0 AS nan")[0]["nan"] is None
    assert asked.query("RETURN gds.version() AS version")[0]["version"].startswith("2.")
    assert asked.query("SHOW INDEXES YIELD name") and asked.query("CALL db.labels()")
    assert asked.query("MATCH (p:Person {orcid: $orcid}) RETURN p", orcid=ORCID)[0]["p"]["mentions"] == 1


def test_works_in_each_format(ask, tmp_path):
    (work,) = json.loads(ask("works", ORCID, "--json").stdout)
    assert work["title"].startswith("=1+1") and "\x1b" not in ask("works", ORCID).stdout
    (row,) = csv.DictReader(io.StringIO(ask("works", ORCID, "--format", "csv").stdout))
    assert (row["title"], row["year"]) == ("'" + work["title"], "2020")

    ask("works", ORCID, "-o", tmp_path / "works.json")
    (item,) = json.loads((tmp_path / "works.json").read_text("utf-8"))
    assert item["author"][1] == {"given": "Maria", "family": "Lopez"} and item["DOI"] == "10.5555/a_b"

    (entry,) = bibtexparser.parse_string(ask("works", ORCID, "--format", "bibtex").stdout).entries
    assert (entry.key, entry["author"]) == ("carberry2020", "Carberry, Josiah and Lopez, Maria")
    assert r"\input" not in entry["title"] and r"50\% \&" in entry["title"]

    assert "works of 3 people" in ask("works", "Wei Wang", "-o", tmp_path / "works.bib").stderr
    parsed = bibtexparser.parse_file(str(tmp_path / "works.bib"))
    assert len(parsed.entries) == len(json.loads(ask("works", "Wei Wang", "--json").stdout))


def test_works_never_overwrites_an_input(ask, asked):
    (row,) = asked.query("MATCH (record:Record {id: 'more-1'}) RETURN record.source AS source")
    assert "loaded as an input" in ask("works", ORCID, "-o", row["source"]).stderr


def test_a_hidden_name_is_not_shown(ask, asked):
    merged = asked.merge("more-3#1", "more-4#1")
    hidden = asked.hide(merged.person, "Ada Lind")
    commands = [
        *(["works", who, *more] for who in ("Ada Berg", "Quill") for more in ([], ["--format", "bibtex"])),
        *(["query", name, "-p", "who=Ada Berg"] for name in ("spellings", "namesakes", "people")),
        ["query", "coauthors", "-p", "who=Quill"],
    ]
    for command in commands:
        printed = ask(*command).stdout
        assert "Berg" in printed and "Lind" not in printed
    assert ask("people", "Ada Lind").exit_code == 1
    asked.undo(hidden.id)
    asked.undo(merged.id)


def test_status(ask):
    status = json.loads(ask("status", "--json").stdout)
    assert (status["documents"], status["unresolved"], status["method"]) == (27, 0, "exact-name")


def test_works_imports_nothing_heavy(asked):
    script = "import sys, namesakes.cli as cli; cli.main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", script, "--workspace", asked.workspace, "works", "Wei Wang"]
    printed = subprocess.check_output(command, encoding="utf-8").split()
    assert "Solvang," in printed and not {"pandas", "torch"} & set(printed)
