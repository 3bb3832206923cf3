"""Builds a whole database from tables with Neo4j's bulk importer."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from namesakes.cypher.errors import NamesakesError
from namesakes.server.backup import admin
from namesakes.server.managed import DATABASE, Server

BUFFER = 4 << 20  # it must hold any row, but a large one leaves the importer's threads idle
TYPES = {pa.types.is_integer: "long", pa.types.is_floating: "double", pa.types.is_boolean: "boolean"}


@dataclass
class Import:
    server: Server
    draft: Server  # never started: the folder in which the database is built
    _options: set[str] = field(default_factory=set)
    _files: list[str] = field(default_factory=list)
    _count: int = 0
    _longest: int = 0  # bytes; no row is longer

    def nodes(self, label: str, table: pa.Table) -> np.ndarray:
        """Returns their internal ids. A label may come in several tables.

        An empty text or list is no property, like a null.
        """
        ids = self._count + np.arange(len(table))
        self._count += len(table)
        self._write("nodes", label, {":ID": ids}, table)
        return ids

    def edges(self, kind: str, start: np.ndarray, end: np.ndarray, table: pa.Table | None = None) -> None:
        self._write(
            "relationships",
            kind,
            {":START_ID": start, ":END_ID": end},
            pa.table({}) if table is None else table,
        )

    def finish(self) -> None:
        """Builds the database, and puts it in place of the server's. The server must be stopped."""
        size = sum(path.stat().st_size for path in self.draft.home.glob("*.csv"))
        options = ["--id-type=actual", "--ignore-empty-strings=true", "--array-delimiter=U+001F"]
        options += [
            f"--read-buffer-size={max(BUFFER, 3 * self._longest)}",
            f"--report-file={self.draft.home / 'report'}",
            *self._options,
        ]
        if failure := admin(self.draft, "import", "full", DATABASE, *self._files, *options, size=size):
            raise NamesakesError(f"Could not write the graph ({failure}). Check that the disk has room.")
        shutil.copytree(
            self.server.data, self.draft.data, ignore=shutil.ignore_patterns(DATABASE), dirs_exist_ok=True
        )
        self.server.replace_data(self.draft.data)

    def _write(self, option: str, name: str, columns: dict, table: pa.Table) -> None:
        longest = 0
        for header, column in zip(table.column_names, table.columns, strict=True):
            if column.null_count == len(column) or column.type == pa.list_(pa.null()):
                continue
            kind = next((kind for test, kind in TYPES.items() if test(column.type)), "string")
            if pa.types.is_list(column.type):
                kind, column = "string[]", pc.binary_join(column, "\x1f")
            if kind.startswith("string"):
                longest += pc.max(pc.binary_length(column)).as_py()
                if pc.any(pc.match_substring_regex(column, "[\r\n]")).as_py():
                    self._options.add("--multiline-fields=true")
            columns[f"{header}:{kind}"] = column
        self._longest = max(self._longest, longest)
        path = self.draft.home / f"{len(self._files)}.csv"
        pyarrow.csv.write_csv(pa.table(columns), path)
        self._files.append(f"--{option}={name}={path.name}")


@contextmanager
def importing(server: Server) -> Iterator[Import]:
    folder = server.home / "importing"
    shutil.rmtree(folder, ignore_errors=True)
    draft = Server(folder / uuid.uuid4().hex)  # a killed command's importer may still be at work
    draft.home.mkdir(parents=True)
    try:
        yield Import(server, draft)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
