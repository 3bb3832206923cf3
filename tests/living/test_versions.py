from pathlib import Path

import pytest

from namesakes.cypher import schema
from namesakes.cypher.errors import NamesakesError


@pytest.fixture
def version_1(ask):
    ask(Path(__file__).with_name("version_1.cypher").read_text("utf-8"))


def test_a_graph_of_version_1_opens_with_its_ids_and_decisions(version_1, namesakes, who):
    before = who()
    assert namesakes.check().ok
    assert [row["kind"] for row in namesakes.decisions()] == ["merge", "prefer"]
    table = namesakes.resolve(afresh=True)
    assert who()["invented-08#1"] == who()["invented-01#0"] == before["invented-01#0"]
    assert set(table.loc[table["name"] == "Wei Wang", "person_name"]) == {"Vivian Wang"}
    namesakes.undo(namesakes.decisions()[0]["id"])
    assert who()["invented-08#1"] != who()["invented-01#0"]


def test_migrations_run_once_and_a_newer_graph_is_refused(version_1, namesakes, ask, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            schema, "MIGRATIONS", [*schema.MIGRATIONS, lambda each: each.opened.run("CREATE (:Step)")]
        )
        namesakes.decisions(), namesakes.decisions()
    assert ask("MATCH (step:Step) RETURN count(step)") == [1]
    with pytest.raises(NamesakesError, match="Upgrade namesakes"):
        namesakes.decisions()
