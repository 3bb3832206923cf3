"""A class-data archive, with which the JVM maps Neo4j's classes instead of parsing them at every start.

That halves the time of a small run. The JVM ignores an archive that does not fit it.
"""

import gzip
import hashlib
import logging
import subprocess
from pathlib import Path

from filelock import FileLock

from namesakes.server.settings import Runtime

log = logging.getLogger(__name__)

CLASSES = Path(__file__).parent / "data" / "classes.txt.gz"  # those that a run loads; see training/classes.py


def options(runtime: Runtime) -> list[str]:
    archive = _file(runtime)
    return [f"-XX:SharedArchiveFile={archive}"] if archive.exists() else []


def make(runtime: Runtime) -> None:
    """Once for each Java. If it cannot be made, Neo4j only starts more slowly."""
    archive, classes, draft = _file(runtime), runtime.jars / "classes.txt", runtime.jars / "classes.draft"
    with FileLock(runtime.jars / "classes.lock"):
        if archive.exists():
            return
        log.info("Readying Neo4j to start quickly, once. This takes up to a minute.")
        classes.write_bytes(gzip.decompress(CLASSES.read_bytes()))
        dump = ["-Xshare:dump", f"-XX:SharedClassListFile={classes}", f"-XX:SharedArchiveFile={draft}"]
        if subprocess.run([*runtime.command(heap=None), *dump], capture_output=True).returncode == 0:
            draft.replace(archive)


def _file(runtime: Runtime) -> Path:
    parts = (runtime.java, runtime.jars / "lib", runtime.jars / "plugins")
    versions = [(str(part), part.stat().st_mtime_ns) for part in parts]
    digest = hashlib.sha256(repr(versions).encode() + CLASSES.read_bytes())
    return runtime.jars / f"classes-{digest.hexdigest()[:12]}.jsa"
