"""All people, grants and articles here are invented."""

import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from namesakes.auditing import audit
from namesakes.etl.audit_files import read_exporter, read_origins
from namesakes.resolver.concordance import Estimate, estimate

PROJECTS = """\
CORE_PROJECT_NUM,FY,SUPPORT_YEAR,PI_IDS,PI_NAMEs
R01AA000001,2003,4,1; ,"ORMSBY, ADA;"
R01AA000002,2002,1,1; ,"ORMSBY, ADA;"
R01AA000003,2008,1,2; ,"MÖRK, BO;"
R01AA000004,2001,1,3 (contact); 4; ,"VALE, CY (contact); WREN, DI;"
K99AA000005,2001,1,5; ,"YARROW, ED;"
R01AA000006,2001,1,6; ,"ZELL, FAY;"
"""
# 10 is nearer to Mörk's award; 11 has two Ormsbys; 13 has none; 14 is a second R01's; 19 has no ids.
LINKS = {10: (1, 3), 11: (1,), 12: (1,), 13: (1,), 14: (2,), 15: (4,), 19: (1,)}
AUTHORS = {10: "Ormsby A,Mork B", 11: "Ormsby Z,Ormsby A", 12: "Ormsby AB", 13: "Vale C", 14: "Ormsby A"}


def ids(people, **columns):
    return pd.DataFrame({"document_id": range(len(people)), "position": 0, "person": list(people), **columns})


def means(groups):
    return {group.name: [each and each.mean for each in (group.precision, group.recall)] for group in groups}


@pytest.fixture
def exporter(offline):
    Path("nih").mkdir()
    Path("nih/projects.csv").write_bytes(PROJECTS.encode("latin-1"))
    links = [f"{pmid},R01AA00000{grant}\n" for pmid, grants in LINKS.items() for grant in grants]
    Path("nih/RePORTER_PUBLNK_C_2007.csv").write_text("PMID,PROJECT_NUMBER\n" + "".join(links))
    rows = [(pmid, at, name) for pmid, names in AUTHORS.items() for at, name in enumerate(names.split(","))]
    return pd.DataFrame(rows, columns=["document_id", "position", "name"])


def test_the_papers_nine_articles_in_ten():
    result = audit(ids("x" * 10), ids("a" * 9 + "b"))
    assert means(result.groups["overall"])["all"] == [0.9, 1]
    assert (result.matches.mis_integrated, result.matches.mis_separated) == (1, 0)
    assert result.lumped[0].parts == {"a": 9, "b": 1}


def test_groups():
    names = ["Ada Ormsby"] * 4 + ["B. ORMSBY", "Cy Vale"]
    result = audit(ids("xxxyzw", name=names, year=[2001] * 4 + [2002, None]), ids("aaaabc"))
    assert means(result.groups["overall"]) == {
        "all": [1, pytest.approx(11 / 12)],
        "two articles or more": [1, 0.75],
    }
    assert means(result.groups["surname_frequency"]) == {"1": [1, 1], "2": [1, 0.875]}
    assert means(result.groups["productivity"]) == {"3": [1, None], "4–5": [None, 0.75]}
    assert means(result.groups["first_year"]) == {"2001": [1, 0.75], "2002": [1, 1]}


def test_name_origin_follows_the_60_percent_rule_and_hides_small_groups(tmp_path):
    (tmp_path / "census.csv").write_text(
        "name,rank,pctwhite,pctblack,pctapi,pcthispanic\nORMSBY,1,60,(S),1,39\nVALE,2,59.9,0,40,0\nNULL,3,0,0,99,0\n"
    )
    origins = read_origins(tmp_path / "census.csv")
    assert origins == {"ormsby": "White", "null": "Asian"}
    people = ids([*range(12)] * 2, name=(["Ada Ormsby"] * 10 + ["Cy Vale", "Di Null"]) * 2)
    groups = audit(people, people, origins=origins).groups["name_origin"]
    assert {group.name: group.recall.count for group in groups} == {"White": 10, "unassigned": 2}


def test_the_interval_is_the_normal_one_for_a_large_sample():
    values = pd.Series(np.random.default_rng(1).choice([0.5, 0.75, 1], 5000))
    found = estimate(values)
    assert found.high - found.low == pytest.approx(2 * 1.96 * values.sem(), rel=0.08)
    assert found.low < values.mean() < found.high
    assert estimate(pd.Series([1.0])) == Estimate(1, 1, 1, 1)


def test_each_step_of_the_linkage(offline, exporter):
    exporter.assign(person=exporter["name"]).to_csv("ids.csv")
    result = json.loads(offline("audit", "--ids", "ids.csv", "--nih", "nih", "--json").stdout)
    counts = [(step["people"], step.get("articles")) for step in result["steps"]]
    assert counts == [(6, None), (5, None), (3, None), (2, 5), (2, 4), (2, 4), (2, 3)]
    assert [(case["id"], case["parts"]) for case in result["split"]] == [
        ("1", {"Ormsby A": 1, "Ormsby AB": 1})
    ]

    printed = offline("audit", "--ids", "ids.csv", "--nih", "nih", "--every-grant", "--report", "audit.html")
    assert "83.33%" in printed.stdout and "83.33%" in Path("audit.html").read_text("utf-8")
    assert "no ExPORTER link file" in offline("audit", "--ids", "ids.csv", "--nih", "nih/projects.csv").stderr
    exporter.drop(columns="name").assign(person="x").to_csv("ids.csv")
    assert "need PMIDs and names" in offline("audit", "--ids", "ids.csv", "--nih", "nih").stderr


def test_an_author_ity_file(offline, exporter):
    authors = {"ormsby_a_10_1": "10_1|11_2|12_1|99_1", "mork_b_10_2": "10_2", "ormsby_z_11_1": "11_1"}
    Path("a.tsv").write_text("".join("\t" * 3 + id_ + "\t" * 15 + f"{at}\n" for id_, at in authors.items()))
    result = json.loads(offline("audit", "--author-ity", "a.tsv", "--nih", "nih", "--json").stdout)
    assert result["steps"][-1]["articles"] == 3 and result["matches"]["unique_people"] == 2
    Path("staff.csv").write_text("pmid,position,person\n10,0,a\n11,1,a\n12,0,b\n")
    assert "66.67%" in offline("audit", "--author-ity", "a.tsv", "--against", "staff.csv").stdout
    assert "column 19" in offline("audit", "--author-ity", "staff.csv", "--nih", "nih").stderr


def test_exporter_files_as_downloaded(shared):
    investigators, links = read_exporter([shared / "data" / "nih-exporter"])
    assert len(links) == 227_978 and set(links["year"]) == {2016}
    assert investigators["authority"].str.isdigit().all()
    assert set(investigators.query("grant == 'P30CA168524'")["award_year"]) == {2012}


def test_the_linkage_agrees_with_an_independent_join(shared, offline):
    folder = shared / "data" / "pubmed-nih-neuro"
    with gzip.open(folder / "documents.jsonl.gz") as lines:
        names = {document["id"]: document["mentions"] for document in map(json.loads, lines)}
    gold = pd.read_csv(folder / "gold.csv", dtype={"document_id": str})
    gold["name"] = [names[row.document_id][row.position]["name"] for row in gold.itertuples()]
    gold.to_csv("ids.csv")
    nih = ["--nih", folder / "projects.csv.gz", "--nih", folder / "publnk.csv"]
    result = json.loads(offline("audit", "--ids", "ids.csv", *nih, "--json").stdout)
    assert result["matches"]["people"] > 50
    assert result["lumped"] == result["split"] == []
