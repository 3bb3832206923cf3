"""The mark that makes a database ours: its schema version, its revision, and how far each stage has got."""

import re
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph, Transaction, text

INDEXES = ("loading", "documents", "people", "asking")  # the groups, in the order in which a run needs them

MIGRATIONS: list[Callable[[Transaction], object]] = []
"""The first takes a graph from version 1 to version 2, and so on. Each runs in one transaction."""


def version() -> int:
    return len(MIGRATIONS) + 1


class Mark:
    """Every write goes through `transaction`, which refuses if another writer has come between."""

    def __init__(self, graph: Graph, *, create: bool = False) -> None:
        self.graph = graph
        self.properties = self._read()
        if create and not self.properties:
            graph.write("schema/create_mark", schema=version())
            self.properties = self._read()
        for done in range(self.properties.get("schema", version()), version()):
            with self.transaction(schema=done + 1) as transaction:
                MIGRATIONS[done - 1](transaction)

    def _read(self) -> dict[str, Any]:
        (found,) = self.graph.read("schema/read_mark")
        if not found["mark"] and found["occupied"]:
            raise NamesakesError(
                "This database holds Person, Document or like nodes that namesakes did not write, so it is "
                "left alone. Name an empty one in NEO4J_DATABASE, or unset NEO4J_URI."
            )
        if found["mark"] and found["mark"]["schema"] > version():
            raise NamesakesError(
                f"This graph has schema version {found['mark']['schema']}, and this namesakes knows only "
                f"up to {version()}. Upgrade namesakes."
            )
        return found["mark"] or {}

    @property
    def revision(self) -> int:
        """Rises with each change to the documents."""
        return self.properties.get("revision", 0)

    def require_documents(self) -> None:
        if not self.revision:
            raise NamesakesError("The graph is empty. Load something first: namesakes run FILE")

    def is_alone(self) -> bool:
        """Whether nothing was ever loaded, and the database holds no other node."""
        return not self.revision and self.graph.read("server/count_nodes")[0]["nodes"] == 1

    def is_current(self) -> bool:
        """Whether no other writer has committed since this was read."""
        return self._read().get("stamp") == self.get("stamp")

    def get(self, name: str) -> Any:
        return self.properties.get(name)

    @contextmanager
    def transaction(self, **changes: Any) -> Iterator[Transaction]:
        """A write that also makes these changes to the mark."""
        changes["stamp"] = uuid.uuid4().hex
        with self.graph.transaction() as transaction:
            found = transaction.run("schema/update_mark", changes=changes)
            if [row["stamp"] for row in found] != [self.get("stamp")]:
                raise NamesakesError(
                    "Another command is writing to this database. Try again when it has finished."
                )
            yield transaction
        self.properties |= changes

    def set(self, **changes: Any) -> None:
        with self.transaction(**changes):
            pass


def ensure_indexes(graph: Graph, *groups: str, wait: bool = True) -> None:
    """Makes those of each schema/GROUP.cypher that are missing. Neo4j fills them in the background."""
    (existing,) = graph.read("schema/list_indexes")
    statements = "".join(text(f"schema/{group}") for group in groups)
    wanted = {name: statement for statement, name in re.findall(r"(CREATE [A-Z ]+ (\w+) [^;]+);", statements)}
    if missing := [name for name in wanted if name not in existing["names"]]:
        with graph.transaction() as transaction:
            for name in missing:
                transaction.opened.run(wanted[name])
    if wait and (names := [name for name in wanted if name in missing + existing["filling"]]):
        graph.write("schema/await_indexes", names=names)
