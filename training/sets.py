"""The public corpora that the shipped data is learned from, found through NAMESAKES_SHARED."""

import os
import sys
from pathlib import Path

from namesakes.etl.reading import ReadOptions, read, sources
from namesakes.etl.records import Record

SHARED = Path(os.environ.get("NAMESAKES_SHARED", "../shared"))
if not (SHARED / "data").is_dir():
    print(f"Skipped: no corpora in {SHARED}. Set NAMESAKES_SHARED.")
    sys.exit()

FULL_NAMES = [
    "arnetminer",
    "dblp-qian",
    "pubmed-song",
    "pubmed-orcid-kim",
    "ads-astro",
    "acl",
    "crossref-mra",
    "joss",
    "pubmed-update",
]


def records(name: str) -> list[Record]:
    (source,) = sources([SHARED / "data" / name / "documents.jsonl.gz"])
    return [record for record in read(source, ReadOptions()) if isinstance(record, Record)]
