"""The stages after loading. Each runs the stages that it needs, and repeats only work whose inputs changed.

The mark records, for each stage, the revision and the inputs that it last finished with. A stage that
writes in several transactions clears that first, so that after a kill it starts again.
"""

import hashlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Transaction
from namesakes.cypher.schema import Mark, ensure_indexes
from namesakes.etl.loading import finish
from namesakes.resolver import communities
from namesakes.resolver.context import Context
from namesakes.resolver.methods import METHODS
from namesakes.resolver.neighbours import similar_mentions
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.rules import Rules
from namesakes.resolver.scene import Scene
from namesakes.resolver.stored import Stored, batches, in_order
from namesakes.resolver.vectors import Vectors, static_vectors
from namesakes.resolver.writeback import Replacement
from namesakes.settings import STATIC, Embedding, Linking, Resolving

SMALL_CHANGE = 0.15  # up to this share of new mentions, only they are worked on
SMALL_CORPUS = 20_000  # mentions; below this, doing everything again is about as quick

Settings = TypeVar("Settings", Embedding, Linking)
Step = Callable[[Transaction], object]


@dataclass
class Pipeline:
    mark: Mark
    workspace: Path
    stage: Callable[[str], AbstractContextManager[object]]  # shows and times a stage
    embedding: Embedding | None = None  # None keeps the last choice, as for `linking`
    linking: Linking | None = None
    _writer: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    _writes: list[Future] = field(default_factory=list)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Inside this, the database writes one stage's results while Python computes the next."""
        try:
            yield
            self._wait()
        finally:
            self._writer.shutdown(cancel_futures=True)

    @cached_property
    def stored(self) -> Stored:
        with self.stage("read"):
            if self.mark.revision:
                finish(self.mark)
            stored = Stored.read(self.mark.graph).with_stored_bylines()
        if not self.mark.revision:
            raise NamesakesError("The graph is empty. Load something first: namesakes run FILE")
        return stored

    @cached_property
    def context(self) -> Context:
        return Context(self.stored.corpus)

    @cached_property
    def vectors(self) -> Vectors:
        self.embedding = embedding = self._chosen("embedding", self.embedding, Embedding)
        context = self.context
        with self.stage("embed"):
            if embedding.encoder == STATIC:
                vectors = static_vectors(context)
            else:
                from namesakes.resolver.vector_cache import encoded  # imports torch

                vectors = Vectors.of(encoded(context.corpus, embedding.encoder, embedding.text, self.workspace / "vectors"))
        self._write([], embedding=_json(embedding))
        return vectors

    @cached_property
    def similar(self) -> pd.DataFrame:
        linking = self._chosen("linking", self.linking, Linking)
        inputs = _json([self._chosen("embedding", self.embedding, Embedding), linking])
        stored, new = self.stored, self._new_since("link", inputs)
        if new is not None and not new.any():
            with self.stage("link"):
                return stored.similar()
        vectors = self.vectors
        with self.stage("link"):
            rows = np.arange(len(stored.nodes)) if new is None else np.flatnonzero(new)
            edges = in_order(similar_mentions(self.context, vectors, rows, linking.k, linking.any_name))
            edges = edges[edges["score"] >= linking.threshold].reset_index(drop=True)
            columns = {"a": stored.nodes[edges["a"]], "b": stored.nodes[edges["b"]], "score": edges["score"].to_numpy(float).round(4)}
            edges["score"] = columns["score"].astype(np.float32)
            steps = _steps("pipeline/create_similar", columns)
            if new is not None:
                edges = in_order(pd.concat([stored.similar(), edges]))
            elif self.mark.get("linking"):
                steps = _steps("pipeline/delete_similar", {"nodes": stored.nodes}) + steps
            self._write([], linking=_json(linking))
            self._finish("link", inputs, steps, at_once=new is not None)
        self._extended = new is not None
        return edges

    @cached_property
    def communities(self) -> pd.DataFrame:
        stored, similar = self.stored, self.similar
        with self.stage("communities"):
            edges = communities.social_edges(stored.corpus.co_occurs, similar)
            inputs = _digest(edges)
            new = self._new_since("communities", inputs, growing=True)
            if new is None:
                found = communities.detect(self.mark.graph, len(stored.nodes), edges, "leiden", "label_propagation")
                labels = pd.DataFrame(dict(zip(("community", "team"), found, strict=True)))
            else:
                labels = stored.communities().apply(lambda column: pd.factorize(column.where(column.ne(-1)))[0] if column.dtype.kind != "i" else column)
                new = new | (labels["community"] == -1).to_numpy()
                if not new.any():
                    return labels
                labels = labels.apply(lambda column: communities.extended(column.to_numpy(), edges))
            rows = slice(None) if new is None else new
            columns = {"nodes": stored.nodes[rows], **{column: labels[column].to_numpy()[rows] for column in labels}}
            self._finish("communities", inputs, _steps("pipeline/set_communities", columns), at_once=new is not None)
        return labels

    def scene(self, resolving: Resolving) -> Scene:
        raise NotImplementedError
