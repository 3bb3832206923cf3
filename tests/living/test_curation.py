import json

import pytest

from namesakes.cypher.errors import NamesakesError

REEF, DATA, HEART = "invented-01#0", "invented-07#0", "invented-13#1"  # three people called Wei Wang


def mentions(people, mention):
    return {id for id, person in people.items() if person == people[mention]}


@pytest.fixture
def links(ask):
    return lambda: sorted(
        ask("MATCH (a)-[l:SAME_AS]->(b) RETURN [a.id, b.id, l.method, coalesce(l.evidence, '')]")
    )


@pytest.fixture
def leads(ask):
    return lambda: dict(ask("MATCH (f:FormerId) RETURN [f.id, [(f)-[:BECAME]->(p) | p.id][0]]"))


def test_a_merge_holds_under_every_method_and_its_undoing_restores_the_id(resolved, who, leads):
    before = who()
    merge = resolved.merge(before[DATA], before[REEF], reason="one homepage", who="ada")
    both = mentions(before, REEF) | mentions(before, DATA)
    assert mentions(who(), REEF) == both
    assert merge.person == before[REEF]  # the larger
    assert leads() == {before[DATA]: before[REEF]}
    (listed,) = resolved.decisions()
    assert (listed["who"], listed["reason"], listed["people"]) == ("ada", "one homepage", [merge.person])
    for method in ("leiden", "collective"):
        resolved.resolve(method)
        assert mentions(who(), REEF) >= both
        assert resolved.check().ok
    resolved.undo(merge.id)
    assert {id: who()[id] for id in both} == {id: before[id] for id in both}
    assert resolved.check().ok
    with pytest.raises(NamesakesError, match="was undone"):
        resolved.undo(merge.id)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_merges_are_undone_in_either_order(resolved, who, links, leads, order):
    before = who(), links()
    made = [resolved.merge(DATA, HEART), resolved.merge(before[0][HEART], REEF)]
    for place in order:
        resolved.undo(made[place].id)
        assert resolved.check().ok
    assert (who(), links(), leads()) == (*before, {})


def test_splits_hold_one_after_another_and_are_undone_with_their_evidence(resolved, who, links, leads):
    before, linked = who(), links()
    first = resolved.split(REEF, ["invented-02", "invented-03#0"])
    second = resolved.split(REEF, ["invented-04"])
    assert who()[REEF] == before[REEF]
    resolved.undo(second.id)
    resolved.undo()
    assert (who(), links()) == (before, linked)
    assert leads() == {first.person: before[REEF], second.person: before[REEF]}

    again = resolved.split(REEF, ["invented-02", "invented-03#0"])
    assert again.person not in (first.person, second.person)
    resolved.resolve("exact-name")
    assert mentions(who(), "invented-02#1") >= {"invented-02#1", "invented-03#0"}
    assert who()["invented-02#1"] != who()[REEF]


def test_a_claim_takes_works_from_others_and_gives_up_the_rest(resolved, who):
    before = who()
    resolved.claim(REEF, ["invented-01", "invented-02", "invented-08"])
    assert mentions(who(), REEF) == {REEF, "invented-02#1", "invented-08#1"}
    assert who()[REEF] == before[REEF]
    assert mentions(who(), DATA) == mentions(before, DATA) - {"invented-08#1"}
    assert resolved.check().ok
    resolved.undo()
    assert who() == before


