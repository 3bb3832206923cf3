"""Times each feature through the command line, the Python API and the explorer, as a Markdown table.

    python benchmarks/features.py FILE [--without FEATURE]...

FILE is in the native format. Its last hundredth is held back, to be added. The database is running, and each
quick feature is asked three times, of the most frequent name. The run's own people serve as labels.
"""

import argparse
import gzip
import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import pandas as pd
import requests
from speed import COMMAND, measured

from namesakes.api import Namesakes
from namesakes.explorer.server import Explorer
from namesakes.server.managed import Server

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


class Feature(NamedTuple):
    name: str
    command: list
    call: Callable[[], object] | None = None
    request: tuple[str, dict] | None = None  # to the explorer
    back: Callable[[], object] | None = None  # takes back what it changed
    before: Callable[[], object] | None = None  # gives it something to work on


def quick(n: Namesakes, people: pd.DataFrame) -> list[Feature]:
    name, (a, b) = people["name"].mode().iloc[0], people["person"].value_counts().index[:2]
    first, *_, last = mentions_of(people, a)
    return [
        Feature("status", ["status"], n.status, ("home", {})),
        Feature("people", ["people", name], lambda: n.people(name), ("name", {"who": name})),
        Feature("works", ["works", a], lambda: n.works(a), ("person", {"who": a})),
        Feature("query", ["query", "coauthors", "-p", f"who={a}"], lambda: n.query("coauthors", who=a)),
        Feature("why", ["why", first, last], lambda: n.why(first, last)),
        Feature("review", ["review", "--json"], n.questions, ("questions", {"limit": 20})),
        Feature("merge", ["merge", a, b], lambda: n.merge(a, b), ("merge", {"people": [a, b]}), n.undo),
        Feature(
            "split",
            ["split", a, last],
            lambda: n.split(a, [last]),
            ("split", {"person": a, "mentions": [last]}),
            n.undo,
        ),
        Feature("undo", ["undo"], n.undo, before=lambda: n.merge(a, b)),
        Feature("decisions", ["decisions"], n.decisions, ("decisions", {})),
    ]


def slow(n: Namesakes, people: pd.DataFrame, folder: Path) -> list[Feature]:
    gold, most, more = folder / "gold.csv", folder / "most.jsonl", folder / "more.jsonl"
    output, model, made = folder / "people.csv", folder / "model.safetensors", folder / "made"
    namesakes = people[people.groupby("name")["person"].transform("nunique") > 1]
    namesakes = namesakes[namesakes["name"] == namesakes["name"].mode().iloc[0]]
    apart = [mentions_of(namesakes, person)[0] for person in namesakes["person"].unique()[[0, -1]]]
    tuning = ["tune", "--encoder", ENCODER, "--sample", "1000", "--epochs", "1", "--output", made]
    add, take, clear = partial(n.run, more), partial(n.remove, more), partial(shutil.rmtree, made)
    return [
        Feature("why, apart", ["why", *apart], lambda: n.why(*apart)),
        Feature("export", ["export", output], lambda: n.export(output)),
        Feature("check", ["check"], n.check),
        Feature("evaluate", ["evaluate", gold], lambda: n.evaluate(gold)),
        Feature("audit", ["audit", "--against", gold], lambda: n.audit(against=gold)),
        Feature("load, 1% more", ["load", more], lambda: n.load(more), back=take),
        Feature("run, 1% more", ["run", more], add, back=take),
        Feature("remove, 1%", ["remove", more], take, before=add),
        Feature("resolve --afresh", ["resolve", "--afresh"], lambda: n.resolve(afresh=True)),
        Feature("train", ["train", "--labels", gold, "--output", model], lambda: n.train(model, gold)),
        Feature("tune", tuning, lambda: n.tune(ENCODER, made, sample=1000, epochs=1), back=clear),
        Feature(
            "experiment",
            ["experiment", most, "--labels", gold, "--output", made],
            lambda: n.experiment(most, labels=gold, output=made),
            back=clear,
        ),
        Feature("db backup", ["db", "backup", folder / "graph.dump"]),
        Feature("db restore", ["db", "restore", "--replace", folder / "graph.dump"]),
    ]


def mentions_of(people: pd.DataFrame, person: str) -> list[str]:
    theirs = people[people["person"] == person]
    return list(theirs["document_id"] + "#" + theirs["position"].astype(str))


def row(feature: Feature, explorer: Explorer, times: int) -> list[str]:
    server, peaks = Server(explorer.namesakes.workspace), []

    def command() -> None:
        peaks.append(measured([*COMMAND, "--workspace", server.workspace, *feature.command], server)[1])

    def request() -> None:
        page, values = feature.request
        sent = {"json": values} if feature.back else {"params": values}
        with requests.Session() as session:
            session.trust_env = False
            session.headers["X-Token"] = explorer.token
            session.request(
                "POST" if feature.back else "GET", f"{explorer.url}api/{page}", **sent
            ).raise_for_status()

    def timed(action: Callable[[], object]) -> float:
        if feature.before:
            feature.before()
        began = time.perf_counter()
        action()
        seconds = time.perf_counter() - began
        if feature.back:
            feature.back()
        return seconds

    ways = [command, feature.call, request if feature.request else None]
    cells = [f"{median(timed(way) for _ in range(times)):.2f}" if way else "" for way in ways]
    return [feature.name, *cells, f"{max(peaks):.1f}"]


def main(file: Path, without: list[str]) -> None:
    lines = (gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()).splitlines(
        True
    )
    held = len(lines) // 100 + 1
    with TemporaryDirectory() as name, Namesakes(Path(name, "workspace")) as namesakes:
        folder = Path(name)
        (folder / "most.jsonl").write_bytes(b"".join(lines[:-held]))
        (folder / "more.jsonl").write_bytes(b"".join(lines[-held:]))
        try:
            began = time.perf_counter()
            mentions = len(namesakes.run(folder / "most.jsonl"))
            print(f"{file}: {mentions:,} mentions; run by the API in {time.perf_counter() - began:.1f} s\n")
            namesakes.graph.driver.execute_query("CALL db.awaitIndexes(3600)")
            print(
                "| feature | command, s | API, s | explorer, s | command and Neo4j, GB |\n" + "|---" * 5 + "|"
            )
            with Explorer(namesakes, 0) as explorer:
                Thread(target=explorer.serve_forever, daemon=True).start()
                people = namesakes.export(folder / "gold.csv")
                for times, features in ((3, quick(namesakes, people)), (1, slow(namesakes, people, folder))):
                    for feature in (each for each in features if each.name not in without):
                        print(f"| {' | '.join(row(feature, explorer, times))} |", flush=True)
        finally:
            Server(namesakes.workspace).stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--without", action="append", default=[])
    main(**vars(parser.parse_args()))
