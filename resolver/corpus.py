"""Documents and mentions as frames: what every algorithm reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa

from namesakes.etl.bylines import co_occurrences
from namesakes.etl.records import Mention, Record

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
        documents = _frame(ordered, DOCUMENT_FIELDS, Record).astype({"year": float})
        mentions = _frame(
            [mention for record in ordered for mention in record.mentions], MENTION_FIELDS, Mention
        )
        mentions["document"] = np.repeat(np.arange(len(ordered)), sizes)
        on = documents["id"].iloc[mentions["document"]].reset_index(drop=True)
        mentions["id"] = (
            on + "#" + pd.Series(pa.array(mentions["position"]).cast(pa.large_string()), dtype="str")
        )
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


def _frame(structs: list, fields: tuple[str, ...], kind: type[Record | Mention]) -> pd.DataFrame:
    """Told the types, pandas need not look at every value to find them."""
    columns = {}
    for field in fields:
        values, annotation = list(map(attrgetter(field), structs)), kind.__annotations__[field]
        if annotation is str:
            columns[field] = pd.Series(pa.array(values, pa.large_string()), dtype="str")
        else:
            columns[field] = pd.Series(np.fromiter(values, int if annotation is int else object, len(values)))
    return pd.DataFrame(columns).infer_objects()
