"""The Neo4j server of one workspace: finding it, starting it and stopping it."""

import logging
import re
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Thread

import psutil
from filelock import FileLock

from namesakes.cypher.errors import NamesakesError
from namesakes.server import jars, java, settings

log = logging.getLogger(__name__)

DATABASE = "neo4j"
PATIENCE = 600  # seconds for a start or a stop, either of which may have a large transaction to finish
STARTED = re.compile(
    r"Remote interface available at http://\S+:(\d+)/$.* Started\.$", re.DOTALL | re.MULTILINE
)


@dataclass(frozen=True)
class Address:
    uri: str
    browser: str


class Server:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace.resolve()
        self.home = self.workspace / "neo4j"
        self.password_file = self.home / "password"
        self.pid_file = self.home / "pid"
        self.console = self.home / "console.log"
        self.last_used = self.home / "last-used"
        self.keep_running = self.home / "keep-running"
        self.home_option = f"--home-dir={self.home}"

    @cached_property
    def control(self) -> FileLock:
        """Held by whoever starts or stops the server, or counts on it to stay as it is."""
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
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

    def start(self, *, stay: bool = False) -> Address:
        """Starts the server unless it runs. With `stay`, it runs until it is stopped."""
        with self.control:
            self.last_used.touch()
            launching = self.process() is None
            if launching:
                self.launch()
            if stay:
                self.keep_running.touch()
            address = self.wait_until_started()
        if launching and not stay:
            log.info(
                "Neo4j stays up for the next command. It stops after %g minutes without a client, "
                "or on `namesakes db stop`.",
                settings.idle_minutes(),
            )
        return address

    def launch(self) -> None:
        folder = jars.installed()
        command = settings.jvm(java.find(), folder)
        log.info("Starting Neo4j in %s.", self.workspace)
        settings.configure(self.home, folder)
        settings.set_password(self.home, self.password_file)
        self.keep_running.unlink(missing_ok=True)
        watcher = [sys.executable, "-P", "-m", "namesakes.server.watcher", str(self.workspace)]
        with self.console.open("wb") as console:
            launched = subprocess.Popen(
                [*watcher, str(settings.idle_minutes()), *command],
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
                raise NamesakesError(f"Neo4j did not start. See {self.console}.")
            time.sleep(0.03)
        return address

    def stop(self) -> bool:
        """Stops the server, and tells whether it was running."""
        if not self.home.exists():
            return False
        with self.control:
            if not (process := self.process()):
                return False
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                try:
                    process.wait(PATIENCE)
                except psutil.TimeoutExpired:
                    process.kill()
                    process.wait()
            return True
