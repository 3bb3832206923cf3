"""Real exports and data sets, against counts made independently of this code."""

import csv
import gzip
import json
from collections import Counter

import pytest

from namesakes.etl.merging import documents

# The manifest has these first authors as their files store them.
FIRST_FAMILY = {"crossref/items_pretty.json": "Campbell"}


def test_every_file_in_the_manifest(shared, read_files):
    with (shared / "formats/MANIFEST.csv").open(encoding="utf-8") as manifest:
        entries = [entry for entry in csv.DictReader(manifest) if entry["records"]]
    for entry in entries:
        got = read_files(shared / "formats" / entry["path"])
        records = [record for record in got.records if not record.deleted]
        assert (len(records), len(got.mentions), got.skipped) == (
            int(entry["records"]),
            int(entry["person_author_mentions"]),
            [],
        ), entry["path"]
        if entry["first_family"]:
            assert got.mentions[0].family == FIRST_FAMILY.get(entry["path"], entry["first_family"])


def test_three_databases_on_one_author(shared, read_files):
    names = ["wos_tab/tobler.txt", "scopus_csv/tobler.csv", "lens_csv/tobler.csv"]
    records = [(name, record) for name in names for record in read_files(shared / "formats" / name).records]
    files = Counter(doi for _, doi in {(name, record.doi) for name, record in records} if doi)
    everywhere = {doi for doi, count in files.items() if count == 3}
    merged = [each for each in documents(records) if each.document.doi in everywhere]
    assert len(merged) == len(everywhere) == 30
    for each in merged:
        assert {name for name, _ in each.records} == set(names)
        assert len(each.document.mentions) == max(len(record.mentions) for _, record in each.records)


@pytest.mark.parametrize("name", ["joss", "pubmed-song", "dblp-qian", "pubmed-orcid-kim", "isnad"])
def test_no_labelled_mention_is_lost(shared, read_files, name):
    path = shared / "data" / name / "documents.jsonl.gz"
    got = read_files(path)
    kept = {(record.id, str(mention.position)) for record in got.records for mention in record.mentions}
    with (path.parent / "gold.csv").open(encoding="utf-8") as gold:
        assert {(row["document_id"], row["position"]) for row in csv.DictReader(gold)} <= kept
    with gzip.open(path) as lines:
        assert len(kept) > 0.999 * sum(len(json.loads(line)["mentions"]) for line in lines)
