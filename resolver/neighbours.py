"""The k nearest vectors among compatible names."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from numba import njit
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

from namesakes.resolver import bags
from namesakes.resolver.comparisons import NO_EDGES
from namesakes.resolver.executors import HERE, Workers
from namesakes.resolver.partitions import narrowed, spans
from namesakes.resolver.vectors import Vectors

EXACT = 1024  # a name with up to this many rows is searched in full
ORDERS = 8  # a larger one is sorted in this many ways, and searched near the row's own place in each
WINDOW = EXACT // ORDERS


def nearest(
    vectors: Vectors,
    name: np.ndarray,
    fits: csr_array,
    document: np.ndarray,
    k: int,
    rows: np.ndarray,
    members: csr_array | None = None,
    workers: Workers = HERE,
) -> pd.DataFrame:
    """A frame of `a`, `b` and their cosine `score`: for each of `rows`, the k best whose name fits its own.

    Rows of one `document` are not neighbours. With `members`, a row is the sum of its members' vectors.
    """
    bearers = bags.one_hot(name, fits.shape[0]).T.tocsr()
    place = np.argsort(reverse_cuthill_mckee(fits, symmetric_mode=True))  # names that fit stand together
    rows = rows[np.argsort(place[name[rows]], kind="stable")]

    def cut(span: slice) -> Callable[[], pd.DataFrame]:
        """The partition is some rows, with all that their names fit."""
        asking = rows[span]
        own = np.unique(name[asking])
        names = np.union1d(own, fits[own].indices)
        pool = bearers[names].indices
        summed, parts = (None, pool) if members is None else narrowed(members[pool])
        naming = np.searchsorted(names, name[pool]), document[pool], fits[names][:, names]
        return partial(_within, vectors[parts], summed, naming, k, pool, pd.Index(pool).get_indexer(asking))

    sizes = np.ones(len(rows)) if members is None else np.diff(members.indptr)[rows]
    found = workers.run(cut, spans(sizes))
    return pd.concat(found or [NO_EDGES]).sort_values("a", kind="stable", ignore_index=True)


def _within(
    vectors: Vectors, members: csr_array | None, naming: tuple, k: int, pool: np.ndarray, rows: np.ndarray
) -> pd.DataFrame:
    """Searches one partition, whose rows stand in order of name. `pool` has their numbers in the whole."""
    vectors = vectors if members is None else vectors.summed(members)
    (name, document, fits), sparse = naming, vectors.sparse
    sizes = np.bincount(name, minlength=fits.shape[0])
    crowded = sizes[name] > EXACT
    keys = _sort_keys(vectors) if crowded.any() else np.zeros((1, len(name)), np.float32)
    orders = np.tile(np.arange(len(name)), (len(keys), 1))
    orders[:, crowded] = [np.flatnonzero(crowded)[np.lexsort((key[crowded], name[crowded]))] for key in keys]
    found, scores = _search(
        (vectors.dense, sparse.indptr.astype(np.int64), sparse.indices.astype(np.int32), sparse.data),
        sparse.shape[1],
        tuple(part.astype(np.int64) for part in (name, document, fits.indptr, fits.indices)),
        (np.concatenate([[0], np.cumsum(sizes)]), orders, keys, np.take_along_axis(keys, orders, 1)),
        k,
        rows.astype(np.int64),
    )
    kept = found >= 0
    a = np.repeat(rows, k)[kept.ravel()]
    return pd.DataFrame({"a": pool[a], "b": pool[found[kept]], "score": scores[kept]})


def _sort_keys(vectors: Vectors) -> np.ndarray:
    """Like rows get like keys: a weighted min-hash of the sparse part, then a projection of the dense."""
    random = np.random.default_rng(0)
    dense, sparse = vectors.dense, vectors.sparse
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
