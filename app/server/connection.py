"""The way to the graph: the user's server when NEO4J_URI names one, and otherwise the workspace's."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import neo4j
from neo4j.exceptions import AuthError, ClientError, DriverError

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph
from namesakes.server.managed import DATABASE, Server
from namesakes.server.remedies import explained
from namesakes.server.settings import USER, own_uri

__all__ = ["connect", "explained"]

BOLT_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://(\[[^]]+]|[^\s:/@]+)(:[1-9]\d{0,4})?/?(\?\S*)?")

# These log each lost connection before raising it, and `explained` says it better.
for noisy in ("neo4j.io", "neo4j.pool"):
    logging.getLogger(noisy).setLevel(logging.CRITICAL)


def connect(workspace: Path) -> Graph:
    """Fetches and starts the server as needed. It stays up at least until the graph's `driver` is closed."""
    with explained(workspace):
        if uri := own_uri():
            return to_own(uri.strip())
        return to_managed(Server(workspace))


def to_managed(server: Server, *, quiet: bool = False) -> Graph:
    uri = server.start(quiet=quiet).uri
    with opening(uri, (USER, server.password_file.read_text()), DATABASE) as graph:
        graph.driver.verify_connectivity()  # the connection stays in the pool, where the watcher sees it
    return graph


def to_own(uri: str) -> Graph:
    if not BOLT_URI.fullmatch(uri):
        raise NamesakesError(
            "NEO4J_URI is not a Bolt address. Write it like bolt://localhost:7687 or neo4j+s://HOST, "
            "with the user and password in NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    auth = (os.environ.get("NEO4J_USERNAME") or USER, os.environ.get("NEO4J_PASSWORD", ""))
    database = os.environ.get("NEO4J_DATABASE") or DATABASE
    try:
        with opening(uri, auth, database) as graph:
            graph.read("server/gds_version")
    except (DriverError, ValueError) as error:
        raise NamesakesError(
            f"No Neo4j answers at {uri}. Start it, check the scheme, host and Bolt port in NEO4J_URI, "
            "or unset that to use the workspace's own database."
        ) from error
    except AuthError:
        raise
    except ClientError as error:
        raise NamesakesError(refusal(error, uri, database)) from error
    return graph


def refusal(error: ClientError, uri: str, database: str) -> str:
    if "DatabaseNotFound" in str(error.code):
        return f"The Neo4j at {uri} has no database {database!r}. Name one that it has in NEO4J_DATABASE."
    if "Unknown function" in str(error):
        return (
            f"The Neo4j at {uri} has no Graph Data Science library. Install that plugin, "
            "or unset NEO4J_URI to use the workspace's own database, which has it."
        )
    reason = str(error.message).partition("\n")[0]
    return f"The Neo4j at {uri} refused a first query. Put this right on the server: {reason}"


@contextmanager
def opening(uri: str, auth: tuple[str, str], database: str) -> Iterator[Graph]:
    """A graph that is closed again if the block fails."""
    driver = neo4j.GraphDatabase.driver(
        uri, auth=auth, connection_timeout=10, notifications_min_severity="OFF", telemetry_disabled=True
    )
    try:
        yield Graph(driver, database)
    except BaseException:
        driver.close()
        raise
