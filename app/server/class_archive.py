"""A class-data archive, with which the JVM maps Neo4j's classes instead of parsing them at every start.

A server that has none lists the classes that it loads, and its watcher makes the archive in an idle moment.
The JVM ignores an archive that does not fit it.
"""

import hashlib
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from namesakes.server.settings import Runtime

LOADED = "loaded-classes.txt"  # in the server's working folder


def file(runtime: Runtime) -> Path:
    parts = (runtime.java, runtime.jars / "lib", runtime.jars / "plugins")
    versions = [(str(part), part.stat().st_mtime_ns) for part in parts]
    return runtime.jars / f"classes-{hashlib.sha256(repr(versions).encode()).hexdigest()[:12]}.jsa"


def option(runtime: Runtime) -> str:
    archive = file(runtime)
    return f"-XX:SharedArchiveFile={archive}" if archive.exists() else f"-XX:DumpLoadedClassList={LOADED}"


def make(runtime: Runtime, home: Path) -> None:
    archive, classes, draft = file(runtime), runtime.jars / "classes.txt", runtime.jars / "classes.draft"
    with suppress(Timeout, OSError, psutil.Error), FileLock(runtime.jars / "classes.lock", blocking=False):
        if archive.exists():
            return
        *whole_lines, _ = (home / LOADED).read_text().split("\n")
        classes.write_text("".join(f"{line}\n" for line in whole_lines if not line.startswith("@")))
        options = ["-Xshare:dump", f"-XX:SharedClassListFile={classes}", f"-XX:SharedArchiveFile={draft}"]
        dump = psutil.Popen([*runtime.command(), *options], stdout=subprocess.DEVNULL)
        dump.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        if dump.wait() == 0:
            draft.replace(archive)
