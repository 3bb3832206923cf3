"""Documents and mentions as frames: what every algorithm reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

import numpy as np
import pandas as pd

from namesakes.etl.bylines import co_occurrences
from namesakes.etl.records import Record

DOCUMENT_FIELDS = (
    "id",
    "kind",
    "doi",
    "pmid",
    "source_ids",
    "title",
    "venue",
    "year",
    "abstract",
    "keywords",
    "references",
    "text",
)
MENTION_FIELDS = (
    "position",
    "name",
    "given",
    "family",
    "suffix",
    "dates",
    "affiliation",
    "email",
    "orcid",
    "vendor_id",
    "start",
    "end",
    "aliases",
)


@dataclass(frozen=True)
class Corpus:
    """Documents stand in order of id, and mentions in order of document and position.

    Everything else refers to them by row, so no result depends on the order of loading.
    """

    documents: pd.DataFrame  # DOCUMENT_FIELDS; a missing year is NaN
    mentions: pd.DataFrame  # MENTION_FIELDS, `id`, and `document`, which is a row of `documents`
    co_occurs: np.ndarray  # pairs of mention rows

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        ordered = sorted(records, key=attrgetter("id"))
        sizes = np.array([len(record.mentions) for record in ordered], np.int64)
        documents = _frame(ordered, DOCUMENT_FIELDS).astype({"year": float})
        mentions = _frame([mention for record in ordered for mention in record.mentions], MENTION_FIELDS)
        mentions["document"] = np.repeat(np.arange(len(ordered)), sizes)
        mentions["id"] = [
            f"{record.id}#{mention.position}" for record in ordered for mention in record.mentions
        ]
        return cls(documents, mentions, co_occurrences(sizes))

    def __len__(self) -> int:
        return len(self.mentions)

    @property
    def document(self) -> np.ndarray:
        """The document row of each mention."""
        return self.mentions["document"].to_numpy()

    @property
    def in_chain(self) -> np.ndarray:
        """Whether each mention is in a chain of transmission."""
        return (self.documents["kind"] == "chain").to_numpy()[self.document]


def _frame(structs: list, fields: tuple[str, ...]) -> pd.DataFrame:
    return pd.DataFrame({field: list(map(attrgetter(field), structs)) for field in fields})
