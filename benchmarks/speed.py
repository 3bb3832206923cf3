"""Times whole default runs, from file to export, with each stage and the peak memory of all processes.

    python benchmarks/speed.py FILE... [--running] [--peer PYTHON DRIVER]...

The database's start counts, unless `--running`, which runs `db start` first.
Each peer's driver is run on the same file straight after.
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil

from namesakes.server.managed import Server

COMMAND = [sys.executable, "-c", "from namesakes.cli import main; main()"]


def measured(command: list, server: Server | None = None) -> tuple[float, float, str]:
    """Seconds, gigabytes resident at the peak, and the output."""
    began, peak = time.perf_counter(), 0
    with (
        TemporaryFile("w+") as output,
        psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL) as process,
    ):
        while process.poll() is None:
            with suppress(psutil.Error):
                running = {process.pid, *(child.pid for child in process.children(recursive=True))}
                running |= {found.pid} if server and (found := server.process()) else set()
                peak = max(peak, sum(psutil.Process(pid).memory_info().rss for pid in running))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
        seconds = time.perf_counter() - began
        assert not process.returncode, command
        output.seek(0)
        return seconds, peak / 1e9, output.read()


def ours(file: Path, folder: Path, running: bool) -> None:
    server, command = Server(folder / "workspace"), [*COMMAND, "--workspace", folder / "workspace"]
    try:
        if running:
            subprocess.run([*command, "db", "start"], check=True, capture_output=True)
        seconds, memory, output = measured(
            [*command, "run", file, "-o", folder / "ours.csv", "--json"], server
        )
        subprocess.run([*command, "check"], check=True, capture_output=True)
    finally:
        server.stop()
    summary, disk = json.loads(output), sum(path.stat().st_size for path in server.data.rglob("*")) / 1e9
    stages = ", ".join(f"{stage} {taken:.1f}" for stage, taken in summary["seconds"].items())
    print(
        f"{file}: {summary['mentions']:,} mentions, {seconds:.1f} s, {memory:.1f} GB, disk {disk:.2f} GB"
        f" ({stages})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--running", action="store_true")
    parser.add_argument("--peer", nargs=2, action="append", default=[])
    arguments = parser.parse_args()
    for file in arguments.files:
        with TemporaryDirectory() as folder:
            ours(file, Path(folder), arguments.running)
            for python, driver in arguments.peer:
                seconds, memory, _ = measured([python, driver, file, Path(folder, "theirs.csv")])
                print(f"  {Path(driver).stem}: {seconds:.1f} s, {memory:.1f} GB")


if __name__ == "__main__":
    main()
