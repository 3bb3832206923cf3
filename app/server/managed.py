"""The Neo4j server of one workspace: finding it, starting it and stopping it."""

import logging
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import Any

import psutil
from filelock import FileLock

from namesakes.cypher.errors import NamesakesError
from namesakes.server import class_archive, jars, java, settings

log = logging.getLogger(__name__)

DATABASE = "neo4j"
PATIENCE = 600  # seconds for a start, which may have a large transaction to recover
GRACE = 20  # seconds for a stop; a server that cannot write never ends, and commits survive a kill
STARTED = re.compile(
    r"Remote interface available at http://\S+:(\d+)/$.* Started\.$", re.DOTALL | re.MULTILINE
)
CAUSE = re.compile(r"^(?:Caused by: \S+|Error occurred.*\n|Terminating due to|\w+Error:) ?(.+)", re.MULTILINE)


@dataclass(frozen=True)
class Address:
    uri: str
    browser: str


class Server:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace.resolve()
        self.home = self.workspace / "neo4j"
        self.data = self.home / "data"
        self.replaced_data = self.home / "replaced-data"
        self.password_file = self.home / "password"
        self.pid_file = self.home / "pid"
        self.console = self.home / "console.log"
        self.last_used = self.home / "last-used"
        self.keep_running = self.home / "keep-running"
        self.expected = self.home / "expected-size"
        self.home_option = f"--home-dir={self.home}"

    @cached_property
    def control(self) -> FileLock:
        """Held by whoever starts or stops the server, or counts on it to stay as it is."""
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            present = set(self.home.iterdir())
            if not present:
                self.last_used.touch()
                (self.home / ".gitignore").write_text("*\n")
            elif self.last_used not in present:
                raise NamesakesError(f"{self.home} was not made by namesakes. Choose another --workspace.")
        except OSError as error:
            raise NamesakesError(
                f"Cannot write to {self.workspace}: {error.strerror}. Choose another --workspace."
            ) from error
        return FileLock(self.home / "control.lock")

    def process(self) -> psutil.Process | None:
        """A pid file that is stale, or was copied with its workspace, names no process of this home."""
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            process = psutil.Process(int(self.pid_file.read_text()))
            if self.home_option in process.cmdline():
                return process
        return None

    def address(self) -> Address | None:
        """Where the server listens, once it has started."""
        if (process := self.process()) and (found := STARTED.search(self.said())):
            http = int(found[1])
            with suppress(psutil.NoSuchProcess):
                # Neo4j does not print the port that Bolt was given, but it listens on only the two.
                for socket in process.net_connections("tcp"):
                    if socket.status == psutil.CONN_LISTEN and socket.laddr.port != http:
                        return Address(
                            f"bolt://127.0.0.1:{socket.laddr.port}", f"http://127.0.0.1:{http}/browser/"
                        )
        return None

    def said(self) -> str:
        """The beginning of the server's output."""
        with self.console.open(encoding="utf-8", errors="replace") as console:
            return console.read(1 << 16)

    def starved(self) -> bool:
        """Whether the last server ended for want of heap."""
        return self.console.exists() and b"OutOfMemoryError" in self.console.read_bytes()

    def stays(self) -> bool:
        return self.keep_running.exists() and self.process() is not None

    def status(self) -> dict[str, Any]:
        if not (address := self.address()):
            return {"running": False}
        return {
            "running": True,
            "uri": address.uri,
            "browser": address.browser,
            "username": settings.USER,
            "password_file": str(self.password_file),
            "database": DATABASE,
            "pid": int(self.pid_file.read_text()),
            "stops": "on `namesakes db stop`" if self.stays() else "when it has had no client for a while",
        }

    def password(self) -> str:
        """A random one, made at first need and again if its file is lost."""
        if not self.password_file.exists():
            self.stop()
            draft = self.password_file.with_suffix(".draft")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_hex(16))
            settings.admit(self.data, draft.read_text())
            draft.replace(self.password_file)
        return self.password_file.read_text()

    def replace_data(self, data: Path) -> None:
        """If this is cut short between its two renames, `start` puts the old data back."""
        shutil.rmtree(self.replaced_data, ignore_errors=True)
        if self.data.exists():
            self.data.rename(self.replaced_data)
        data.rename(self.data)
        self.expected.unlink(missing_ok=True)
        shutil.rmtree(self.replaced_data, ignore_errors=True)

    def start(self, *, stay: bool = False, quiet: bool = False) -> Address:
        """Starts the server unless it runs. With `stay`, it runs until it is stopped."""
        with self.control:
            if self.replaced_data.exists() and not self.data.exists():
                self.replaced_data.rename(self.data)
            self.password()
            if self.process() is None:
                self.launch()
                if not quiet:
                    idle = f"after {settings.idle_minutes():g} minutes without a client, or "
                    log.info(
                        "Starting Neo4j. It stays up, and stops %son `namesakes db stop`.", idle * (not stay)
                    )
            if stay:
                self.keep_running.touch()
            address = self.wait_until_started()
            self.last_used.touch()
        return address

    def expect(self, size: int) -> None:
        """Readies the next start for a graph that is this many bytes larger."""
        if size >= settings.LARGE_GRAPH:
            with self.control:
                self.expected.write_text(str(size))

    def runs_small(self) -> bool:
        """Whether it is running, and was started for a small graph."""
        return (process := self.process()) is not None and settings.QUICK_COMPILER in process.cmdline()

    def graph_size(self) -> int:
        files = (path for path in (self.data / "databases" / DATABASE).rglob("*") if path.is_file())
        coming = int(self.expected.read_text() or 0) if self.expected.exists() else 0
        return coming + sum(path.stat().st_size for path in files)

    def java_command(self, graph_size: int = 0) -> list[str]:
        """Fetches and sets up what is missing. A bad setting is refused here, where the user sees it."""
        runtime = settings.Runtime(java.find(), jars.installed(), graph_size)
        command = runtime.command(settings.heap())
        settings.configure(self.home, runtime)
        class_archive.make(runtime)
        return [*command, *class_archive.options(runtime)]

    def launch(self) -> None:
        arguments = [self.workspace, settings.idle_minutes(), *self.java_command(self.graph_size())]
        if not (self.data / "databases" / "system").exists():
            settings.admit(self.data, self.password())
        self.keep_running.unlink(missing_ok=True)
        self.expected.unlink(missing_ok=True)
        with self.console.open("wb") as console:
            launched = subprocess.Popen(
                [sys.executable, "-P", "-m", "namesakes.server.watcher", *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
                start_new_session=True,
            )
        Thread(target=launched.wait, daemon=True).start()  # leaves no zombie in a program that outlives it
        while launched.returncode is None and not self.process():
            time.sleep(0.01)

    def wait_until_started(self) -> Address:
        deadline = time.monotonic() + PATIENCE
        while not (address := self.address()):
            if not self.process() or time.monotonic() > deadline:
                *_, cause = ["", *CAUSE.findall(self.said())]
                raise NamesakesError(
                    f"Neo4j did not start ({cause or 'it gave no reason'}). "
                    f"Check free disk space and NAMESAKES_HEAP; {self.console} has the details."
                )
            time.sleep(0.03)
        return address

    def stop(self) -> bool:
        """Stops the server, and tells whether it was running."""
        if not self.last_used.exists():
            return False
        with self.control:
            if not (process := self.process()):
                return False
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                deadline = time.monotonic() + GRACE
                while process.is_running() and not is_over(process):
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.02)
            return True


def is_over(process: psutil.Process) -> bool:
    """Ended, though perhaps never reaped, as in a container with no init. Its last thread holds the store."""
    return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
