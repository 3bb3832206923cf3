"""How the managed Neo4j is set up: its configuration, its password and its JVM."""

import hashlib
import os
import re
import secrets
import shutil
from dataclasses import dataclass
from pathlib import Path

import psutil

from namesakes.cypher.errors import NamesakesError

TEMPLATE = Path(__file__).parent / "data" / "neo4j.conf"
USER = "neo4j"

LARGE_GRAPH = 150 << 20  # bytes; only work on a larger one repays the optimising compiler
QUICK_COMPILER = "-XX:TieredStopAtLevel=1"

JVM = (
    "-XX:+UseParallelGC",
    "-XX:MetaspaceSize=256m",  # or loading Neo4j's classes sets off full collections
    "-XX:+ExitOnOutOfMemoryError",  # or the server lives on, and answers nobody
    "-XX:-UsePerfData",
    "-Djol.skipHotspotSAAttach=true",  # or GDS starts a debugger on the server, to learn the size of objects
    "-Djol.skipDynamicAttach=true",
    "-Dfile.encoding=UTF-8",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
)


def size(variable: str) -> str | None:
    """The amount of memory that an environment variable names, as Java writes it."""
    if not (value := os.environ.get(variable)):
        return None
    if not (found := re.fullmatch(r"([1-9]\d*) ?([mg])i?b?", value.strip().lower())):
        raise NamesakesError(f"{variable} is {value!r}, which is not a size. Write it like 8g or 512m.")
    return found[1] + found[2]


def idle_minutes() -> float:
    value = os.environ.get("NAMESAKES_IDLE_MINUTES") or "30"
    if not re.fullmatch(r"\d*\.?\d+", value):
        raise NamesakesError(f"NAMESAKES_IDLE_MINUTES is {value!r}. Set it to a number of minutes.")
    return float(value)


def own_uri() -> str:
    """The address of the user's own server, if there is one."""
    return os.environ.get("NEO4J_URI", "")


@dataclass(frozen=True)
class Runtime:
    java: Path
    jars: Path
    graph_size: int = 0  # bytes that the store has, or is expected to have

    def command(self, heap: str | None) -> list[str]:
        """The start of every Java command line."""
        large = self.graph_size >= LARGE_GRAPH
        # Java's percentage respects a container's limit. New objects fill all the room that they are given.
        young = min(max(self.graph_size // 2, 256 << 20), 1 << 30, psutil.virtual_memory().total // 16)
        memory = [f"-Xmx{heap}"] if heap else ["-XX:MaxRAMPercentage=50", f"-XX:MaxNewSize={young >> 20}m"]
        compilers = [] if large else [QUICK_COMPILER]
        classpath = os.pathsep.join(str(self.jars / folder / "*") for folder in ("plugins", "lib"))
        return [str(self.java), *memory, *JVM, *compilers, "-cp", classpath]

    def page_cache(self) -> str:
        """Room for the graph and its growth, within a share of the machine. It fills only as it is used."""
        machine = psutil.virtual_memory().total
        fitting = min(max(self.graph_size * 3 // 2, machine // 8), machine // 3)
        return size("NAMESAKES_PAGE_CACHE") or f"{fitting >> 20}m"


def heap() -> str | None:
    return size("NAMESAKES_HEAP")


def configure(home: Path, runtime: Runtime) -> None:
    plugins = (runtime.jars / "plugins").as_posix()
    text = TEMPLATE.read_text().format(plugins=plugins, page_cache=runtime.page_cache())
    (home / "conf").mkdir(exist_ok=True)
    (home / "conf" / "neo4j.conf").write_text(text, encoding="utf-8")


def admit(data: Path, password: str) -> None:
    """Makes this the password from the next start."""
    # Users live in the system database, which Neo4j makes anew without touching the graph.
    for folder in ("databases", "transactions"):
        shutil.rmtree(data / folder / "system", ignore_errors=True)
    (data / "dbms").mkdir(parents=True, exist_ok=True)
    (data / "dbms" / "auth.ini").write_text(f"{USER}:{credential(password)}:\n")


def credential(password: str, rounds: int = 1024) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, without the start of one more JVM."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    return f"SHA-256,{digest.hex()},{salt.hex()},{rounds}"
