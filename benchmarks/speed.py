"""Times whole default runs, from file to export, with each stage and the peak memory of all processes.

    python benchmarks/speed.py FILE... [--running] [--cluster] [--peer PYTHON DRIVER]...

The database's start counts, unless `--running`: that times the first run after `db start`, and then one more
after `remove`. `--cluster` adds a run on two Dask workers. Each peer's driver runs on the same file after.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkdtemp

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


def ours(file: Path, folder: Path, *options: str, running: bool = False) -> bytes:
    """Returns the export."""
    server, export = Server(Path(mkdtemp(dir=folder))), folder / "ours.csv"
    command = [*COMMAND, "--workspace", server.workspace]
    try:
        for before in (["db", "start"], ["remove", file]) if running else (["db", "stop"],):
            subprocess.run([*command, *before], check=True, capture_output=True)
            seconds, memory, output = measured(
                [*command, "run", file, "-o", export, "--json", *options], server
            )
            summary = json.loads(output)
            stages = ", ".join(f"{stage} {taken:.1f}" for stage, taken in summary["seconds"].items())
            print(f"{file}: {summary['mentions']:,} mentions, {seconds:.1f} s, {memory:.1f} GB ({stages})")
        subprocess.run([*command, "check"], check=True, capture_output=True)
    finally:
        server.stop()
    print(f"  on disk: {sum(path.stat().st_size for path in server.data.rglob('*')) / 1e9:.2f} GB")
    return export.read_bytes()


def on_cluster(file: Path, folder: Path, local: bytes) -> None:
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        same = ours(file, folder, "--scheduler", client.cluster.scheduler_address) == local
        peaks = client.run(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)
    print(f"  the same export: {same}; a worker's peak: {max(peaks.values()):.1f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--running", action="store_true")
    parser.add_argument("--cluster", action="store_true")
    parser.add_argument("--peer", nargs=2, action="append", default=[])
    arguments = parser.parse_args()
    for file in arguments.files:
        with TemporaryDirectory() as folder:
            export = ours(file, Path(folder), running=arguments.running)
            if arguments.cluster:
                on_cluster(file, Path(folder), export)
            for python, driver in arguments.peer:
                seconds, memory, _ = measured([python, driver, file, Path(folder, "theirs.csv")])
                print(f"  {Path(driver).stem}: {seconds:.1f} s, {memory:.1f} GB")


if __name__ == "__main__":
    main()
