"""Backups of a workspace's database, as Neo4j's own dump files."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from neo4j.exceptions import Neo4jError

from namesakes.cypher.errors import NamesakesError
from namesakes.server import settings
from namesakes.server.connection import explained, to_managed
from namesakes.server.locks import writing
from namesakes.server.managed import DATABASE, Server


def backup(workspace: Path, file: Path, *, overwrite: bool = False) -> int:
    """Writes `file` whole or not at all, and returns the number of nodes in it."""
    server = own_server(workspace, "dump")
    if not server.data.exists():
        raise NamesakesError(f"{workspace} has no database to back up. Name the workspace with --workspace.")
    if file.exists() and not overwrite:
        raise NamesakesError(f"{file} exists. Choose another name, or pass --overwrite.")
    draft = file.with_name(f".{file.name}.partial")
    try:
        with explained(workspace), writing(workspace), draft.open("wb") as dump, paused(server):
            nodes = count_nodes(server)  # this also recovers a store that was killed, which cannot be dumped
            server.stop()
            if failure := admin(server, "dump", DATABASE, "--to-stdout", stdout=dump):
                raise NamesakesError(f"The backup failed ({failure}). Check that there is room for {file}.")
            os.fsync(dump.fileno())
            draft.replace(file)
    except OSError as error:
        raise NamesakesError(f"Cannot write {file}: {error.strerror}. Choose another place.") from error
    finally:
        draft.unlink(missing_ok=True)
    return nodes


def restore(workspace: Path, file: Path, *, replace: bool = False) -> int:
    """Returns the number of nodes. The workspace's graph stays until the backup has been seen to open."""
    server = own_server(workspace, "load")
    with explained(workspace), writing(workspace), server.control:
        if not replace and server.data.exists() and count_nodes(server):
            raise NamesakesError(
                f"{workspace} already holds a graph. Restore into another --workspace, or pass --replace."
            )
        with unpacked(file, server) as (data, nodes), paused(server):
            server.stop()
            server.replace_data(data)
    return nodes


@contextmanager
def unpacked(file: Path, server: Server) -> Iterator[tuple[Path, int]]:
    """The backup as a data folder that opens with the server's password, and its number of nodes."""
    trial = Server(server.home / "restoring")

    def clear() -> None:
        trial.stop()
        shutil.rmtree(trial.workspace, ignore_errors=True)

    refusal = (
        f"Could not restore {file}, and changed nothing. Check that it is a whole backup and there is room"
    )
    clear()
    try:
        with trial.control, file.open("rb") as dump:
            if failure := admin(trial, "load", DATABASE, "--from-stdin", stdin=dump):
                raise NamesakesError(f"{refusal} ({failure}).")
            settings.admit(trial.data, server.password())
            shutil.copy(server.password_file, trial.password_file)
            try:
                nodes = count_nodes(trial)
            except Neo4jError as error:
                raise NamesakesError(f"{refusal} (its database does not open).") from error
            trial.stop()
        yield trial.data, nodes
    finally:
        clear()


@contextmanager
def paused(server: Server) -> Iterator[None]:
    """Keeps other commands from starting the server, and afterwards restarts one that `db start` started."""
    with server.control:
        stays = server.stays()
        try:
            yield
        finally:
            if stays:
                server.start(stay=True, quiet=True)


def own_server(workspace: Path, verb: str) -> Server:
    if settings.own_uri():
        raise NamesakesError(
            f"NEO4J_URI names a server of your own: use `neo4j-admin database {verb}` there, "
            "or unset it to work on the workspace's database."
        )
    return Server(workspace)


def count_nodes(server: Server) -> int:
    graph = to_managed(server, quiet=True)
    with graph.driver:
        return graph.read("server/count_nodes")[0]["nodes"]


def admin(
    server: Server, *arguments: str, size: int = 0, stdin: IO | None = None, stdout: IO | None = None
) -> str | None:
    """Runs `neo4j-admin database`, and returns its complaint if it fails. `size` is the graph's, in bytes."""
    command = [*server.java_command(size), "org.neo4j.cli.AdminTool", "database", *arguments]
    done = subprocess.run(
        command,
        env=os.environ | {"NEO4J_HOME": str(server.home), "NEO4J_CONF": str(server.home / "conf")},
        cwd=server.home,
        stdin=stdin,
        stdout=stdout or subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    lines = done.stderr.decode(errors="replace").splitlines()
    complaint = next((line for line in lines if "fail" in line.lower()), "neo4j-admin gave no reason")
    return complaint.strip() if done.returncode else None
