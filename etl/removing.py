"""Takes documents, or all that a file brought, out of the graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.schema import Mark
from namesakes.etl.files import Source
from namesakes.etl.loading import finish
from namesakes.etl.storing import Origin, Shelf

BATCH = 5_000  # documents
SHOWN = 5  # sources that an error names


@dataclass
class Removed:
    records: int = 0
    documents: int = 0  # fewer, where another file also describes a paper


def remove(mark: Mark, targets: Sequence[str]) -> Removed:
    """Each target is a loaded file, a folder or archive of them, or a document's id or DOI."""
    held = mark.graph.read("load/list_sources")[0]["sources"]
    named = Shelf.named(mark.graph, targets).by_name()
    sources: set[str] = set()
    documents: set[str] = set()
    for target in targets:
        if document := named.get(target) or named.get(target.lower()):
            documents.add(document.id)
        elif found := _sources(target, held):
            sources.update(found)
        elif target not in (mark.get("removing") or ()):  # by this same command, before it was cut short
            listed = ", ".join(sorted(held)[:SHOWN]) + ", ..." * (len(held) > SHOWN)
            raise NamesakesError(
                f"{target!r} is neither a document's id nor a loaded file, so nothing was removed. "
                f"Loaded files: {listed or 'none'}."
            )
    removed = Removed()
    mark.set(removing=list(targets))
    if documents:
        _remove(mark, sorted(documents), None, removed)
    ids = mark.graph.read("load/find_by_source", sources=sorted(sources))[0]["ids"] if sources else []
    for start in range(0, len(ids), BATCH):
        _remove(mark, ids[start : start + BATCH], sources, removed)
    finish(mark)
    return removed


def _sources(target: str, held: list[str]) -> list[str]:
    """The file may be long gone from the disk."""
    names = {target, Source(Path(target).expanduser().resolve()).name} if target.strip() else set()
    inside = tuple(f"{name}{separator}" for name in names for separator in "/\\")
    return [source for source in held if source in names or source.startswith(inside)]


def _remove(mark: Mark, ids: list[str], sources: set[str] | None, removed: Removed) -> None:
    """With their neighbours, since a document that loses a record may take another id."""
    own = Shelf.named(mark.graph, ids)
    going: list[Origin] = [
        origin for id in ids for origin in own.origins(id) if sources is None or origin[0] in sources
    ]
    shelf = Shelf.near(mark.graph, (kept.record for kept in own.records.values()))
    for origin in going:
        del shelf.records[origin]
    revision = mark.revision + 1
    with mark.transaction(revision=revision) as transaction:
        left = shelf.save(transaction, revision)
    removed.records += len(going)
    removed.documents += max(len(shelf.documents) - len(left), 0)
