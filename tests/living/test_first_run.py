"""A first run writes as it works, or, if large, goes through the bulk importer. Here small ones do both."""

import pytest

from namesakes import first_run
from namesakes.api import Namesakes, importing
from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.schema import Mark
from namesakes.etl import loading
from namesakes.first_run import FirstRun
from namesakes.pipeline import Pipeline
from namesakes.resolver import stored
from namesakes.server import importer
from namesakes.server.managed import Server

AWKWARD = [
    {
        "id": 'odd "id", with \\',
        "doi": "10.5555/odd",
        "title": 'A "quoted", back\\slashed; title \\',
        "keywords": ["a;b", 'c,"d"'],
        "references": ["invented-01"],
        "mentions": [
            {"name": "Wei Wang", "orcid": "0000-0002-1825-0097"},
            {"name": "Tidewater Sleep Group"},
            {"name": "et al."},
        ],
    },
    {
        "id": "007",
        "kind": "chain",
        "text": "حدثنا\nمالك عن\r\nنافع",
        "mentions": [{"name": "مالك", "start": 6, "end": 10}],
    },
    {"id": "no authors", "title": "1e5"},
]


def picture(graph):
    """Every node and edge, without what differs between any two runs."""

    def properties(entity):
        return sorted((name, repr(value)) for name, value in entity.items() if name != "stamp")

    rows = graph.driver.execute_query("MATCH (a) OPTIONAL MATCH (a)-[edge]->(b) RETURN a, edge, b").records
    return sorted(
        (
            sorted(a.labels),
            properties(a),
            [] if edge is None else [edge.type, properties(edge), properties(b)],
        )
        for a, edge, b in rows
    )


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "LARGE", 1)
    with Namesakes(tmp_path / "fresh") as namesakes:
        yield namesakes
    Server(namesakes.workspace).stop()


@pytest.fixture
def files(papers, write):
    return write([*papers.values(), *AWKWARD]), write(
        [papers["invented-02"] | {"id": "again"}], "other.jsonl"
    )


@pytest.mark.parametrize("batch", [10, 10_000])
def test_a_first_run_writes_the_graph_that_its_stages_do(namesakes, files, ask, monkeypatch, batch):
    namesakes.load(*files)
    in_stages, expected = namesakes.resolve(), picture(namesakes.graph)
    ask("MATCH (node) DETACH DELETE node")
    monkeypatch.setattr(loading, "BATCH", batch)
    monkeypatch.setattr(stored.Stored, "read", None)  # it has no need to read anything back
    assert namesakes.run(*files).equals(in_stages)
    assert picture(namesakes.graph) == expected


def test_a_first_run_that_fails_later_keeps_its_documents(namesakes, papers, write, ask, monkeypatch):
    monkeypatch.setattr(loading, "BATCH", 10)
    monkeypatch.setattr(Pipeline, "resolve", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        namesakes.run(write(papers.values()))
    assert set(ask("MATCH (document:Document) RETURN document.id")) == papers.keys()


def test_a_first_run_does_not_write_over_one_from_another_workspace(namesakes, papers, write):
    def come_between(loaded):
        Mark(namesakes.graph).set(revision=7)

    with pytest.raises(NamesakesError, match="Another command"):
        namesakes.run(write(papers.values()), on_loaded=come_between)
    assert Mark(namesakes.graph).revision == 7


def test_the_import_writes_the_graph_that_cypher_does(request, namesakes, files, monkeypatch):
    by_cypher = namesakes.run(*files)
    fresh = request.getfixturevalue("fresh")
    monkeypatch.setattr(first_run, "FILE_ROWS", 10)  # several files for one label, with different columns
    imported = fresh.run(*files)
    assert "restart" in fresh.seconds and "restart" not in namesakes.seconds
    assert imported.equals(by_cypher) and fresh.export().equals(namesakes.export())
    assert picture(fresh.graph) == picture(namesakes.graph)
    assert fresh.check().ok and len(fresh.people("Wei Wang")) >= 3

    fresh.seconds.clear()
    assert fresh.run(*files).equals(fresh.export()) and "resolve" not in fresh.seconds

    Server(fresh.workspace).stop()  # it comes back on another port
    assert fresh.check().ok


def test_an_import_that_fails_leaves_an_empty_graph_and_a_server_that_stays(
    fresh, papers, write, monkeypatch
):
    server = Server(fresh.workspace)
    server.start(stay=True)
    monkeypatch.setattr(importer, "DATABASE", "no such name")
    with pytest.raises(NamesakesError, match="Could not write the graph"):
        fresh.run(write(papers.values()))
    assert server.stays() and not list(server.home.rglob("*.csv"))
    assert fresh.query("MATCH (node) RETURN labels(node) AS labels") == [{"labels": ["Namesakes"]}]


def test_a_server_that_was_started_small_is_started_again_for_a_large_run(fresh, papers, write, monkeypatch):
    def build(first, *arguments):
        raise RuntimeError(server.runs_small(), server.stays(), first.mark.is_current())

    server = Server(fresh.workspace)
    server.start(stay=True)
    assert server.runs_small()
    monkeypatch.setattr(importing, "MANY_EDGES", 10)
    monkeypatch.setattr(importing, "EDGE_BYTES", 20_000_000)
    monkeypatch.setattr(FirstRun, "build", build)
    with pytest.raises(RuntimeError) as stopped:
        fresh.run(write(papers.values()))
    assert stopped.value.args == (False, True, True)


def test_a_database_with_anything_else_in_it_is_not_replaced(namesakes, papers, write, ask, monkeypatch):
    monkeypatch.setattr(importing, "LARGE", 1)
    ask("CREATE (:Note {text: 'mine'})")
    namesakes.run(write(papers.values()))
    assert ask("MATCH (note:Note) RETURN note.text") == ["mine"] and "restart" not in namesakes.seconds


def test_vendor_ids_count_only_when_asked_for(namesakes, papers, write):
    for id in ("invented-01", "invented-07"):
        papers[id]["mentions"][0]["vendor_id"] = "scopus:1"
    for trusted in (False, True):
        namesakes.run(write(papers.values()), vendor_ids=trusted)
        assert namesakes.why("invented-01#0", "invented-07#0").same == trusted
        assert namesakes.check().ok
