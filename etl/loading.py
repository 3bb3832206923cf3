"""Streams files into the graph, a batch to a transaction. Loading a file again changes nothing."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.schema import Mark, ensure_indexes
from namesakes.etl.merging import Merged, same_paper
from namesakes.etl.reading import Note, ReadOptions, Skipped, Source, read, sources
from namesakes.etl.records import Record
from namesakes.etl.storing import Kept, Shelf, encode

log = logging.getLogger(__name__)

BATCH = 5_000  # records and mentions together; more at once keeps Java collecting garbage
FIRST_REVISION = 1
SHOWN = 10  # skipped records, and warnings, that are printed one by one

Item = tuple[str, Record]  # with the name of its source
Batch = list[Item]
Sized = TypeVar("Sized")


@dataclass
class Loaded:
    """What became of the records."""

    files: int = 0
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    withdrawn: int = 0  # notices that a record was deleted at its source
    skipped: int = 0
    merged: int = 0  # of the new ones, those of a paper that another record also describes
    reasons: Counter[str] = field(default_factory=Counter)  # for skipping
    warnings: int = 0

    @property
    def read(self) -> int:
        return self.new + self.changed + self.unchanged + self.withdrawn + self.skipped


@dataclass
class Shelved:
    """What a load into an empty graph is to write."""

    source: str  # the first
    shelf: Shelf
    merged: list[Merged]

    def parts(self) -> Iterator[list[Merged]]:
        return _batches(self.merged, lambda each: each.document)

    def cited(self) -> int:
        """The revision up to which no CITES will be missing once the documents are written."""
        return 0 if any(each.document.references for each in self.merged) else FIRST_REVISION

    def clear(self) -> None:
        """Frees the records, once they are written."""
        self.shelf.records.clear()
        self.merged.clear()


@dataclass
class Loader:
    strict: bool = False
    on_skip: Callable[[Skipped], object] = lambda skipped: None
    on_batch: Callable[[Loaded], object] = lambda loaded: None
    prepare: Callable[[Sequence[Record]], Sequence[Record]] = lambda records: records
    loaded: Loaded = field(default_factory=Loaded)

    def items(self, paths: Iterable[Path | Source], options: ReadOptions) -> Iterator[Item]:
        return (item for source in sources(paths) for item in self._items(source, options))

    def store(self, mark: Mark, items: Iterable[Item]) -> None:
        """What is good in a file is stored even if the file then fails."""
        ensure_indexes(mark.graph, "loading")
        begun = None
        try:
            for batch in _ahead(_batches(items, lambda item: item[1])):
                begun = begun or _begun(mark, batch[0][0])
                self._store(mark, batch, begun)
                self.on_batch(self.loaded)
        except NamesakesError:
            finish(mark)
            raise
        finish(mark)

    def shelve(self, items: Batch) -> Shelved:
        """What `store` would put in an empty graph, without writing it."""
        shelf = Shelf()
        for (source, _), record in zip(items, self.prepare([record for _, record in items]), strict=True):
            self._place(shelf, source, record, 0)
        derived = shelf.derived()
        self.loaded.merged += len(shelf.records) - len(derived)
        return Shelved(items[0][0], shelf, derived)

    def _items(self, source: Source, options: ReadOptions) -> Iterator[Item]:
        self.loaded.files += 1
        for item in read(source, options):
            match item:
                case Record():
                    yield source.name, item
                case Skipped():
                    self._skip(item)
                case Note():
                    self.loaded.warnings += 1
                    if self.loaded.warnings <= SHOWN:
                        log.warning("%s: %s", _where(item), item.message)

    def _skip(self, skipped: Skipped) -> None:
        place = _where(skipped)
        self.on_skip(skipped)
        if self.strict:
            raise NamesakesError(
                f"{place}: {skipped.reason}. Put it right, or leave out --strict to skip it."
            )
        self.loaded.skipped += 1
        self.loaded.reasons[
            skipped.reason
            if len(self.loaded.reasons) < SHOWN or skipped.reason in self.loaded.reasons
            else "other reasons"
        ] += 1
        if self.loaded.skipped <= SHOWN:
            log.warning("Skipped %s: %s", place, skipped.reason)

    def _store(self, mark: Mark, batch: Batch, begun: tuple[str, int]) -> None:
        first, began = begun
        records = self.prepare([record for _, record in batch])
        shelf = Shelf.near(mark.graph, records)
        before = set(shelf.records)
        for (source, _), record in zip(batch, records, strict=True):
            self._place(shelf, source, record, began)
        if shelf.changed:
            revision = mark.revision + 1
            with mark.transaction(revision=revision, loading=[first, str(began)]) as transaction:
                derived = shelf.save(transaction, revision)
            for merged in derived:
                new = sum((source, record.id) not in before for source, record in merged.records)
                self.loaded.merged += min(new, len(merged.records) - 1)

    def _place(self, shelf: Shelf, source: str, record: Record, began: int) -> None:
        line, record.line = record.line, 0  # or a line added above it would make it a changed record
        earlier = shelf.records.get((source, record.id))
        if record.deleted:
            self.loaded.withdrawn += 1
            shelf.withdraw(record)
        elif earlier is None:
            self.loaded.new += 1
            shelf.put(source, Kept(record, began))
        elif earlier.record == record or earlier.record.version > record.version:
            self.loaded.unchanged += 1
        elif same_paper(earlier.record, record):
            self.loaded.changed += 1
            shelf.put(source, Kept(record, began))
        else:
            reason = (
                f"its id {record.id!r} already names a different document from this file: "
                "change it, or `remove` that one"
            )
            self._skip(Skipped(source, line, reason, encode(record).decode()))


def _where(item: Note | Skipped) -> str:
    return f"{item.source}, line {item.line}" if item.line else item.source


def _begun(mark: Mark, source: str) -> tuple[str, int]:
    """A load that was cut short, and starts with the same file, goes on as that same load."""
    first, began = mark.get("loading") or ("", "")
    return source, int(began) if first == source else mark.revision


def finish(mark: Mark) -> None:
    """What follows any change to the documents."""
    since = mark.get("cited") or 0
    ensure_indexes(mark.graph, "loading", "documents", wait=since != mark.revision)
    if since != mark.revision:
        with mark.transaction(cited=mark.revision, loading=None) as transaction:
            (citable,) = transaction.run("load/find_citable", since=since)
            transaction.run("load/link_citations", since=since, names=citable["names"])


def _batches(items: Iterable[Sized], record: Callable[[Sized], Record]) -> Iterator[list[Sized]]:
    batch: list[Sized] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            size += 1 + len(record(item).mentions)
            if size >= BATCH:
                yield batch
                batch, size = [], 0
    except NamesakesError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _ahead(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Reads the next batch while the database writes this one."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, batches, None)
        while batch := coming.result():
            coming = reader.submit(next, batches, None)
            yield batch
