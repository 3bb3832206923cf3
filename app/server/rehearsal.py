"""Warms a new server. Neo4j takes seconds over its first queries, while Java compiles the planner."""

from contextlib import suppress

from neo4j.exceptions import DriverError, Neo4jError

from namesakes.cypher.graph import QUERIES, text
from namesakes.server.connection import to_managed
from namesakes.server.managed import Server


def rehearse(server: Server) -> None:
    """Has the queries of a run planned, which changes nothing. A fault is left to later commands."""
    with suppress(DriverError, Neo4jError):
        graph = to_managed(server, quiet=True)
        with graph.driver, graph.driver.session(database=graph.database) as session:
            for query in sorted([*QUERIES.glob("load/*.cypher"), *QUERIES.glob("pipeline/*.cypher")]):
                session.run("EXPLAIN " + text(f"{query.parent.name}/{query.stem}")).consume()
