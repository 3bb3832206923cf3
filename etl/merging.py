"""Records into documents: one paper from several files is one document. Nothing here touches the database."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.alignment import surname
from namesakes.etl.combining import combine
from namesakes.etl.finishing import derived_id
from namesakes.etl.records import Record
from namesakes.etl.sameness import TELLING, is_telling, same_paper, squeezed

__all__ = ["Merged", "documents", "keys", "same_paper"]

Sourced = tuple[str, Record]  # a source's name, and one of its records

_STRENGTH = ("id", "doi", "pmid", "title")
_REACH = 8  # records under one key are sorted by title, and each is compared with this many before it


class Merged(Struct, gc=False):
    document: Record
    records: list[Sourced]  # what it derives from


def keys(record: Record) -> list[str]:
    """The keys under which another record of the same paper would be found."""
    found = [f"id:{record.id}"]
    if record.doi:
        found.append(f"doi:{record.doi}")
    if record.pmid:
        found.append(f"pmid:{record.pmid}")
    if record.kind == "paper" and (title := squeezed(record.title)):
        if len(title) < TELLING:  # so that the thousands of "Editorial"s are not all under one key
            title += " " + (surname(record.mentions[0]) if record.mentions else record.id)
        found.append("title:" + hashlib.blake2b(f"{title} {record.year}".encode(), digest_size=8).hexdigest())
    return found


def documents(records: Iterable[Sourced]) -> list[Merged]:
    """The documents, in the order of their ids, which are unique. The order of `records` does not matter."""
    sourced = list(records)
    under: dict[str, list[int]] = defaultdict(list)
    for index, (_, record) in enumerate(sourced):
        for key in keys(record):
            under[key].append(index)
    shared = [key for key, indexes in under.items() if len(indexes) > 1]
    order = {index: _order(sourced[index]) for index in {index for key in shared for index in under[key]}}
    papers = {index: _Paper(index, *sourced[index]) for index in order}
    for key in sorted(shared, key=lambda key: (_STRENGTH.index(key.partition(":")[0]), key)):
        _join(sorted(under[key], key=order.__getitem__), key.partition(":")[0], sourced, papers)

    merged = [Merged(pair[1], [pair]) for index, pair in enumerate(sourced) if index not in papers]
    for paper in set(papers.values()):
        members = [sourced[index] for index in sorted(paper.members, key=order.__getitem__)]
        merged.append(Merged(combine([record for _, record in members]), members))
    _make_ids_unique(merged)
    return sorted(merged, key=lambda each: each.document.id)


class _Paper:
    """The records found so far to be of one paper, and what would keep another record out."""

    def __init__(self, index: int, source: str, record: Record) -> None:
        self.members = [index]
        self.user_ids = {source: record.id} if record.user_id else {}
        self.identifiers = {"doi": squeezed(record.doi), "pmid": record.pmid}  # exports garble punctuation
        self.identifiers |= {f"{source} {own.partition(':')[0]}": own for own in record.source_ids}

    def admits(self, other: "_Paper", by: str) -> bool:
        if by == "title" and _clash(self.identifiers, other.identifiers):
            return False
        return not _clash(self.user_ids, other.user_ids)

    def absorb(self, other: "_Paper") -> None:
        self.members += other.members
        self.user_ids |= other.user_ids
        self.identifiers |= {kind: value for kind, value in other.identifiers.items() if value}


def _clash(a: dict[str, str], b: dict[str, str]) -> bool:
    return any(value and a.get(key) and a[key] != value for key, value in b.items())


def _order(pair: Sourced) -> tuple[object, ...]:
    source, record = pair
    first = surname(record.mentions[0]) if record.mentions else ""
    return squeezed(record.title), first, record.id, source, msgspec.json.encode(record)


def _join(indexes: list[int], by: str, sourced: list[Sourced], papers: dict[int, _Paper]) -> None:
    """Put together those of the records under one key that are of one paper."""
    if by == "id":
        _join_user_ids([index for index in indexes if sourced[index][1].user_id], sourced, papers)
    if by == "title" and not is_telling(sourced[indexes[0]][1].title):
        # A file with two "Editorial"s by one author in one year leaves no way to say which is which.
        listed = Counter(source for source, _ in {(sourced[at][0], sourced[at][1].id) for at in indexes})
        indexes = [index for index in indexes if listed[sourced[index][0]] == 1]
    for place, index in enumerate(indexes):
        for earlier in reversed(indexes[max(0, place - _REACH) : place]):
            a, b = papers[earlier], papers[index]
            if a is not b and a.admits(b, by) and same_paper(sourced[earlier][1], sourced[index][1]):
                _unite(a, b, papers)


def _join_user_ids(indexes: list[int], sourced: list[Sourced], papers: dict[int, _Paper]) -> None:
    for index in indexes[1:]:
        (source, record), (other_source, other) = sourced[indexes[0]], sourced[index]
        if not same_paper(record, other):
            raise NamesakesError(
                f"The id {record.id!r} names one document in {source} and a different one in {other_source}: "
                "give them different ids, or take the old file out with `namesakes remove`."
            )
        _unite(papers[indexes[0]], papers[index], papers)


def _unite(a: _Paper, b: _Paper, papers: dict[int, _Paper]) -> None:
    if len(a.members) < len(b.members):
        a, b = b, a
    a.absorb(b)
    papers.update(dict.fromkeys(b.members, a))


def _make_ids_unique(merged: list[Merged]) -> None:
    """Of different papers under one DOI, one keeps it as its id. The user's ids always stay."""
    taken = {record.id for each in merged for _, record in each.records if record.user_id}
    claims = Counter(each.document.id for each in merged)
    contested = [
        each
        for each in merged
        if not each.document.user_id and (claims[each.document.id] > 1 or each.document.id in taken)
    ]
    for each in sorted(contested, key=lambda each: (-len(each.records), _order(each.records[0]))):
        document = each.document
        if document.id in taken:
            mark = derived_id(replace(document, text=each.records[0][0])).partition(":")[2][:8]
            each.document = document = replace(document, id=f"{document.id}~{mark}")
        taken.add(document.id)
