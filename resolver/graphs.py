"""Mentions' vectors, and the SIMILAR_TO edges between them."""

from pathlib import Path

import numpy as np
import pandas as pd

from namesakes.cypher.graph import Graph
from namesakes.resolver.context import Context
from namesakes.resolver.neighbours import nearest
from namesakes.resolver.settings import Embedding, Linking
from namesakes.resolver.vectors import Vectors, static_vectors


def mention_vectors(context: Context, embedding: Embedding, cache: Path) -> Vectors:
    return static_vectors(context)


def similar_mentions(
    context: Context, vectors: Vectors, rows: np.ndarray, linking: Linking, graph: Graph
) -> pd.DataFrame:
    """Edges from each of `rows`: a frame of `a`, `b` and their cosine `score`, rounded as it is stored."""
    names = context.names
    edges = nearest(vectors, names.of, names.fits, context.corpus.document, linking.k, rows)
    edges["score"] = edges["score"].to_numpy(float).round(4).astype(np.float32)
    return edges[edges["score"] >= linking.threshold]
