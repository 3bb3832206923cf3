"""The k nearest vectors among compatible names."""

from functools import partial

import numpy as np
import pandas as pd
from numba import njit
from scipy.sparse import csr_array

from namesakes.resolver.executors import THREADS, in_threads
from namesakes.resolver.vectors import Vectors

EXACT = 1024  # a name with up to this many rows is searched in full
ORDERS = 8  # a larger one is sorted in this many ways, and searched near the row's own place in each
WINDOW = EXACT // ORDERS


def nearest(
    vectors: Vectors, name: np.ndarray, fits: csr_array, document: np.ndarray, k: int, rows: np.ndarray
) -> pd.DataFrame:
    """A frame of `a`, `b` and their cosine `score`: for each of `rows`, the k best whose name fits its own.

    Rows of one `document` are not neighbours.
    """
    sizes = np.bincount(name, minlength=fits.shape[0])
    keys = _sort_keys(vectors) if sizes.max(initial=0) > EXACT else np.zeros((1, len(name)), np.float32)
    orders = np.array([np.lexsort((key, name)) for key in keys])
    rows = rows[np.argsort(name[rows], kind="stable")]  # rows of one name read the same memory
    dense, sparse = vectors
    search = partial(
        _search,
        (dense, sparse.indptr.astype(np.int64), sparse.indices.astype(np.int32), sparse.data),
        sparse.shape[1],
        tuple(part.astype(np.int64) for part in (name, document, fits.indptr, fits.indices)),
        (np.concatenate([[0], np.cumsum(sizes)]), orders, keys, np.take_along_axis(keys, orders, 1)),
        k,
    )
    parts = np.array_split(rows.astype(np.int64), min(len(rows) // 2000 + 1, 16 * THREADS))
    found, scores = map(np.vstack, zip(*in_threads(search, parts), strict=True))
    kept = found >= 0
    frame = pd.DataFrame({"a": np.repeat(rows, k)[kept.ravel()], "b": found[kept], "score": scores[kept]})
    return frame.sort_values("a", kind="stable", ignore_index=True)


def _sort_keys(vectors: Vectors) -> np.ndarray:
    """Like rows get like keys: a weighted min-hash of the sparse part, then a projection of the dense."""
    random = np.random.default_rng(0)
    dense, sparse = vectors
    keys = (dense @ random.standard_normal((dense.shape[1], ORDERS), np.float32)).T
    filled = np.flatnonzero(np.diff(sparse.indptr))
    for key in keys[2:]:
        clocks = random.exponential(size=sparse.shape[1])
        rings = clocks[sparse.indices] / np.maximum(sparse.data, 1e-9) ** 2
        first = rings == np.repeat(
            np.minimum.reduceat(rings, sparse.indptr[filled]), np.diff(sparse.indptr)[filled]
        )
        column = np.maximum.reduceat(sparse.indices * first, sparse.indptr[filled])
        key[filled] = column + np.tanh(key[filled]) / 2
    return np.ascontiguousarray(keys)


@njit(cache=True, nogil=True, fastmath=True)
def _search(
    vectors: tuple, width: int, naming: tuple, sorting: tuple, k: int, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    dense, starts, columns, values = vectors
    name, document, fit_starts, fit = naming
    name_starts, orders, keys, sorted_keys = sorting
    found = np.full((len(rows), k), -1, np.int64)
    scores = np.full((len(rows), k), -2, np.float32)
    spread = np.zeros(width, np.float32)
    for place in range(len(rows)):
        a = rows[place]
        for cell in range(starts[a], starts[a + 1]):
            spread[columns[cell]] = values[cell]
        for other in fit[fit_starts[name[a]] : fit_starts[name[a] + 1]]:
            first, last = name_starts[other], name_starts[other + 1]
            for order in range(1 if last - first <= EXACT else ORDERS):
                low, high = first, last
                if last - first > EXACT:
                    own = _place(sorted_keys[order], orders[order], first, last, keys[order, a], a)
                    low, high = max(first, own - WINDOW // 2), min(last, own + WINDOW // 2)
                for b in orders[order, low:high]:
                    if document[a] == document[b]:
                        continue
                    score = np.float32(0)
                    for axis in range(dense.shape[1]):
                        score += dense[a, axis] * dense[b, axis]
                    for cell in range(starts[b], starts[b + 1]):
                        score += spread[columns[cell]] * values[cell]
                    if score > scores[place, k - 1]:
                        _insert(found[place], scores[place], b, score)
        for cell in range(starts[a], starts[a + 1]):
            spread[columns[cell]] = 0
    return found, scores


@njit(cache=True)
def _place(keys: np.ndarray, rows: np.ndarray, low: int, high: int, key: float, row: int) -> int:
    while low < high:
        middle = (low + high) // 2
        if (keys[middle], rows[middle]) < (key, row):
            low = middle + 1
        else:
            high = middle
    return low


@njit(cache=True)
def _insert(found: np.ndarray, scores: np.ndarray, row: int, score: np.float32) -> None:
    for other in found:
        if other == row:
            return
    place = len(found) - 1
    while place and scores[place - 1] < score:
        found[place], scores[place] = found[place - 1], scores[place - 1]
        place -= 1
    found[place], scores[place] = row, score