def test_a_contradiction_is_refused_by_name_and_changes_nothing(resolved, who):
    split = resolved.split(REEF, ["invented-02"])
    merge = resolved.merge(DATA, "invented-02#1")
    before = who()
    with pytest.raises(NamesakesError, match=split.id):
        resolved.merge(DATA, REEF)
    with pytest.raises(NamesakesError, match=merge.id):
        resolved.split(DATA, ["invented-02"])
    for wrong, complaint in [
        (lambda: resolved.merge(REEF, before[REEF]), "only one person"),
        (lambda: resolved.merge(REEF, "nobody"), "no person"),
        (lambda: resolved.split(REEF, [HEART]), "not a mention of"),
        (lambda: resolved.split(REEF, ["invented-01#9"]), "no mention"),
        (lambda: resolved.split(HEART, ["invented-13", "invented-14", "invented-15"]), "all the mentions"),
        (lambda: resolved.claim(REEF, ["invented-01", "invented-20"]), "Which name"),
        (lambda: resolved.prefer(REEF, "\x1b[2J"), "Give a name"),
        (lambda: resolved.undo("d0"), "no decision"),
    ]:
        with pytest.raises(NamesakesError, match=complaint):
            wrong()
    assert (who(), len(resolved.decisions())) == (before, 2)


def test_a_curator_outranks_an_orcid_and_a_shared_byline(namesakes, papers, write, who):
    for id, place in [("invented-01", 0), ("invented-02", 1), ("invented-07", 0)]:
        papers[id]["mentions"][place]["orcid"] = "0000-0002-1825-0097"
    namesakes.run(write(papers.values()))
    namesakes.split(REEF, ["invented-02"])
    namesakes.merge("invented-20#0", "invented-20#1")
    namesakes.resolve(afresh=True)
    assert who()[REEF] == who()[DATA] != who()["invented-02#1"]
    assert who()["invented-20#0"] == who()["invented-20#1"]
    assert namesakes.check().ok


def test_a_hidden_name_stays_hidden(resolved, papers, write, ask, who):
    def shown():
        (person,) = ask(
            "MATCH (:Mention {id: $id})-[:REFERS_TO]->(p) RETURN properties(p)", id="invented-17#0"
        )
        table = resolved.export()
        return json.dumps([person, *table.loc[table["person"] == person["id"], "person_name"]]).lower()

    with pytest.raises(NamesakesError, match="no name left"):
        resolved.hide("invented-17#0", "John Smith")
    prefer = resolved.prefer("invented-17#0", "Tess Smith")
    hide = resolved.hide("invented-17#0", "SMITH, John")
    with pytest.raises(NamesakesError, match=hide.id):
        resolved.prefer("invented-17#0", "John Smith")
    with pytest.raises(NamesakesError, match=prefer.id):
        resolved.hide("invented-17#0", "Tess Smith")
    table = resolved.run(
        write([papers["invented-19"] | {"id": "later", "title": "More on this", "year": 2017}], "b.jsonl")
    )
    assert table.set_index(["document_id", "position"]).loc[("later", 1), "person_name"] == "Tess Smith"
    assert "john" not in shown() and "j. smith" not in shown()
    resolved.undo(prefer.id)
    assert "withheld" in shown() and resolved.check().ok
    resolved.undo(hide.id)
    assert "john smith" in shown()


def test_decisions_follow_a_rewritten_merged_or_reloaded_document(namesakes, papers, write, who):
    paper = papers.pop("invented-02")
    anonymous = {key: value for key, value in paper.items() if key != "id"} | {"doi": "10.5555/two"}
    namesakes.run(write(papers.values()), write([anonymous], "doi.jsonl"))
    namesakes.split(REEF, ["10.5555/TWO"])

    def apart(mention):
        namesakes.resolve("exact-name")
        assert who()[mention] != who()[REEF] == who()["invented-05#0"]
        assert [row["absent"] for row in namesakes.decisions()] == [0]

    anonymous["mentions"] = [{"name": "Wen Wang"}, *paper["mentions"]]
    namesakes.load(write([anonymous], "doi.jsonl"))
    apart("10.5555/two#2")
    namesakes.load(write([paper], "own.jsonl"))
    apart("invented-02#1")
    namesakes.remove("invented-02")
    assert [row["absent"] for row in namesakes.decisions()] == [1]
    namesakes.load(write([paper | {"id": "renumbered"}], "own.jsonl"))
    apart("renumbered#1")


