"""Scenes built in memory. GDS is handed their edges, and nothing is stored in the graph."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from namesakes.cypher.graph import Graph
from namesakes.experiments.labelled import Labelled
from namesakes.resolver import communities
from namesakes.resolver.comparisons import NO_EDGES
from namesakes.resolver.graphs import mention_vectors, similar_mentions
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Linking, Resolving
from namesakes.resolver.stored import in_order


@dataclass(frozen=True)
class Scenery:
    graph: Graph
    cache: Path  # of vectors

    def embedded(self, part: Labelled, embedding: Embedding) -> Scene:
        """With no edges yet. An encoder reads only the labelled mentions."""
        return Scene(
            context=part.context,
            vectors=mention_vectors(part.context, embedding, self.cache, part.rows),
            embedding=embedding,
            similar=NO_EDGES,
            communities=pd.DataFrame(),
            rules=part.rules,
            detect=partial(communities.detect, self.graph, len(part.context.corpus)),
            resolving=Resolving(),
        )

    def linked(self, scene: Scene, linking: Linking, rows: np.ndarray) -> Scene:
        """With edges among these rows."""
        edges = similar_mentions(scene.context, scene.vectors, rows, linking, self.graph, rows)
        return replace(scene, similar=in_order(edges))

    def as_run(self, part: Labelled) -> Scene:
        """What `run` shows a method under default settings."""
        count = len(part.context.corpus)
        scene = self.linked(self.embedded(part, Embedding()), Linking(), np.arange(count))
        social = communities.social_edges(scene.corpus.co_occurs, scene.similar)
        return replace(scene, communities=communities.circles(self.graph, count, social))
