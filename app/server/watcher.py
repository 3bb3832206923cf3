"""The small process that runs a workspace's Neo4j, and ends it when nobody needs it any more.

python -m namesakes.server.watcher WORKSPACE IDLE_MINUTES JAVA JARS
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import psutil
from filelock import FileLock, Timeout

from namesakes.server import class_archive
from namesakes.server.managed import Server
from namesakes.server.settings import Runtime

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
LULL = 15  # seconds without a client after which there is time to make the class archive


def watch(server: Server, idle_seconds: float, runtime: Runtime) -> None:
    options = [server.home_option, f"--config-dir={server.home / 'conf'}", "--console-mode"]
    command = [
        *runtime.command(long=server.large.exists()),
        class_archive.option(runtime),
        MAIN_CLASS,
        *options,
    ]
    archiving = Thread(target=class_archive.make, args=(runtime, server.home), daemon=True)
    # A moved workspace brings this lock along, so its new server waits until the old one has gone.
    with FileLock(server.home / "watcher.lock"), subprocess.Popen(command, cwd=server.home) as neo4j:
        try:
            server.pid_file.write_text(str(neo4j.pid))
            server.last_used.touch()
            while neo4j.poll() is None and at_home(server, neo4j.pid):
                if has_client(neo4j.pid):
                    server.last_used.touch()
                if unused_for(server) > LULL and archiving.ident is None and server.address():
                    archiving.start()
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
    workspace, idle_minutes, java, jars = sys.argv[1:]
    watch(Server(Path(workspace)), float(idle_minutes) * 60, Runtime(Path(java), Path(jars)))
