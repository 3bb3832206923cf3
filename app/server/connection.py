"""The way to the graph: the user's server when NEO4J_URI names one, and otherwise the workspace's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import neo4j

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph
from namesakes.server.managed import DATABASE, Server
from namesakes.server.settings import USER


def connect(workspace: Path) -> Graph:
    """Fetches and starts the server as needed. Close `driver` when done, so that it can go idle."""
    if uri := os.environ.get("NEO4J_URI"):
        auth = (os.environ.get("NEO4J_USERNAME") or USER, os.environ.get("NEO4J_PASSWORD", ""))
        return opened(uri, auth, os.environ.get("NEO4J_DATABASE") or DATABASE)
    server = Server(workspace)
    return opened(server.start().uri, (USER, server.password_file.read_text()), DATABASE)


def opened(uri: str, auth: tuple[str, str], database: str) -> Graph:
    driver = neo4j.GraphDatabase.driver(
        uri, auth=auth, notifications_min_severity="OFF", telemetry_disabled=True
    )
    with explained():
        driver.verify_connectivity()
    return Graph(driver, database)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except neo4j.exceptions.ServiceUnavailable as error:
        raise NamesakesError("Lost the connection to Neo4j. Run the command again.") from error
