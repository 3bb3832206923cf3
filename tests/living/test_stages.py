import json
import random

import pandas as pd
import pytest

from namesakes import stages
from namesakes.cypher.errors import NamesakesError
from namesakes.resolver import communities
from namesakes.resolver.settings import Linking

ORCID, OTHER_ORCID = "0000-0002-1825-0097", "0000-0001-5109-3700"
RESULT = ["document_id", "position", "person", "person_name", "confidence"]


@pytest.fixture
def incremental(monkeypatch):
    """Treats the small example as a corpus large enough to be added to."""
    monkeypatch.setattr(stages, "SMALL_CORPUS", 0)


def test_each_stage_runs_alone_and_a_repeat_writes_nothing(resolved, cli, papers, write, ask):
    together = resolved.export()
    ask("MATCH (node) DETACH DELETE node")
    shuffled = random.Random(0).sample(list(papers.values()), len(papers))
    for stage in (
        ["load", write(shuffled[:9], "a.jsonl")],
        ["load", write(shuffled[9:], "b.jsonl")],
        ["embed"],
        ["link"],
        ["communities"],
    ):
        assert cli(*stage).exit_code == 0
        assert not ask("MATCH (person:Person) RETURN person")
    assert json.loads(cli("resolve", "--json").stdout)["mentions"] == len(together)
    pd.testing.assert_frame_equal(resolved.export(), together)

    ask("MATCH ()-[edge]->() SET edge.seen = true")
    resolved.run(write(shuffled[:9], "a.jsonl"))
    resolved.link(Linking()), resolved.communities()
    assert ask("MATCH ()-[edge]->() WHERE edge.seen IS NULL RETURN edge") == []
    pd.testing.assert_frame_equal(resolved.resolve(afresh=True)[RESULT], together[RESULT])
    assert ask("CALL gds.graph.list() YIELD graphName RETURN graphName") == []


@pytest.mark.parametrize(
    "edit",
    [
        "MATCH ()-[edge:SIMILAR_TO]->() DELETE edge",
        "MATCH (mention:Mention) SET mention.community = id(mention), mention.team = id(mention)",
    ],
)
def test_the_answer_depends_on_what_the_graph_holds(resolved, ask, edit):
    def weighed():
        return sorted(ask("MATCH (a)-[link:SAME_AS]->(b) RETURN [a.id, b.id, link.probability]"))

    before = weighed()
    ask(edit)
    resolved.resolve()
    assert weighed() != before


def test_people_follow_edited_edges(resolved, ask, who):
    resolved.resolve("leiden")
    ends = {"a": "invented-20#0", "b": "invented-17#0"}
    assert who()[ends["a"]] != who()[ends["b"]]
    ask("MATCH (a:Mention {id: $a}), (b:Mention {id: $b}) CREATE (a)-[:SIMILAR_TO {score: 9.0}]->(b)", **ends)
    resolved.resolve("leiden")
    assert who()[ends["a"]] == who()[ends["b"]]


def test_a_projection_is_dropped_when_its_algorithm_fails(namesakes, papers, write, ask, monkeypatch):
    monkeypatch.setitem(communities.SETTINGS, "relationship_weight_property", "absent")
    with pytest.raises(Exception, match="absent"):
        namesakes.run(write(papers.values()))
    assert ask("CALL gds.graph.list() YIELD graphName RETURN graphName") == []


def test_co_occurs_is_bounded(namesakes, write, ask):
    namesakes.load(write([{"id": "big", "title": "A boson", "mentions": [{"name": "Ada Lind"}] * 3000}]))
    assert 3000 <= ask("MATCH ()-[edge:CO_OCCURS]->() RETURN count(edge)")[0] <= 8 * 3000


def test_a_database_of_someone_else_is_left_alone(cli, papers, write, ask):
    ask("CREATE (:Person {name: 'Theirs'})")
    for command in (["run", write(papers.values())], ["remove", "x"], ["merge", "a", "b"], ["check"]):
        assert "did not write" in cli(*command).stderr
    assert ask("MATCH (node) RETURN node.name") == ["Theirs"]


def test_new_papers_join_the_people_there(incremental, namesakes, papers, write, ask, who):
    late = [papers.pop("invented-05"), papers.pop("invented-10")]
    namesakes.run(write(papers.values()))
    before = who()
    ask("MATCH ()-[edge:SAME_AS|SIMILAR_TO]->() SET edge.seen = true")
    (seen,) = ask("MATCH ()-[edge {seen: true}]->() RETURN count(edge)")
    table = namesakes.run(write(late, "late.jsonl"))
    assert who().items() >= before.items()
    assert (who()["invented-05#0"], who()["invented-10#2"]) == (
        before["invented-01#0"],
        before["invented-07#0"],
    )
    assert ask("MATCH ()-[edge {seen: true}]->() RETURN count(edge)") == [seen]
    pd.testing.assert_frame_equal(table[RESULT], namesakes.export()[RESULT])
    assert namesakes.check().ok


def test_a_changed_or_removed_orcid_reopens_people(incremental, namesakes, papers, write, who, ask):
    reef, heart = papers["invented-01"]["mentions"][0], papers["invented-13"]["mentions"][1]
    reef["orcid"] = heart["orcid"] = ORCID
    namesakes.run(write(papers.values()))
    assert who()["invented-01#0"] == who()["invented-13#1"]
    heart["orcid"] = OTHER_ORCID
    namesakes.run(write(papers.values()))
    assert who()["invented-01#0"] != who()["invented-13#1"]

    # A stranger's claim to an iD casts doubt on the other claim, until it is removed.
    stranger = {"id": "x", "title": "Tides", "mentions": [{"name": "Otto Brandvik", "orcid": ORCID}]}
    namesakes.run(write([stranger], "x.jsonl"))
    assert ask("MATCH (person:Person {orcid: $id}) RETURN person.name", id=ORCID) == []
    namesakes.remove("x")
    assert ask("MATCH (person:Person {orcid: $id}) RETURN person.name", id=ORCID) == ["Wei Wang"]


