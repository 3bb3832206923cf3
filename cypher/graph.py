"""Runs the .cypher files of this package by name: `pipeline/create_people` is one such name."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import neo4j

QUERIES = Path(__file__).parent

Row = dict[str, Any]


@cache
def text(query: str) -> str:
    return (QUERIES / f"{query}.cypher").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Transaction:
    opened: neo4j.Transaction

    def run(self, query: str, /, **parameters: Any) -> list[Row]:
        # Record.data() would copy every element of a collected list.
        return [dict(row.items()) for row in self.opened.run(text(query), parameters)]


@dataclass(frozen=True)
class Graph:
    """One database on one server."""

    driver: neo4j.Driver
    database: str

    @contextmanager
    def transaction(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[Transaction]:
        """Commits when the block ends, and rolls back when it raises."""
        with (
            self.driver.session(database=self.database, default_access_mode=access) as session,
            session.begin_transaction() as opened,
        ):
            yield Transaction(opened)

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        with self.transaction(neo4j.READ_ACCESS) as transaction:
            return transaction.run(query, **parameters)

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        with self.transaction() as transaction:
            return transaction.run(query, **parameters)
