"""The stages after loading. Each runs those that it needs, and repeats only work whose inputs changed."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.schema import Mark, ensure_indexes
from namesakes.etl.loading import finish
from namesakes.resolver import communities, methods
from namesakes.resolver.context import Context
from namesakes.resolver.decisions import stored_sides
from namesakes.resolver.graphs import mention_vectors, similar_mentions
from namesakes.resolver.identifiers import report_odd_claims
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.results import mention_table
from namesakes.resolver.rules import Rules
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Linking, Resolving
from namesakes.resolver.stored import Stored, in_order
from namesakes.resolver.vectors import Vectors
from namesakes.resolver.writeback import Replacement
from namesakes.stages import Inputs, Stages, Step, batched, last_inputs

RESULTS = {"link": "read_similar", "communities": "read_communities", "resolve": "read_people"}
LARGE_SHARE = 0.5  # of mentions to look at again, beyond which all are

Settings = TypeVar("Settings", Embedding, Linking, Resolving)


@dataclass
class Pipeline:
    stages: Stages
    workspace: Path
    timed: Callable[[str], AbstractContextManager[object]]  # shows and times a stage
    embedding: Embedding
    linking: Linking
    scheduler: str | None = None

    @property
    def mark(self) -> Mark:
        return self.stages.mark

    @cached_property
    def stored(self) -> Stored:
        self.mark.require_documents()
        with self.timed("read"):
            finish(self.mark)
            queries = ["read_documents", "read_mentions", "read_co_occurs"]
            queries += [query for stage, query in RESULTS.items() if self.mark.get(stage)]
            return Stored.read(self.mark.graph, self.stages.read_ahead(*queries)).with_stored_bylines()

    @cached_property
    def context(self) -> Context:
        if not len(self.stored.corpus):
            raise NamesakesError("The graph holds no person's name. Load some: namesakes run FILE")
        return Context(self.stored.corpus)

    @cached_property
    def vectors(self) -> Vectors:
        context = self.context
        with self.timed("embed"):
            vectors = mention_vectors(context, self.embedding, self.workspace / "vectors")
        self.stages.write([], embedding=msgspec.json.encode(self.embedding).decode())
        return vectors

    @cached_property
    def similar(self) -> pd.DataFrame:
        stored, inputs = self.stored, self.stages.inputs([self.embedding, self.linking])
        new = self.stages.new_since("link", inputs, stored.revisions)
        if new is not None and not new.any():
            with self.timed("link"):
                return stored.similar()
        vectors = self.vectors
        with self.timed("link"):
            rows = np.arange(len(stored.corpus)) if new is None else np.flatnonzero(new)
            edges = in_order(similar_mentions(self.context, vectors, rows, self.linking, self.mark.graph))
            ends, score = {end: edges[end].to_numpy() for end in "ab"}, edges["score"].to_numpy(float)
            steps = batched("pipeline/create_similar", stored, ends, score=score.round(4))
            if new is not None:
                edges = in_order(pd.concat([stored.similar(), edges]))
            elif self.mark.get("linking"):
                steps = batched("pipeline/delete_similar", stored, {"nodes": rows}) + steps
            self.stages.write([], linking=msgspec.json.encode(self.linking).decode())
            stored.ahead.pop("read_similar", None)
            self.stages.finish("link", inputs, steps, at_once=new is not None)
        return edges

    @cached_property
    def communities(self) -> pd.DataFrame:
        stored, similar = self.stored, self.similar
        with self.timed("communities"):
            edges = communities.social_edges(stored.corpus.co_occurs, similar)
            inputs = self.stages.inputs([self.embedding, self.linking], edges)
            new = self.stages.new_since("communities", inputs, stored.revisions)
            if new is None:
                changed = np.arange(len(stored.corpus))
                labels = communities.circles(self.mark.graph, len(changed), edges)
            else:
                labels = stored.communities()
                changed = np.flatnonzero((labels < 0).any(axis=1))
                labels = labels.apply(lambda column: communities.extended(column.to_numpy(), edges))
            columns = {column: labels[column].to_numpy()[changed] for column in labels}
            steps = batched("pipeline/set_communities", stored, {"nodes": changed}, **columns)
            stored.ahead.pop("read_communities", None)
            self.stages.finish("communities", inputs, steps, at_once=new is not None)
        return labels.apply(lambda column: pd.factorize(column)[0])

    @cached_property
    def rules(self) -> Rules:
        rules = Rules.of(self.stored.corpus, self.context.names, stored_sides(self.stored))
        report_odd_claims(self.stored.corpus, rules.orcids)
        return rules

    def scene(self, resolving: Resolving) -> Scene:
        """All that a method may look at, with the earlier stages brought up to date."""
        return Scene(
            context=self.context,
            similar=self.similar,
            communities=self.communities,
            vectors=self.vectors,
            embedding=self.embedding,
            rules=self.rules,
            detect=partial(communities.detect, self.mark.graph, len(self.stored.corpus)),
            resolving=resolving,
            scheduler=self.scheduler,
        )

    def resolve(self, resolving: Resolving, *, afresh: bool = False) -> pd.DataFrame:
        """Brings the stored people up to date, and returns them as `Stored.people` does."""
        stored, corpus = self.stored, self.stored.corpus
        if not len(corpus):
            return stored.people()
        inputs = self._inputs(resolving)
        new = None if afresh else self.stages.new_since("resolve", inputs, stored.revisions)
        before = stored.people()
        if new is not None and last_inputs(self.mark, "resolve") == inputs and not before["stale"].any():
            return before
        open_ = None if new is None else self._open(new, before)
        if open_ is not None and not open_.any():
            self.stages.finish("resolve", inputs, [], at_once=True)
            return before
        kept = None
        if open_ is not None and open_.mean() <= LARGE_SHARE and methods.extends(resolving):
            kept = np.where(open_ | corpus.in_chain, -1, pd.factorize(before["person"])[0])
        replacement = self.decide(resolving, before, kept)
        with self.timed("write"):
            steps: list[Step] = [partial(replacement.write, rows=rows) for rows in replacement.parts()]
            self.record(resolving, [*steps, replacement.finish], at_once=kept is not None)
            people = replacement.people(before)
            self.stages.wait()
            ensure_indexes(self.mark.graph, "people")
            ensure_indexes(self.mark.graph, "asking", wait=False)
        return people

    def table(self, people: pd.DataFrame) -> pd.DataFrame:
        return mention_table(self.stored.corpus, people)

    def decide(self, resolving: Resolving, before: pd.DataFrame, kept: np.ndarray | None) -> Replacement:
        scene = replace(self.scene(resolving), kept=kept)
        with self.timed("resolve"):
            resolution = Resolution.of(methods.link(scene), scene.rules, kept)
            return Replacement.of(self.stored, resolution, before["person"].to_numpy(object))

    def record(self, resolving: Resolving, steps: list[Step], *, at_once: bool) -> None:
        chosen = msgspec.json.encode(resolving, enc_hook=str).decode()
        self.stages.write([], method=resolving.method, resolving=chosen)
        self.stages.finish("resolve", self._inputs(resolving), steps, at_once=at_once)

    def _inputs(self, resolving: Resolving) -> Inputs:
        settings = [self.embedding, self.linking, resolving.method, methods.fingerprint(resolving)]
        return self.stages.inputs(settings, self.stored.corpus.co_occurs, self.similar, self.communities)

    def _open(self, new: np.ndarray, before: pd.DataFrame) -> np.ndarray:
        """The mentions to resolve: the new, and those of people who are stale or whose iDs have changed.

        One more claim to an iD, or one fewer, can change whether the claims of others are believed.
        """
        orcids, person = self.rules.orcids, before["person"]
        orcids = orcids[~new[orcids.index]]
        believed = set(zip(person.iloc[orcids.index], orcids, strict=True))
        differing = {id for id, _ in believed ^ self.stored.orcids()}
        return new | before["stale"].to_numpy() | person.isin(differing).to_numpy()


def last_choice(mark: Mark, kind: type[Settings]) -> Settings:
    """The settings that a stage last ran with, or else its defaults."""
    chosen = msgspec.json.decode(
        mark.get(kind.__name__.lower()) or "{}", type=kind, dec_hook=lambda kind, text: kind(text)
    )
    return replace(chosen)  # msgspec leaves defaults unset, and would encode it unlike its equals
