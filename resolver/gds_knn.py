"""Approximate nearest neighbours, found in the database by GDS."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.cypher.graph import Graph
from namesakes.resolver.comparisons import NO_EDGES, edges
from namesakes.resolver.vectors import Vectors

PROJECTION = "namesakes-vectors"
HASHED = 256  # GDS takes dense vectors only, so the sparse part is folded into this many numbers
FEWEST = 20  # its search goes by neighbours of neighbours, and finds few of the nearest if it keeps few


def gds_nearest(
    graph: Graph, vectors: Vectors, document: np.ndarray, among: np.ndarray, k: int
) -> pd.DataFrame:
    """Up to k edges from each of `among` to others of them, on other documents, with their true cosines."""
    if len(among) < 2:
        return NO_EDGES
    packed = [row.tolist() for row in _dense(vectors)[among]]
    graph.write("methods/drop_projection", projection=PROJECTION)
    try:
        graph.write("methods/project_vectors", projection=PROJECTION, vectors=packed)
        (found,) = graph.write("methods/find_nearest", projection=PROJECTION, k=max(2 * k, FEWEST))
    finally:
        graph.write("methods/drop_projection", projection=PROJECTION)
    a, b = among[np.array(found["a"], int)], among[np.array(found["b"], int)]
    pairs = edges(a, b, vectors.cosines(a, b))[document[a] != document[b]]
    return pairs.sort_values(["a", "score", "b"], ascending=[True, False, True]).groupby("a").head(k)


def _dense(vectors: Vectors) -> np.ndarray:
    if not vectors.sparse.nnz:
        return vectors.dense
    random, width = np.random.default_rng(0), vectors.sparse.shape[1]
    cells = random.choice([-1.0, 1.0], width), (np.arange(width), random.integers(HASHED, size=width))
    return np.hstack([vectors.dense, (vectors.sparse @ csr_array(cells, shape=(width, HASHED))).toarray()])
