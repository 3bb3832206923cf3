"""Decisions as they are stored. They describe their mentions, so they outlast documents and databases."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from namesakes.cypher.graph import Transaction
from namesakes.etl import merging
from namesakes.etl.alignment import align, surname
from namesakes.etl.records import Mention, Record

ABSENT = "\t"  # opens the id of a mention that the graph does not hold at present

Kind = Literal["merge", "split", "claim", "same", "different", "prefer", "hide"]


class Anchor(Struct, gc=False):
    """Enough to find a mention again: its document, with the names there that it could be taken for."""

    document: Record
    place: int  # among `document.mentions`

    @classmethod
    def of(cls, document: Record, mention: Mention) -> Self:
        own = surname(mention)
        kin = [each for each in document.mentions if document.kind == "chain" or surname(each) == own]
        brief = {field: getattr(document, field) for field in _IDENTIFYING}
        names = tuple(Mention(each.position, each.name, each.given, each.family) for each in kin)
        return cls(Record(**brief, mentions=names), kin.index(mention))


_IDENTIFYING = ("id", "kind", "doi", "pmid", "source_ids", "title", "venue", "year", "text")


class Link(Struct, array_like=True, frozen=True, gc=False):
    """A stored SAME_AS."""

    mention: str
    antecedent: str
    method: str | None
    probability: float | None = None
    evidence: str | None = None
    stake: float | None = None


class Decision(Struct, omit_defaults=True):
    id: str
    kind: Kind
    who: str
    when: str  # ISO 8601 in UTC, so it sorts
    reason: str = ""
    summary: str = ""
    same: list[str] = []  # mentions of one person
    others: list[str] = []  # mentions that are not that person, and may be several people
    about: list[str] = []  # the mentions of the person whose `name` is preferred or hidden
    name: str = ""
    undone: str = ""  # when
    undone_by: str = ""
    anchors: dict[str, Anchor] = {}
    before: dict[str, str] = {}  # whom each mention of the people concerned referred to, for undoing
    cut: list[Link] = []  # the links that it broke, likewise

    @property
    def mentions(self) -> list[str]:
        return [*self.same, *self.others, *self.about]

    def moved(self, ids: Mapping[str, str]) -> Self:
        """With some of its mentions under new ids. Two that have become one cannot be apart."""

        def now(id: str) -> str:
            return ids.get(id, id)

        same = dict.fromkeys(map(now, self.same))
        return replace(
            self,
            same=list(same),
            others=[id for id in dict.fromkeys(map(now, self.others)) if id not in same],
            about=list(dict.fromkeys(map(now, self.about))),
            anchors={now(id): anchor for id, anchor in self.anchors.items()},
            before={now(id): person for id, person in self.before.items()},
            cut=[
                replace(link, mention=now(link.mention), antecedent=now(link.antecedent)) for link in self.cut
            ],
        )


decode = msgspec.json.Decoder(Decision).decode


def save(transaction: Transaction, decisions: Iterable[Decision]) -> None:
    if rows := [_row(decision) for decision in decisions]:
        transaction.run("curation/save_decisions", decisions=rows)


def _row(decision: Decision) -> dict[str, Any]:
    row = msgspec.to_builtins(replace(decision, anchors={}, before={}, cut=[]))
    return row | {
        "data": msgspec.json.encode(decision).decode(),
        "documents": sorted({anchor.document.id for anchor in decision.anchors.values()}),
        "waiting": any(id.startswith(ABSENT) for id in decision.anchors),
    }


def follow(transaction: Transaction, gone: set[str], new: Iterable[Record]) -> None:
    """Keeps decisions on their mentions when the documents `gone` are deleted and the `new` are written."""
    rows = transaction.run("curation/find_unsettled", documents=sorted(gone))
    if rows:
        bylines, decisions = Bylines(new), [decode(row["data"]) for row in rows]
        followed = [bylines.bind(decision, gone) for decision in decisions]
        save(transaction, (now for now, was in zip(followed, decisions, strict=True) if now != was))


class Bylines:
    """Some documents, in which to look for anchors."""

    def __init__(self, documents: Iterable[Record]) -> None:
        self._under: dict[str, list[Record]] = defaultdict(list)
        for document in documents:
            for key in merging.keys(document):
                self._under[key].append(document)

    def bind(self, decision: Decision, doubted: set[str] | None = None) -> Decision:
        """Looks anew for its absent mentions and for those on `doubted` documents, by default for all."""
        ids, anchors = {}, {}
        for id, anchor in decision.anchors.items():
            if doubted is None or id.startswith(ABSENT) or anchor.document.id in doubted:
                ids[id], anchors[id] = self._find(anchor) or (ABSENT + id.removeprefix(ABSENT), anchor)
        return replace(decision, anchors=decision.anchors | anchors).moved(ids)

    def _find(self, anchor: Anchor) -> tuple[str, Anchor] | None:
        was = anchor.document
        for document in (each for key in merging.keys(was) for each in self._under.get(key, ())):
            if merging.same_paper(was, document):
                place = align(document.mentions, was.mentions).get(anchor.place)
                if place is not None:
                    mention = document.mentions[place]
                    return f"{document.id}#{mention.position}", Anchor.of(document, mention)
        return None
