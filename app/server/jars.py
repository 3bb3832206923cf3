"""Neo4j Community, OpenGDS and Neo4j Browser: pinned jars from Maven Central, cached per user."""

import hashlib
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock

from namesakes.cypher.errors import NamesakesError

log = logging.getLogger(__name__)

PINS = Path(__file__).parent / "data" / "jars.txt"
ATTEMPTS = 3


def cache() -> Path:
    return Path(os.environ.get("NAMESAKES_CACHE") or platformdirs.user_cache_dir("namesakes")).resolve()


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def name(self) -> str:
        """With the group in it, because Neo4j and GDS use the same artifact names."""
        return "-".join(filter(None, [self.group, self.artifact, self.version, self.classifier])) + ".jar"

    def place(self, folder: Path) -> Path:
        return folder / ("plugins" if self.group == "org.neo4j.gds" else "lib") / self.name

    def matches(self, file: Path) -> bool:
        return file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == self.sha256


def pinned() -> list[Jar]:
    lines = (line.split() for line in PINS.read_text().splitlines())
    return [Jar(sha256, *coordinates.split(":")) for sha256, coordinates in lines]


def installed() -> Path:
    """The folder of all the pinned jars, each as it was published."""
    folder = cache() / f"neo4j-{hashlib.sha256(PINS.read_bytes()).hexdigest()[:12]}"
    install(pinned(), folder)
    return folder


def install(jars: list[Jar], folder: Path) -> None:
    """Fetches the jars that are missing or damaged, so an interrupted download goes on where it stopped."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"), ThreadPoolExecutor(8) as pool:
        sound = pool.map(lambda jar: jar.matches(jar.place(folder)), jars)
        missing = [jar for jar, matches in zip(jars, sound, strict=True) if not matches]
        if not missing:
            return
        from rich.console import Console
        from rich.progress import track

        log.info("Fetching Neo4j and GDS into %s, once.", folder)
        console = Console(stderr=True)
        fetched = pool.map(lambda jar: fetch(jar, folder), missing)
        try:
            list(track(fetched, "Neo4j", len(missing), console=console, disable=not console.is_terminal))
        finally:
            pool.shutdown(cancel_futures=True)
            shutil.rmtree(folder / "partial", ignore_errors=True)


def fetch(jar: Jar, folder: Path) -> None:
    from jgo.maven import MavenContext
    from requests import RequestException

    mirror = os.environ.get("NAMESAKES_MAVEN_MIRROR")
    partial = folder / "partial" / jar.name
    maven = MavenContext(repo_cache=partial, remote_repos={"mirror": mirror.rstrip("/")} if mirror else None)
    artifact = maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(jar.classifier)
    for _ in range(ATTEMPTS):
        shutil.rmtree(partial, ignore_errors=True)  # jgo takes any file that it finds there as complete
        try:
            file = artifact.resolve()
        except RequestException:
            cause = "the connection failed"
        except RuntimeError:
            cause = "the repository did not serve it"
        else:
            if jar.matches(file):
                jar.place(folder).parent.mkdir(exist_ok=True)
                file.replace(jar.place(folder))
                return
            cause = "what arrived has the wrong SHA-256"
    raise NamesakesError(
        f"Could not fetch {jar.name}: {cause}. Check the network and run this again, "
        "name a mirror of Maven Central in NAMESAKES_MAVEN_MIRROR, or a server of your own in NEO4J_URI."
    )
