"""Runs a user's Cypher so that it leaves nothing behind.

A read transaction is not enough: it allows GDS projections, LOAD CSV and procedures that act on the server.
So the query's plan is inspected first, and it may call only what is known to do no more than read.
"""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import neo4j
from neo4j.exceptions import ClientError

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph, Row

HARMLESS = re.compile(
    r"db\.(index\.\w+\.(query|list)\w+|labels|relationshipTypes|propertyKeys|schema\.\w+|info|ping)"
    r"|dbms\.components|gds\.([\w.]+\.(stream|stats|estimate|list|exists)|list|version|util\.\w+)",
)
PROCEDURE = re.compile(r"[\w.]+")
FUNCTION = re.compile(r"\b((?:gds|apoc)\.[\w.]+)\s*\(", re.IGNORECASE)
STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
OPERATORS = {"LoadCSV": "LOAD CSV", "TerminateTransactions": "TERMINATE TRANSACTIONS"}
PREFIX = re.compile(r"\s*(EXPLAIN|PROFILE)\b", re.IGNORECASE)
ELSEWHERE = "Use Neo4j Browser or a driver for that: `namesakes db status` says how to connect."
WRITES = f"`query` only reads, and this would write or administer. {ELSEWHERE}"


def read_only(graph: Graph, cypher: str, parameters: Mapping[str, Any]) -> list[Row]:
    """The rows, as values that JSON can hold."""
    if prefix := PREFIX.match(cypher):
        raise NamesakesError(f"`query` prints rows, and has no {prefix[1].upper()}. {ELSEWHERE}")
    try:
        with graph.transaction(neo4j.READ_ACCESS) as transaction:
            _check(transaction.opened.run(f"EXPLAIN {cypher}", dict(parameters)).consume())
            return [_plain(row.data()) for row in transaction.opened.run(cypher, dict(parameters))]
    except (OverflowError, TypeError, ValueError) as error:
        raise NamesakesError(f"The query or a parameter cannot be sent to Neo4j: {error}") from error
    except ClientError as error:
        if "AccessMode" in str(error.code):
            raise NamesakesError(WRITES) from error
        reason = re.sub(
            r" \(line \d+, column \d+ \(offset: \d+\)\)", "", str(error.message).partition("\n")[0]
        )
        remedy = "Give it with --param NAME=VALUE." if "ParameterMissing" in str(error.code) else ""
        raise NamesakesError(f"Neo4j refused the query: {reason.rstrip('.')}. {remedy}".strip()) from error


def _check(summary: neo4j.ResultSummary) -> None:
    if summary.database == "system" or not summary.plan or summary.query_type in ("w", "rw"):
        raise NamesakesError(WRITES)
    for action in _actions(summary.plan):
        if not HARMLESS.fullmatch(action):
            raise NamesakesError(f"`query` only reads the graph, and {action} may do more. {ELSEWHERE}")


def _actions(plan: Mapping[str, Any]) -> Iterator[str]:
    """The procedures, plug-in functions and special operators that a plan would run."""
    operator = plan["operatorType"].partition("@")[0]
    details = STRING.sub("", plan["args"].get("Details", "")).replace("`", "")
    if operator == "ProcedureCall":
        yield from PROCEDURE.findall(details)[:1] or [operator]
    elif operator in OPERATORS:
        yield OPERATORS[operator]
    yield from FUNCTION.findall(details)
    for child in plan.get("children", ()):
        yield from _actions(child)


def _plain(value: Any) -> Any:
    match value:
        case dict():
            return {key: _plain(each) for key, each in value.items()}
        case float():
            return value if math.isfinite(value) else None
        case str() | int() | None:
            return value
        case _ if type(value) in (list, tuple):
            return [_plain(each) for each in value]
    return str(value)  # a date, a duration or a point
