"""Times each feature through the command line, the Python API and the explorer, as a Markdown table.

    python benchmarks/features.py FILE

FILE is in the native format. Its last hundredth is held back, to be added. The database is running, and each
quick feature is asked three times, of the most frequent name.
"""

import gzip
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import requests
from speed import COMMAND, measured

from namesakes.api import Namesakes
from namesakes.explorer.server import Explorer
from namesakes.server.managed import Server


class Feature(NamedTuple):
    name: str
    command: list
    call: Callable[[], object]
    request: tuple[str, dict] | None = None  # to the explorer
    back: Callable[[], object] | None = None  # takes back what it changed
    quick: bool = True


def features(namesakes: Namesakes, folder: Path) -> list[Feature]:
    people = namesakes.export(gold := folder / "gold.csv")
    name, output, more = people["name"].mode().iloc[0], folder / "people.csv", folder / "more.jsonl"
    a, b = people["person"].value_counts().index[:2]
    theirs = people[people["person"] == a]
    first, *_, last = theirs["document_id"] + "#" + theirs["position"].astype(str)
    n = namesakes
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
        Feature("decisions", ["decisions"], n.decisions, ("decisions", {})),
        Feature("export", ["export", output], lambda: n.export(output), quick=False),
        Feature("check", ["check"], n.check, quick=False),
        Feature("evaluate", ["evaluate", gold], lambda: n.evaluate(gold), quick=False),
        Feature("audit", ["audit", "--against", gold], lambda: n.audit(against=gold), quick=False),
        Feature("run, 1% more", ["run", more], lambda: n.run(more), back=lambda: n.remove(more), quick=False),
    ]


def row(feature: Feature, explorer: Explorer) -> list[str]:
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
        began = time.perf_counter()
        action()
        seconds = time.perf_counter() - began
        if feature.back:
            feature.back()
        return seconds

    ways = [command, feature.call, request if feature.request else None]
    cells = [
        f"{median(timed(way) for _ in range(3 if feature.quick else 1)):.2f}" if way else "" for way in ways
    ]
    return [feature.name, *cells, f"{max(peaks):.1f}"]


def main(file: Path) -> None:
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
                for feature in features(namesakes, folder):
                    print(f"| {' | '.join(row(feature, explorer))} |", flush=True)
        finally:
            Server(namesakes.workspace).stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
