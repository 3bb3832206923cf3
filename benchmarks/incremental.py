"""Adds ten batches of 1% to a resolved corpus, and compares time and accuracy with one run over all of it.

python benchmarks/incremental.py ../shared/data/acl build/without-acl.safetensors

The model must not have learned from the corpus: training/collective.py --report leaves such models.
"""

import gzip
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from namesakes.api import Namesakes
from namesakes.etl.labels import read_labels
from namesakes.evaluation import evaluate
from namesakes.server.managed import Server

BATCHES = 10


def replay(workspace: Path, parts: list[list[bytes]], gold: Path, model: str) -> tuple[list[float], float]:
    """The seconds that each whole `run` command took, with the database running, and the final B-cubed F1."""
    server, seconds = Server(workspace), []
    server.start(stay=True)
    try:
        for number, lines in enumerate(parts):
            file = workspace / f"{number}.jsonl"
            file.write_bytes(b"".join(lines))
            command = [sys.executable, "-c", "from namesakes.cli import main; main()"]
            began = time.perf_counter()
            subprocess.run(
                [*command, "--workspace", workspace, "run", file, "--model", model],
                check=True,
                capture_output=True,
            )
            seconds.append(time.perf_counter() - began)
        with Namesakes(workspace) as namesakes:
            assert namesakes.check().ok
            return seconds, evaluate(read_labels(gold), namesakes.export()).scores["b_cubed"].f1
    finally:
        server.stop()


def main(corpus: Path, model: str) -> None:
    with gzip.open(corpus / "documents.jsonl.gz") as file:
        lines = file.readlines()
    random.Random(0).shuffle(lines)
    size = len(lines) // 100
    batches = [lines[start : start + size] for start in range(0, BATCHES * size, size)]
    with TemporaryDirectory() as folder:
        (whole,), at_once = replay(Path(folder, "whole"), [lines], corpus / "gold.csv", model)
        (_, *added), grown = replay(
            Path(folder, "grown"), [lines[BATCHES * size :], *batches], corpus / "gold.csv", model
        )
    print(f"{corpus.name}: one run {whole:.1f} s, B-cubed F1 {at_once:.4f}")
    print(f"{corpus.name}: 1% more {median(added):.1f} s (median), {max(added):.1f} s (most), F1 {grown:.4f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
