"""Cuts work into partitions, and gives each its own small arrays."""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

LARGEST = 120_000  # rows in one partition, which bounds the memory that it takes
SMALLEST = 4_000
FEWEST = 4  # partitions, if each is still worth sending. The same on every machine, and so are the results


def spans(weights: np.ndarray) -> list[slice]:
    """Runs of about equal weight that cover all of `weights` in order."""
    total = np.cumsum(weights, dtype=float)
    if not len(total):
        return []
    count = int(max(total[-1] // LARGEST + 1, min(FEWEST, total[-1] // SMALLEST)))
    cuts = np.searchsorted(total, total[-1] * np.arange(1, count) / count, "right")
    return [slice(*ends) for ends in pairwise(np.unique([0, *cuts, len(total)]))]


def narrowed(matrix: csr_array) -> tuple[csr_array, np.ndarray]:
    """The matrix less its empty columns, and which columns are left."""
    place, columns = pd.factorize(matrix.indices)
    parts = matrix.data, place.astype(np.int32), matrix.indptr.astype(np.int32)
    return csr_array(parts, shape=(matrix.shape[0], len(columns))), columns
