"""Writes a seeded corpus of invented papers, with names as frequent as they are among real authors.

    python benchmarks/invented.py MENTIONS OUT.jsonl [--block NAME | --byline AUTHORS]

People work in teams, each with its own words and venues. `--block` puts one name on every paper, and
`--byline` has one consortium of that size sign every paper.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from namesakes.resolver.forms import DATA
from namesakes.resolver.static import Table

TEAM = 12  # people, who write about fifteen papers together


def drawn(file: str, count: int, random: np.random.Generator) -> np.ndarray:
    table = pd.read_csv(DATA / file, sep="\t", comment="#", na_filter=False)
    return random.choice(
        table["name"].str.title().to_numpy(object), count, p=table["count"] / table["count"].sum()
    )


def papers(mentions: int, block: str | None = None, seed: int = 0) -> Iterator[dict]:
    random, teams = np.random.default_rng(seed), mentions // (15 * 5) + 1
    given, family = (drawn(file, teams * TEAM, random) for file in ("given_names.tsv", "family_names.tsv"))
    words = np.array([piece for piece in Table.load().pieces if piece.isalpha() and len(piece) > 5], object)
    topics = random.integers(len(words), size=(teams, 30))
    number = 0
    while mentions > 0:
        team = int(random.integers(teams))
        authors = team * TEAM + random.permutation(TEAM)[: random.integers(2, 9)]
        if random.random() < 0.2:
            authors[-1] = (authors[-1] + TEAM * random.integers(1, 20)) % len(family)  # a guest
        short = random.random() < 0.3
        names = [
            {"given": given[at][0] + "." if short else given[at], "family": family[at]} for at in authors
        ]
        yield {
            "id": f"invented-{number}",
            "title": " ".join(words[[*random.choice(topics[team], 5), *random.integers(len(words), size=3)]]),
            "venue": f"Journal of {words[(team + random.integers(3)) % 3000]}",
            "year": 1990 + team % 25 + int(random.integers(10)),
            "mentions": [{"name": block}, *names[1:]] if block else names,
        }
        mentions, number = mentions - len(names), number + 1


def write(path: Path, mentions: int, block: str | None = None, byline: int | None = None) -> Path:
    found = papers(mentions, block)
    if byline:
        random = np.random.default_rng(1)
        names = zip(
            *(drawn(file, byline, random) for file in ("family_names.tsv", "given_names.tsv")), strict=True
        )
        signed = [{"given": given[0] + ".", "family": family} for family, given in sorted(names)]
        found = (paper | {"mentions": signed} for paper in islice(found, mentions // byline))
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(paper) + "\n" for paper in found)
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mentions", type=int)
    parser.add_argument("path", type=Path)
    parser.add_argument("--block")
    parser.add_argument("--byline", type=int)
    write(**vars(parser.parse_args()))