def test_the_newer_record_of_an_id_wins_until_it_is_removed(resolved, papers, write, who):
    def byline():
        return resolved.export().query("document_id == 'invented-01'")["name"].tolist()

    before, person = byline(), who()["invented-01#1"]
    newer = write(
        [papers["invented-01"] | {"mentions": [{"name": "I. Solvang"}, {"name": "Wei Wang"}]}], "b.jsonl"
    )
    resolved.run(newer)
    resolved.run(write(papers.values()))
    assert (byline(), who()["invented-01#0"]) == (["I. Solvang", "Wei Wang"], person)
    removed = resolved.remove(newer)
    assert (removed.records, removed.documents, byline()) == (1, 0, before)


def test_remove_repairs_people_and_retires_ids(resolved, cli, who, ask, tmp_path):
    before = who()
    assert "nothing was removed" in cli("remove", "invented-01", "typo").stderr
    assert "nothing was removed" in cli("remove", "").stderr
    assert "Documents removed: 3" in cli("remove", "invented-13", "invented-20", "invented-21").stdout
    assert who().items() <= before.items() and len(who()) == len(before) - 7
    assert "Jane A. Smith" not in ask("MATCH (person:Person) UNWIND person.names AS name RETURN name")
    with pytest.raises(NamesakesError, match="retired"):
        resolved.prefer(before["invented-20#0"], "Ada Lind")

    moved = (tmp_path / "papers.jsonl").rename(tmp_path / "moved.jsonl")
    assert resolved.remove(tmp_path / "papers.jsonl").documents == 18
    assert set(ask("MATCH (node) RETURN labels(node)[0]")) == {"Namesakes", "FormerId"}
    assert resolved.check().ok and resolved.export().empty
    assert set(resolved.run(moved)["person"]).isdisjoint(before.values())


def test_cites_follow_the_documents(namesakes, papers, write, ask):
    def cites():
        return sorted(ask("MATCH (a)-[:CITES]->(b) RETURN a.id + '>' + b.id"))

    citing, cited = papers["invented-02"] | {"references": ["10.5555/one"]}, papers["invented-01"]
    namesakes.load(write([citing, cited]))
    assert cites() == []
    with_doi = write([cited | {"id": "", "doi": "10.5555/one"}], "doi.jsonl")
    namesakes.load(with_doi)
    assert cites() == ["invented-02>invented-01"]
    namesakes.load(write([citing | {"abstract": "Added later."}, cited | {"abstract": "Likewise."}]))
    assert cites() == ["invented-02>invented-01"]
    namesakes.remove(with_doi)
    assert cites() == []


def test_a_second_id_for_a_paper_is_not_more_mentions(cli, papers, write):
    twice = write([papers["invented-01"] | {"id": "again"}], "again.jsonl")
    summary = json.loads(cli("run", write(papers.values()), twice, "--json").stdout)
    assert (summary["documents"], summary["mentions"]) == (21, 58)


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_export_since(resolved, cli, papers, write, who, tmp_path, suffix):
    earlier, before = tmp_path / f"earlier.{suffix}", who()
    resolved.export(earlier)
    assert resolved.export(since=earlier).empty
    resolved.remove("invented-20")
    resolved.run(write([{"id": "new", "title": "Tides", "mentions": [{"name": "Otto Brandvik"}]}], "b.jsonl"))
    resolved.merge("invented-07#0", "invented-13#1")
    resolved.split("invented-01#0", ["invented-02"])
    resolved.prefer("invented-19#0", "Rik Dalgaard")
    changes = resolved.export(since=earlier)
    changes = changes.set_index(changes["document_id"] + "#" + changes["position"].astype(str))
    expected = {"new#0": "added", "invented-20#0": "removed", "invented-14#0": "merged"}
    expected |= {"invented-02#1": "moved", "invented-19#0": "renamed"}
    assert changes["change"].to_dict().items() >= expected.items()
    assert changes.loc["invented-14#0", "former_person"] == before["invented-14#0"]
    assert "invented-01#0" not in changes.index
    assert "one of the inputs" in cli("export", earlier, "--since", earlier).stderr


def test_check_finds_each_breach(resolved, cli, ask):
    def breached(edit):
        ask(edit)
        result = cli("check", "--json")
        assert result.exit_code == 1
        found = {each["number"] for each in json.loads(result.stdout)["invariants"] if each["breaches"]}
        resolved.resolve(afresh=True)
        return found

    resolved.merge("invented-07#0", "invented-13#1")
    first = "MATCH (a:Mention {id: 'invented-20#0'})-[:REFERS_TO]->(ours), (b:Mention {id: 'invented-20#1'}) "
    assert breached("MATCH (:Mention {id: 'invented-20#0'})-[edge:REFERS_TO]->() DELETE edge") == {1}
    assert breached(first + "CREATE (a)-[:SAME_AS]->(b)") == {2}
    assert breached("MATCH (:Mention {id: 'invented-21#0'})-[edge:SAME_AS]->() DELETE edge") == {2}
    assert breached(first + "MATCH (b)-[edge:REFERS_TO]->() DELETE edge CREATE (b)-[:REFERS_TO]->(ours)") == {
        2,
        3,
    }
    assert cli("check").exit_code == 0
    assert breached("MATCH (decision:Decision) SET decision.same = decision.same + 'invented-01#0'") == {4}
    assert breached("MATCH (former:FormerId) DETACH DELETE former") == {5}
