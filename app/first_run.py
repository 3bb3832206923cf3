"""A large first run into the workspace's empty database: all is worked out first, then imported at once.

GDS still finds the communities in the database. The graph is the one that the ordinary stages write.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from namesakes.etl.loading import FIRST_REVISION, Shelved
from namesakes.etl.storing import document_row
from namesakes.first_load import as_stored
from namesakes.pipeline import Pipeline
from namesakes.resolver.corpus import MENTION_FIELDS, Corpus
from namesakes.resolver.settings import Resolving
from namesakes.resolver.writeback import Replacement
from namesakes.server.importer import Import
from namesakes.stages import Stages, Step

FILE_ROWS = 50_000  # documents; each file costs the importer time, and each row costs memory here


class Held(Stages):
    """Keeps what would go on the mark, and leaves the rest to the import."""

    def write(self, steps: Iterable[Step], **changes: Any) -> None:
        self.mark.properties |= changes


@dataclass
class FirstRun(Pipeline):
    @classmethod
    def instead_of(cls, pipeline: Pipeline) -> "FirstRun":
        mark = copy(pipeline.mark)
        mark.properties = mark.properties | {"revision": FIRST_REVISION}
        return cls(
            Held(mark),
            pipeline.workspace,
            pipeline.timed,
            pipeline.embedding,
            pipeline.linking,
            pipeline.scheduler,
        )

    def build(self, shelved: Shelved, resolving: Resolving, into: Import) -> pd.DataFrame:
        """Writes the importer's files, and returns what `export` would. `shelved` is emptied."""
        with self.timed("read"):
            self.stored = as_stored(self.stages, shelved)
        corpus, cited = self.stored.corpus, shelved.cited()  # CITES is left to Cypher
        _ = self.similar
        with ThreadPoolExecutor(1) as meanwhile:  # while GDS has the other core
            writing = meanwhile.submit(_documents, into, shelved, corpus)
            meanwhile.submit(lambda: (self.context.mention_bags, self.context.document_bags))
            _ = self.communities
            documents = writing.result()
        before = self.stored.people()
        replacement = self.decide(resolving, before, None)
        with self.timed("write"):
            self.record(resolving, [], at_once=True)
            similar, communities = self.similar, self.communities
            del self.context, self.vectors
            mentions = into.nodes("Mention", _mentions(corpus, communities))
            into.edges("APPEARS_IN", mentions, documents[corpus.document])
            into.edges("CO_OCCURS", *mentions[corpus.co_occurs.T])
            score = pa.table({"score": similar["score"].to_numpy(float).round(4)})
            into.edges("SIMILAR_TO", mentions[similar["a"]], mentions[similar["b"]], score)
            _people(into, replacement, mentions)
            into.nodes(
                "Namesakes", _table([self.mark.properties | {"issued": len(replacement.ids), "cited": cited}])
            )
            return self.table(replacement.people(before))


def _documents(into: Import, shelved: Shelved, corpus: Corpus) -> np.ndarray:
    shelf, merged = shelved.shelf, shelved.merged
    parts = [merged[start : start + FILE_ROWS] for start in range(0, len(merged), FILE_ROWS)]
    documents = _nodes(
        into,
        "Document",
        ([document_row(each) | {"revision": FIRST_REVISION} for each in part] for part in parts),
    )
    records = _nodes(
        into, "Record", ([row for each in part for row in shelf.record_rows(each)] for part in parts)
    )
    into.edges("DESCRIBES", records, documents.repeat([len(each.records) for each in merged]))
    shelved.clear()
    venue, names = pd.factorize(corpus.documents["venue"].replace("", None))
    venues = into.nodes("Venue", pa.table({"name": names}))
    into.edges("PUBLISHED_IN", documents[venue >= 0], venues[venue[venue >= 0]])
    return documents


def _nodes(into: Import, label: str, parts: Iterable[list[dict[str, Any]]]) -> np.ndarray:
    return np.concatenate([into.nodes(label, _table(rows)) for rows in parts])


def _mentions(corpus: Corpus, communities: pd.DataFrame) -> pa.Table:
    mentions = corpus.mentions[["id", *MENTION_FIELDS]].astype({"start": "Int64", "end": "Int64"})
    return pa.Table.from_pandas(mentions.join(communities), preserve_index=False)


def _people(into: Import, replacement: Replacement, mentions: np.ndarray) -> None:
    resolution = replacement.resolution
    people = into.nodes("Person", _table([portrait for _, portrait in sorted(replacement.portraits.items())]))
    confidence = pa.table({"confidence": pa.array(resolution.confidence.round(3), from_pandas=True)})
    into.edges("REFERS_TO", mentions, people[resolution.people], confidence)
    for kind, links in (("SAME_AS", replacement.links), ("NEAR_MISS", replacement.near_misses)):
        properties = pa.Table.from_pandas(links.drop(columns=["mention", "antecedent"]), preserve_index=False)
        into.edges(kind, mentions[links["mention"]], mentions[links["antecedent"]], properties)


def _table(rows: list[dict[str, Any]]) -> pa.Table:
    return pa.Table.from_struct_array(pa.array(rows))
