"""Rows gathered by document. They may lie anywhere in a table, so they wait on disk and not in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import groupby
from operator import itemgetter

from msgspec import msgpack

from namesakes.etl.readers.rows import Row

_GROUPED = (
    "SELECT min(line) OVER (PARTITION BY document) AS first, line, cells FROM rows ORDER BY first, line"
)


class Spool(AbstractContextManager["Spool"]):
    def __init__(self, columns: dict[str, int]) -> None:
        self._columns = columns
        self._document = b""
        self._database = sqlite3.connect("", check_same_thread=False)  # temporary: deleted when closed
        self._database.execute("CREATE TABLE rows (document, line, cells)")

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def add(self, document: object, row: Row) -> None:
        """With no `document`, the row joins the one before it."""
        if document is not None:
            self._document = msgpack.encode(document)
        self._database.execute(
            "INSERT INTO rows VALUES (?, ?, ?)", (self._document, row.line, msgpack.encode(row.cells))
        )

    def groups(self) -> Iterator[list[Row]]:
        """Each document's rows, in the order of the table."""
        for _, group in groupby(self._database.execute(_GROUPED), key=itemgetter(0)):
            yield [Row(line, msgpack.decode(cells), self._columns) for _, line, cells in group]
