"""Reads the graph into frames. In frames a mention is a row; to the database it is an internal id."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from namesakes.cypher.graph import Graph, Row
from namesakes.etl.loading import FIRST_REVISION
from namesakes.etl.records import Record
from namesakes.etl.storing import decode
from namesakes.resolver.corpus import Corpus

BATCH = 10_000  # rows that one transaction writes


def batches(count: int) -> Iterator[slice]:
    return (slice(start, start + BATCH) for start in range(0, count, BATCH))


@dataclass(frozen=True)
class Stored:
    """Internal ids hold only while no mention is deleted, so this lasts for one revision of the graph."""

    graph: Graph
    corpus: Corpus
    find_nodes: Callable[[], np.ndarray]
    revisions: np.ndarray  # the graph's revision when each mention was written
    ahead: dict[str, Future[list[Row]]] = field(default_factory=dict)  # answers asked for early, by query
    bare: bool = False  # known to have no people and no decisions, so that there is no need to ask

    @classmethod
    def read(cls, graph: Graph, ahead: dict[str, Future[list[Row]]] | None = None) -> Self:
        ahead = {} if ahead is None else ahead
        documents = _answer(graph, ahead, "read_documents")
        records = list(map(decode, documents["data"]))
        corpus = Corpus.of(records)
        nodes = _nodes(corpus, _answer(graph, ahead, "read_mentions"))
        revisions = pd.Series(documents["revisions"], [record.id for record in records], np.int64)
        written = revisions[corpus.documents["id"]].to_numpy()[corpus.document]
        return cls(graph, corpus, lambda: nodes, written, ahead)

    @classmethod
    def coming(cls, graph: Graph, records: Iterable[Record], mentions: Future[list[Row]]) -> Self:
        """What `read` will give once these are an empty graph's documents, and `mentions` is answered."""
        corpus = Corpus.of(records)
        bylines = in_order(pd.DataFrame(corpus.co_occurs, columns=["a", "b"])).to_numpy()
        corpus = replace(corpus, co_occurs=bylines)
        nodes = cache(lambda: _nodes(corpus, *mentions.result()))
        return cls(graph, corpus, nodes, np.full(len(corpus), FIRST_REVISION), bare=True)

    @property
    def nodes(self) -> np.ndarray:
        """Each mention's internal id. This waits for mentions that are still being written."""
        return self.find_nodes()

    @cached_property
    def _index(self) -> pd.Series:
        return pd.Series(np.arange(len(self.nodes)), self.nodes)[self.nodes >= 0]

    def rows(self, nodes: list[int]) -> np.ndarray:
        """-1 for a node that is not one of the corpus's mentions."""
        if not nodes:  # so there is nothing to wait for
            return np.zeros(0, np.int64)
        return self._index.reindex(np.array(nodes, np.int64), fill_value=-1).to_numpy()

    def with_stored_bylines(self) -> Self:
        """CO_OCCURS as the graph holds it, which someone may have changed since it was loaded."""
        edges = self._edges(_answer(self.graph, self.ahead, "read_co_occurs"))
        return replace(self, corpus=replace(self.corpus, co_occurs=edges.to_numpy()))

    def similar(self) -> pd.DataFrame:
        return self._edges(_answer(self.graph, self.ahead, "read_similar")).astype({"score": np.float32})

    def _edges(self, found: Row) -> pd.DataFrame:
        edges = pd.DataFrame(found | {"a": self.rows(found["a"]), "b": self.rows(found["b"])})
        return in_order(edges[(edges["a"] >= 0) & (edges["b"] >= 0)])

    def communities(self) -> pd.DataFrame:
        """-1 where a mention has none."""
        found = _answer(self.graph, self.ahead, "read_communities")
        frame = pd.DataFrame(
            {column: found[column] for column in ("community", "team")}, self.rows(found["nodes"])
        )
        return frame[frame.index >= 0].reindex(range(len(self.corpus)), fill_value=-1)

    def orcids(self) -> set[tuple[str, str]]:
        """Each person's id, with each iD that they were last believed to have."""
        return {(id, orcid) for id, orcid in _answer(self.graph, self.ahead, "read_orcids")["pairs"]}

    def issued(self, ids: list[str]) -> list[str]:
        """Those of these ids that a person has or had."""
        return [] if self.bare else self.graph.read("pipeline/find_issued_ids", ids=ids)[0]["ids"]

    def people(self) -> pd.DataFrame:
        """For each mention its `person`, `person_name`, `confidence`, and whether the person is `stale`.

        An unresolved mention has the person "", and is stale.
        """
        found = defaultdict(list) if self.bare else _answer(self.graph, self.ahead, "read_people")
        people = pd.DataFrame(
            {"person": found["ids"], "person_name": found["names"], "stale": found["stale"]}, found["nodes"]
        )
        frame = people.reindex(found["people"]).set_axis(self.rows(found["mentions"]))
        frame["confidence"] = pd.Series(found["confidence"], frame.index, float).replace(-1, np.nan)
        frame = frame[(frame.index >= 0) & ~frame.index.duplicated()].reindex(range(len(self.corpus)))
        frame = frame.astype({"person": str, "person_name": str, "stale": object})
        return frame.fillna({"person": "", "person_name": "", "stale": True}).astype({"stale": bool})


def _nodes(corpus: Corpus, found: Row) -> np.ndarray:
    places = pc.index_in(pa.array(corpus.mentions["id"]), pa.array(found["ids"], pa.large_string()))
    return pa.array(found["nodes"], pa.int64()).take(places).fill_null(-1).to_numpy()


def _answer(graph: Graph, ahead: dict[str, Future[list[Row]]], query: str) -> Row:
    """An early answer serves once, since what is written after it may change it."""
    (row,) = ahead.pop(query).result() if query in ahead else graph.read(f"pipeline/{query}")
    return row


def in_order(edges: pd.DataFrame) -> pd.DataFrame:
    pair = edges["a"].to_numpy(np.int64) << 32 | edges["b"].to_numpy(np.int64)
    return edges.iloc[np.argsort(pair, kind="stable")].reset_index(drop=True)
