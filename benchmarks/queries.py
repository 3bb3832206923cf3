"""The figures in docs/queries.md, as Markdown tables.

python benchmarks/queries.py speed WORKSPACE            a workspace in which a corpus is resolved
python benchmarks/queries.py uses SET... [--model M]    sets that the model was not trained on
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np
import pandas as pd

from namesakes.api import Namesakes
from namesakes.cypher.library import PEOPLE, library
from namesakes.server.managed import Server

DATA = Path(os.environ.get("NAMESAKES_SHARED") or Path(__file__).parents[2] / "shared") / "data"
TRIALS, TOPICS, TOP = 200, 50, 10

REASSIGN = """
CALL () { MATCH (person:Person) DETACH DELETE person }
UNWIND $people AS row
CREATE (person:Person {id: row[0]})
WITH person, row UNWIND row[1] AS id
MATCH (mention:Mention {id: id})
CREATE (mention)-[:REFERS_TO]->(person)
"""


@contextmanager
def scratch() -> Iterator[Namesakes]:
    os.environ.pop("NEO4J_URI", None)
    with tempfile.TemporaryDirectory() as folder, Namesakes(folder) as namesakes:
        try:
            yield namesakes
        finally:
            Server(Path(folder)).stop()


def shared_set(name: str) -> Path:
    if not (DATA / name).is_dir():
        print(f"Skipped: no {DATA / name}. Set NAMESAKES_SHARED.")
        sys.exit()
    return DATA / name


def print_markdown(header: list[str], rows: list[list]) -> None:
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, cells))} |")


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("workspace", type=click.Path(exists=True))
def speed(workspace: str) -> None:
    """Each query through the API, finding the name included, for the names of random mentions."""
    draw, rows = random.Random(0), []
    with Namesakes(workspace) as namesakes:
        (count,) = namesakes.query("MATCH (mention:Mention) RETURN count(*) AS mentions")
        sample = namesakes.query(
            """MATCH (mention:Mention) WITH mention ORDER BY mention.id WITH collect(mention) AS mentions
            UNWIND $places AS place WITH mentions[place] AS mention
            MATCH (document)<-[:APPEARS_IN]-(mention)-[:REFERS_TO]->(person)
            RETURN person {.id, .name, community: mention.community, title: document.title}""",
            places=draw.sample(range(count["mentions"]), min(3 * TRIALS, count["mentions"])),
        )
        people = [row["person"] for row in sample]
        for query in library().values():
            times = []
            for person in people:
                words = [word for word in (person["title"] or "").split() if len(word) > 3] or ["none"]
                values = {"a": person["id"], "b": draw.choice(people)["id"], "name": person["name"]}
                values |= {"community": person["community"], "topic": " ".join(draw.choices(words, k=2))}
                given = {
                    each.name: person["name"] if each.kind == PEOPLE else values[each.name]
                    for each in query.parameters
                    if each.default is None
                }
                began = time.perf_counter()
                namesakes.query(query.name, **given)
                times.append(1000 * (time.perf_counter() - began))
            # The first two thirds warm the server up; those timed are other names.
            rows.append([f"`{query.name}`", *np.percentile(times[-TRIALS:], [50, 95]).round().astype(int)])
    times = []
    for person in people[:20]:
        began = time.perf_counter()
        command = [
            Path(sys.executable).with_name("namesakes"),
            "--workspace",
            workspace,
            "works",
            person["name"],
        ]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(1000 * (time.perf_counter() - began))
    rows.append(
        ["the whole command `namesakes works NAME`", *np.percentile(times, [50, 95]).round().astype(int)]
    )
    print_markdown(["query", "median, ms", "95th percentile, ms"], rows)


@main.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--model", type=click.Path(exists=True))
def uses(sets: list[str], model: str | None) -> None:
    """`experts` and `connection` under each method, against what they answer with gold people."""
    rows = []
    for name in sets:
        folder = shared_set(name)
        gold = by_mention(pd.read_csv(folder / "gold.csv", dtype=str))
        with scratch() as namesakes:
            exact = by_mention(namesakes.run(folder / "documents.jsonl.gz", method="exact-name"))
            ours = by_mention(namesakes.resolve(model=model))
            gold = gold[gold.index.isin(exact.index)]
            topics, pairs = common_words(exact.loc[gold.index, "title"]), pairs_around(gold, exact)
            truth, *answers = (
                answered(namesakes, "+" + labels["person"][gold.index], exact["person"], topics, pairs)
                for labels in (gold, exact, ours)
            )
        precisions = [f"{mean_precision(truth, each):.3f}" if topics else "no titles" for each in answers]
        right = [f"{np.mean(np.equal(truth['steps'], each['steps'])):.1%}" for each in answers]
        rows.append([name, *precisions, *right])
    methods = ("exact names", "namesakes")
    print_markdown(
        ["set", *(f"{what}, {how}" for what in ("experts", "connections") for how in methods)], rows
    )


def by_mention(table: pd.DataFrame) -> pd.DataFrame:
    return table.set_index(table["document_id"] + "#" + table["position"].astype(str))


def common_words(titles: pd.Series) -> list[str]:
    words = Counter(
        word for title in titles.dropna().unique() for word in dict.fromkeys(title.lower().split())
    )
    return [word for word, _ in words.most_common() if word.isalpha() and len(word) > 5][:TOPICS]


def pairs_around(gold: pd.DataFrame, mentions: pd.DataFrame) -> list[list[str]]:
    """A coauthor of each of two labelled mentions with one block name: those whom that name may connect."""
    draw, bylines = random.Random(0), mentions.groupby("document_id").groups
    company = {id: list(bylines[document].drop(id)) for id, document in gold["document_id"].items()}
    blocks = gold[[bool(company[id]) for id in gold.index]].groupby("block").groups.values()
    blocks = [list(block) for block in blocks if len(block) > 1]
    chosen = draw.choices(blocks, [len(block) for block in blocks], k=5 * TRIALS)
    return [[draw.choice(company[id]) for id in draw.sample(block, 2)] for block in chosen]


def answered(
    namesakes: Namesakes, labelled: pd.Series, rest: pd.Series, topics: list[str], pairs: list[list[str]]
) -> dict:
    """Only the labelled mentions change hands: the rest are people by exact name in every run."""
    person = labelled.combine_first(rest)
    people = [[id, list(mentions)] for id, mentions in person.groupby(person).groups.items()]
    namesakes.graph.driver.execute_query(REASSIGN, people=people)
    ranked = (namesakes.query("experts", topic=topic, limit=len(people)) for topic in topics)
    return {
        "person": labelled,
        "experts": [[row for row in rows if row["person"].startswith("+")] for rows in ranked],
        "steps": [
            -1 if person[a] == person[b] else len(namesakes.query("connection", a=a, b=b)) for a, b in pairs
        ],
    }


def mean_precision(truth: dict, answer: dict) -> float:
    """Of the first ten. An entry stands for the gold person with most of its mentions, who counts once."""
    stands_for = truth["person"].groupby(answer["person"]).agg(lambda people: people.mode().iloc[0])
    precisions = []
    for best, found in zip(truth["experts"], answer["experts"], strict=True):
        if best:
            wanted = {row["person"] for row in best if row["score"] >= best[:TOP][-1]["score"]}
            named = pd.Series([stands_for[row["person"]] for row in found[:TOP]])
            hits = (named.isin(wanted) & ~named.duplicated()).to_numpy()
            precisions.append((hits * hits.cumsum() / np.arange(1, len(hits) + 1)).sum() / len(best[:TOP]))
    return float(np.mean(precisions))


if __name__ == "__main__":
    main()
