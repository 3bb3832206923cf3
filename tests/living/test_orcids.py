A, B = "0000-0002-1825-0097", "0000-0002-1694-233X"


def test_an_id_on_the_wrong_author_is_reported_and_not_used(namesakes, papers, write, who, caplog):
    for id, position in (("invented-01", 1), ("invented-02", 0), ("invented-04", 2), ("invented-03", 1)):
        papers[id]["mentions"][position]["orcid"] = A
    namesakes.run(write(papers.values()))
    assert who()["invented-01#1"] == who()["invented-03#2"] != who()["invented-03#1"]
    assert "'invented-03#1': the ORCID iD" in caplog.text and "invented-01#1" not in caplog.text


def test_two_ids_stay_apart_until_a_curator_who_is_asked_joins_them(namesakes, papers, write, who):
    papers["invented-01"]["mentions"][1]["orcid"], papers["invented-02"]["mentions"][0]["orcid"] = A, B
    namesakes.run(write(papers.values()))
    both = {who()["invented-01#1"], who()["invented-02#0"]}
    assert len(both) == 2 and "ORCID" in namesakes.why("invented-01#1", "invented-02#0").because
    (question,) = (each for each in namesakes.questions() if {each.a.person, each.b.person} == both)
    namesakes.answer(question, True)
    namesakes.resolve(afresh=True)
    assert namesakes.query("MATCH (p:Person) WHERE p.orcids IS NOT NULL RETURN p.orcids AS ids") == [
        {"ids": [B, A]}
    ]