@pytest.mark.parametrize("documents_first", [True, False])
def test_decisions_outlive_the_database(resolved, cli, papers, write, ask, who, tmp_path, documents_first):
    resolved.merge(DATA, HEART, reason="سبب")
    resolved.split(REEF, ["invented-02"])
    resolved.prefer(DATA, "Vivian Wang")
    resolved.undo(resolved.merge("invented-20#0", "invented-17#0").id)
    file, before = tmp_path / "decisions.jsonl", who()
    assert "exported: 3" in cli("decisions", "--export", file).stdout
    assert "does not hold decisions" in cli("decisions", "--export", tmp_path / "papers.jsonl").stderr
    assert "line 1" in cli("decisions", "--import", tmp_path / "papers.jsonl").stderr

    ask("MATCH (node) DETACH DELETE node")
    renumbered = write(paper | {"id": f"new-{id}"} for id, paper in papers.items())
    if documents_first:
        resolved.run(renumbered)
    assert (resolved.import_decisions(file), resolved.import_decisions(file)) == (3, 0)
    if not documents_first:
        resolved.run(renumbered)
    for mention in (REEF, DATA):
        assert mentions(who(), f"new-{mention}") == {f"new-{id}" for id in mentions(before, mention)}
    assert "Vivian Wang" in ask("MATCH (person:Person) RETURN person.name")
    assert resolved.decisions()[0]["reason"] == "سبب"
    resolved.undo(resolved.decisions()[0]["id"])
    assert who()[f"new-{DATA}"] != who()[f"new-{HEART}"]
    assert resolved.check().ok


def test_an_import_that_contradicts_imports_nothing(resolved, tmp_path, ask):
    resolved.prefer(HEART, "Vivian Wang")
    resolved.split(REEF, ["invented-02"])
    resolved.export_decisions(tmp_path / "decisions.jsonl")
    ask("MATCH (decision:Decision) DELETE decision")
    merge = resolved.merge(REEF, "invented-02#1")
    with pytest.raises(NamesakesError, match=f"Nothing was imported.*{merge.id}"):
        resolved.import_decisions(tmp_path / "decisions.jsonl")
    assert len(resolved.decisions()) == 1


def test_review_ranks_by_stake_and_never_asks_twice(resolved, cli, ask, who):
    ask("MATCH ()-[miss:NEAR_MISS]->() DELETE miss")
    ask("MATCH ()-[link:SAME_AS]->() REMOVE link.stake")
    ask("MATCH (:Mention {id: 'invented-21#1'})-[l:SAME_AS]->() SET l.probability = 0.6, l.stake = 0.4")
    ask(
        "MATCH (a:Mention {id: $a}), (b:Mention {id: $b}) "
        "CREATE (a)-[:NEAR_MISS {probability: 0.4, stake: 1}]->(b)",
        a=HEART,
        b=DATA,
    )
    miss, join = json.loads(cli("review", "--json").stdout)
    assert (miss["kind"], miss["stake"], join["kind"]) == (
        "near miss",
        pytest.approx(0.4 * 2 * 3 * 5 / 8),
        "join",
    )
    assert "Farid Benhaddou" in miss["a"]["coauthors"]
    assert "Answers stored: 2" in cli("review", input="nuyn").stdout
    assert who()[HEART] == who()[DATA] and who()["invented-21#1"] != who()["invented-20#0"]
    assert resolved.questions() == []


def test_review_asks_about_an_impossible_career(namesakes, papers, write, who):
    papers["invented-01"]["year"], papers["invented-02"]["year"] = 1910, 1912
    namesakes.run(write(papers.values()), method="exact-name")
    question = next(each for each in namesakes.questions() if each.b.name == "Wei Wang")
    assert (question.kind, question.b.years) == ("career", [1910, 1912])
    namesakes.answer(question.id, False)
    assert mentions(who(), REEF) == {REEF, "invented-02#1"}
