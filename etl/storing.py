"""Changes the stored documents by changing the records that they derive from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import msgspec

from namesakes.cypher.graph import Graph, Transaction
from namesakes.etl import decisions, merging
from namesakes.etl.alignment import align
from namesakes.etl.bylines import byline_pairs
from namesakes.etl.combining import combine
from namesakes.etl.merging import Merged
from namesakes.etl.records import Record

encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Record).decode

_KEYS = ("document", "id", "doi", "pmid", "title")

Origin = tuple[str, str]  # a source's name, and a record's id in it


class Kept(NamedTuple):
    """A record as it is stored."""

    record: Record
    loaded: int  # the graph's revision when the `load` that brought it began


@dataclass
class Shelf:
    """Some stored documents and their records. Change the records, then `save`."""

    records: dict[Origin, Kept] = field(default_factory=dict)
    _documents: dict[str, Record] = field(default_factory=dict)
    _behind: dict[str, dict[Origin, Kept]] = field(default_factory=dict)
    _by_pmid: dict[str, list[Origin]] = field(default_factory=dict)

    @classmethod
    def near(cls, graph: Graph, records: Iterable[Record]) -> Self:
        """The documents that any of these records could be of."""
        keys = defaultdict(list)
        for record in records:
            for kind, key in _keys(record).items():
                keys[kind].append(key)
        return cls._under(graph, keys)

    @classmethod
    def named(cls, graph: Graph, names: Iterable[str]) -> Self:
        """The documents with these ids or DOIs."""
        names = list(names)
        return cls._under(graph, {"document": names, "id": names, "doi": [name.lower() for name in names]})

    @classmethod
    def _under(cls, graph: Graph, keys: Mapping[str, list[str]]) -> Self:
        shelf = cls()
        for row in graph.read("load/find_documents", **{kind: keys.get(kind, []) for kind in _KEYS}):
            found = [(source, Kept(decode(data), loaded)) for source, data, loaded in row["records"]]
            shelf._behind[row["id"]] = {(source, kept.record.id): kept for source, kept in found}
            shelf._documents[row["id"]] = decode(row["data"]) if row["data"] else found[0][1].record
            for source, kept in found:
                shelf.put(source, kept)
        return shelf

    def derived(self) -> list[Merged]:
        """The documents that the records now make, in order of id."""
        found = merging.documents((source, kept.record) for (source, _), kept in self.records.items())
        return list(map(self._newest, found))

    def save(self, transaction: Transaction, revision: int) -> list[Merged]:
        """Derives the documents anew and writes those that differ. Returns them all."""
        derived = self.derived()
        new: list[Merged] = []
        same: list[Merged] = []
        for merged in derived:
            (same if merged.document == self._documents.get(merged.document.id) else new).append(merged)
        gone = self._documents.keys() - {merged.document.id for merged in same}
        referred = transaction.run("load/delete_documents", ids=sorted(gone)) if gone else []
        if new:
            self.create(transaction, new, revision)
        if rebacked := [merged for merged in same if self._kept(merged) != self._behind[merged.document.id]]:
            rows = [
                {"id": each.document.id, "data": _own_data(each), "records": self.record_rows(each)}
                for each in rebacked
            ]
            transaction.run("load/replace_records", documents=rows, revision=revision)
        decisions.follow(transaction, gone, [merged.document for merged in new])
        if person := {row["mention"]: row["person"] for row in referred}:
            transaction.run("load/carry_people", pairs=self._carried(gone, new, person))
            transaction.run("load/mend_people", ids=sorted(set(person.values())))
        return derived

    @property
    def documents(self) -> list[Record]:
        """As they were read."""
        return list(self._documents.values())

    def by_name(self) -> dict[str, Record]:
        """As they were read, by id, by their records' ids, and by DOI where it is only one's."""
        dois = Counter(document.doi for document in self.documents)
        names = {
            document.doi: document for document in self.documents if document.doi and dois[document.doi] == 1
        }
        names |= {id: self._documents[own] for own, behind in self._behind.items() for _, id in behind}
        return names | self._documents

    def origins(self, document: str) -> list[Origin]:
        return list(self._behind.get(document, ()))

    def withdraw(self, notice: Record) -> None:
        """Drops PubMed's own records of a deleted citation. What the user or another database says stays."""
        for origin in self._by_pmid.pop(notice.pmid, ()):
            if origin in self.records and self.records[origin].record.version <= notice.version:
                del self.records[origin]

    def put(self, source: str, kept: Kept) -> None:
        record = kept.record
        self.records[source, record.id] = kept
        if record.pmid and not record.user_id and not record.source_ids:
            self._by_pmid.setdefault(record.pmid, []).append((source, record.id))

    @property
    def changed(self) -> bool:
        return self.records != {
            origin: kept for behind in self._behind.values() for origin, kept in behind.items()
        }

    def _kept(self, merged: Merged) -> dict[Origin, Kept]:
        return {(source, record.id): self.records[source, record.id] for source, record in merged.records}

    def _newest(self, merged: Merged) -> Merged:
        """Of records with one id of the user's, those of the last `load` count. The rest are only kept."""
        if len(merged.records) == 1:
            return merged
        kept = sorted(self._kept(merged).values(), key=lambda each: each.loaded)
        last = {record.id: loaded for record, loaded in kept if record.user_id}
        current = [record for record, loaded in kept if not record.user_id or loaded == last[record.id]]
        return merged if len(current) == len(kept) else Merged(combine(current), merged.records)

    def _carried(self, gone: set[str], new: list[Merged], person: dict[str, str]) -> list[list[str]]:
        """The mentions of rewritten documents, each with the person that it had. None is twice on a paper."""
        was = {origin: self._documents[id] for id in sorted(gone) for origin in self._behind[id]}
        carried: dict[str, str] = {}
        for merged in new:
            now, placed = merged.document, set()
            for before in filter(None, map(was.get, self._kept(merged))):
                for here, there in align(before.mentions, now.mentions).items():
                    mention = f"{now.id}#{now.mentions[here].position}"
                    own = person.get(f"{before.id}#{before.mentions[there].position}")
                    if own and mention not in carried and (own not in placed or now.kind == "chain"):
                        carried[mention] = own
                        placed.add(own)
        return [list(pair) for pair in carried.items()]

    def create(self, transaction: Transaction, new: list[Merged], revision: int) -> None:
        sizes = {size: place for place, size in enumerate({len(merged.document.mentions) for merged in new})}
        rows = [
            [
                document_row(merged),
                merged.document.venue,
                self.record_rows(merged),
                _mention_rows(merged.document),
                sizes[len(merged.document.mentions)],
            ]
            for merged in new
        ]
        transaction.run("load/create_venues", names=sorted({merged.document.venue for merged in new} - {""}))
        pairs = [byline_pairs(size).tolist() for size in sizes]
        transaction.run("load/create_documents", documents=rows, pairs=pairs, revision=revision)

    def record_rows(self, merged: Merged) -> list[dict[str, Any]]:
        return [
            _keys(record)
            | {
                "source": source,
                "source_id": next(iter(record.source_ids), None),
                "data": encode(record).decode(),
                "loaded": self.records[source, record.id].loaded,
            }
            for source, record in merged.records
        ]


def _keys(record: Record) -> dict[str, Any]:
    return dict(key.split(":", 1) for key in merging.keys(record))


def _own_data(merged: Merged) -> str | None:
    """A document that is just its one record needs no copy of it."""
    (_, first), *others = merged.records
    return encode(merged.document).decode() if others or first != merged.document else None


def document_row(merged: Merged) -> dict[str, Any]:
    row = msgspec.to_builtins(merged.document)
    for elsewhere in ("mentions", "venue", "user_id", "version"):
        row.pop(elsewhere, None)
    return row | {"kind": merged.document.kind, "data": _own_data(merged)}


def _mention_rows(document: Record) -> list[dict[str, Any]]:
    rows = msgspec.to_builtins(document.mentions)
    for row in rows:
        row["id"] = f"{document.id}#{row['position']}"
    return rows
