"""A Java that Neo4j runs on: the user's own, or else OpenJDK from conda-forge."""

import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from namesakes.cypher.errors import NamesakesError
from namesakes.server.jars import cache

log = logging.getLogger(__name__)

SUPPORTED = (17, 21)
IN_CONDA_PREFIX = "Library/lib/jvm/bin/java.exe" if sys.platform == "win32" else "lib/jvm/bin/java"


def find() -> Path:
    home = os.environ.get("JAVA_HOME")
    for java in (home and shutil.which("java", path=Path(home, "bin")), shutil.which("java")):
        if java and version(Path(java)) in SUPPORTED:
            return Path(java).resolve()
    return from_conda_forge()


def version(java: Path) -> int | None:
    """The major version, or None for a program that does not run."""
    try:
        printed = subprocess.run([java, "-version"], capture_output=True, check=True).stderr
    except (OSError, subprocess.CalledProcessError):
        return None
    found = re.search(rb'version "(\d+)', printed)
    return int(found[1]) if found else None


def from_conda_forge() -> Path:
    prefix = cache() / "openjdk-21"
    complete = prefix / "complete"
    cache().mkdir(parents=True, exist_ok=True)
    with FileLock(cache() / "openjdk.lock"):
        if not (complete.exists() and version(prefix / IN_CONDA_PREFIX)):
            log.info("Found no Java 17 or 21. Installing OpenJDK 21 from conda-forge into %s, once.", prefix)
            shutil.rmtree(prefix, ignore_errors=True)
            install(prefix)
            complete.touch()
    return prefix / IN_CONDA_PREFIX


def install(prefix: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler

    downloads = cache() / "conda"

    async def solve_and_install() -> None:
        records = await rattler.solve(
            [os.environ.get("NAMESAKES_CONDA_MIRROR") or "conda-forge"],
            ["openjdk=21"],
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=sys.stderr.isatty())

    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
            thread.submit(asyncio.run, solve_and_install()).result()
    except Exception as error:  # rattler's errors share no base class
        raise NamesakesError(
            f"Could not install Java from conda-forge ({' '.join(str(error).split())}). "
            "Check the network and run this again, or install Java 21 and set JAVA_HOME."
        ) from error
