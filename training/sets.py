"""The public corpora that the shipped data is learned from, found through NAMESAKES_SHARED."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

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
HELD_OUT = "pubmed-nih-neuro"  # scored, and never learned from


def records(name: str, *, initials: bool = False) -> list[Record]:
    path = SHARED / "data" / name / "documents.jsonl.gz"
    with TemporaryDirectory() as folder:
        if initials:
            whole, path = path, Path(folder) / path.name
            subprocess.run([sys.executable, SHARED / "tools" / "initials.py", whole, path], check=True)
        (source,) = sources([path])
        return [record for record in read(source, ReadOptions()) if isinstance(record, Record)]


def gold(name: str) -> pd.DataFrame:
    """By mention id."""
    labels = pd.read_csv(SHARED / "data" / name / "gold.csv", dtype=str, na_filter=False)
    return labels.set_index(labels["document_id"] + "#" + labels["position"])
