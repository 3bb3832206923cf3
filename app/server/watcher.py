"""The small process that runs a workspace's Neo4j, and ends it when nobody needs it any more.

python -m namesakes.server.watcher WORKSPACE IDLE_MINUTES JAVA_COMMAND...
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from namesakes.server.managed import Server

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"


def watch(server: Server, idle_seconds: float, java: list[str]) -> None:
    command = [
        *java,
        MAIN_CLASS,
        server.home_option,
        f"--config-dir={server.home / 'conf'}",
        "--console-mode",
    ]
    # A moved workspace brings this lock along, so its new server waits until the old one has gone.
    with FileLock(server.home / "watcher.lock"), subprocess.Popen(command, cwd=server.home) as neo4j:
        try:
            server.pid_file.write_text(str(neo4j.pid))
            server.last_used.touch()
            while neo4j.poll() is None and at_home(server, neo4j.pid):
                if has_client(neo4j.pid):
                    server.last_used.touch()
                stop_if_idle(server, neo4j, idle_seconds)
                with suppress(subprocess.TimeoutExpired):
                    neo4j.wait(1)
        finally:
            # A clean stop would write to paths that may now be another workspace's. Commits survive a kill.
            for child in psutil.Process().children():
                with suppress(psutil.NoSuchProcess):
                    child.kill()


def at_home(server: Server, pid: int) -> bool:
    """False once the workspace has been moved, deleted or replaced."""
    try:
        return server.home.samefile(psutil.Process(pid).cwd())
    except (FileNotFoundError, psutil.Error):
        return False


def has_client(pid: int) -> bool:
    with suppress(psutil.Error):
        return any(each.status == psutil.CONN_ESTABLISHED for each in psutil.Process(pid).net_connections())
    return False


def unused_for(server: Server) -> float:
    return time.time() - server.last_used.stat().st_mtime


def stop_if_idle(server: Server, neo4j: subprocess.Popen, idle_seconds: float) -> None:
    def idle() -> bool:
        return not server.keep_running.exists() and unused_for(server) > idle_seconds

    if idle():
        with suppress(Timeout), server.control.acquire(blocking=False):
            if idle():
                neo4j.terminate()
                neo4j.wait()


if __name__ == "__main__":
    workspace, idle_minutes, *java = sys.argv[1:]
    watch(Server(Path(workspace)), float(idle_minutes) * 60, java)
