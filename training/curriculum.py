"""The labelled corpora that the default method learns from, and runs over them on names it has not seen."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd
import sets

from namesakes.cypher.graph import Graph
from namesakes.etl.records import Record
from namesakes.resolver import communities
from namesakes.resolver.context import Context
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.graphs import similar_mentions
from namesakes.resolver.lessons import Examples, Labels, classifier
from namesakes.resolver.rounds import Judge, rounds
from namesakes.resolver.rules import Rules
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Linking, Resolving
from namesakes.resolver.stored import in_order
from namesakes.resolver.trees import Trees
from namesakes.resolver.vectors import static_vectors

FOLDS = 5
BY_NAME = ["arnetminer", "dblp-qian", "pubmed-song", "pubmed-orcid-kim"]  # gathered by searching for names
ALONE = 10  # blocks of each of those that are also corpora of their own, as one search for a name gives


@dataclass(frozen=True)
class Lesson:
    set: str
    cut: str  # "", "initials", or "one name"
    scene: Scene
    gold: pd.DataFrame  # a row for each mention

    @cached_property
    def person(self) -> np.ndarray:
        return pd.factorize(self.gold["person"])[0]

    @cached_property
    def name(self) -> np.ndarray:
        """A hash of each mention's family name and first initial: the same in every set."""
        names = self.scene.context.names
        return np.array([zlib.crc32(form.key.encode()) for form in names.forms])[names.of]

    @cached_property
    def labels(self) -> Labels:
        return Labels.of([list(self.gold.groupby("person").indices.values())], len(self.gold))

    def run(self, models: Sequence[Trees | None]) -> tuple[np.ndarray, Examples]:
        """The people, and the examples met, whose `mention` is a name's hash. Model n takes the nth fold."""

        def classify(frame: pd.DataFrame, table: np.ndarray) -> np.ndarray:
            if not models[0]:
                return classifier(None)(frame, table)
            fold, found = self.name[frame["second"]] % len(models), np.empty(table.shape[1])
            for number, model in enumerate(models):
                found[fold == number] = model.probabilities(table[:, fold == number])
            return found

        met, people = [], np.arange(len(self.gold))
        for round in rounds(self.scene, Judge(classify)):
            met.append(Examples.of(round, self.labels))
            people = round.people
        examples = Examples.joined(met)
        return people, examples._replace(mention=self.name[examples.mention])


def lessons(graph: Graph) -> Iterator[Lesson]:
    for name in [*sets.FULL_NAMES, sets.HELD_OUT]:
        gold, records = sets.gold(name), sets.records(name)
        make = partial(_lesson, graph, name, gold)
        yield make("", records)
        if name in BY_NAME:
            blocks = gold["block"].value_counts().sort_index()
            for block in blocks[blocks >= 15].sample(ALONE, random_state=0).index:
                ids = set(gold.loc[gold["block"] == block, "document_id"])
                yield make("one name", [record for record in records if record.id in ids])
        if name in [*BY_NAME, "crossref-mra", "acl"]:
            records = sets.records(name, initials=True)
            yield make("initials", records[-30_000:])  # of acl, only so many


def _lesson(graph: Graph, name: str, gold: pd.DataFrame, cut: str, records: list[Record]) -> Lesson:
    corpus = Corpus.of(records)
    context = Context(corpus)
    vectors = static_vectors(context)
    similar = in_order(similar_mentions(context, vectors, np.arange(len(corpus)), Linking(), graph))
    found = communities.circles(graph, len(corpus), communities.social_edges(corpus.co_occurs, similar))
    detect = partial(communities.detect, graph, len(corpus))
    scene = Scene(
        context, vectors, Embedding(), similar, found, Rules.of(corpus, context.names), detect, Resolving()
    )
    return Lesson(name, cut, scene, gold.reindex(corpus.mentions["id"]).reset_index(drop=True))
