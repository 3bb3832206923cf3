"""A few people, read whole, so that a decision never has to read the rest of the graph."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import pandas as pd
from msgspec.structs import replace

from namesakes.cypher.graph import Row, Transaction
from namesakes.etl.decisions import Anchor, Link
from namesakes.etl.records import Mention, Record
from namesakes.etl.storing import decode
from namesakes.resolver.corpus import Corpus


@dataclass(frozen=True)
class Concerned:
    people: dict[str, Row]  # each one's properties
    person: dict[str, str]  # of each mention, in the order of `corpus`
    documents: dict[str, Record]
    links: list[Link]

    @classmethod
    def read(cls, transaction: Transaction, people: Iterable[str]) -> Self:
        rows = transaction.run("curation/read_concerned", ids=sorted(set(people)))
        person = {id: row["person"]["id"] for row in rows for id, _ in row["mentions"]}
        documents = map(decode, {data for row in rows for _, data in row["mentions"]})
        return cls(
            {row["person"]["id"]: row["person"] for row in rows},
            {id: person[id] for id in sorted(person, key=place)},
            {document.id: document for document in documents},
            [Link(*link) for row in rows for link in row["links"]],
        )

    def mentions_of(self, person: str) -> list[str]:
        return [id for id, own in self.person.items() if own == person]

    def find(self, id: str) -> tuple[Record, Mention]:
        document_id, position = place(id)
        document = self.documents[document_id]
        return document, next(mention for mention in document.mentions if mention.position == position)

    def anchors(self) -> dict[str, Anchor]:
        return {id: Anchor.of(*self.find(id)) for id in self.person}

    def named(self, person: str) -> str:
        return f"{self.people[person]['name']} ({person})"

    @cached_property
    def corpus(self) -> Corpus:
        """Of their mentions alone, without their coauthors."""
        return Corpus.of(
            replace(
                each, mentions=tuple(m for m in each.mentions if f"{each.id}#{m.position}" in self.person)
            )
            for each in self.documents.values()
        )

    @cached_property
    def rows(self) -> dict[str, int]:
        return {id: row for row, id in enumerate(self.corpus.mentions["id"].tolist())}

    @property
    def orcids(self) -> pd.Series:
        """The iDs that the last resolve believed, by mention row."""
        believed = {
            (id, orcid)
            for id, person in self.people.items()
            for orcid in person.get("orcids") or [person.get("orcid")]
        }
        claims = self.corpus.mentions["orcid"]
        return claims[
            [(self.person[id], claim) in believed for id, claim in zip(self.rows, claims, strict=True)]
        ]


def place(mention: str) -> tuple[str, int]:
    document, _, position = mention.rpartition("#")
    return document, int(position)


def people_of(transaction: Transaction, ids: Iterable[str]) -> dict[str, str]:
    """The person that each id leads to, for those that lead to one."""
    rows = transaction.run("curation/find_people", ids=list(dict.fromkeys(ids)))
    return {row["id"]: row["person"] for row in rows if row["person"]}
