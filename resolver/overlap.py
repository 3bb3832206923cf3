"""Compares pairs of profiles on one kind of token, or on one kind of vector."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

MEASURES = ("cosine", "support", "strongest", "typical")


def overlap(
    counts: csr_array, weights: np.ndarray, sizes: np.ndarray, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """A row for each of MEASURES, missing where either profile has no token. `a` is the larger profile.

    cosine     of the weighted square roots of the counts
    support    the weight of the tokens of a mention of `b` that `a` has, on average
    strongest  the weight of the rarest token that they share
    typical    the weight of the tokens that a mention of each shares, on average
    """
    return _overlap(
        counts.indptr.astype(np.int64),
        counts.indices.astype(np.int32, copy=False),
        counts.data.astype(np.float32, copy=False),
        weights.astype(np.float32, copy=False),
        sizes,
        a,
        b,
    )


@njit(cache=True, nogil=True)
def _overlap(
    starts: np.ndarray,
    tokens: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    sizes: np.ndarray,
    a: np.ndarray,
    b: np.ndarray,
) -> np.ndarray:
    measures = np.full((len(MEASURES), len(a)), np.nan, np.float32)
    spread, held, length = np.zeros(len(weights), np.float32), -1, 0.0
    for pair in range(len(a)):
        if a[pair] != held:  # pairs come sorted, so a large profile is spread out once
            for cell in range(starts[held], starts[held + 1]):
                spread[tokens[cell]] = 0
            held, length = a[pair], 0.0
            for cell in range(starts[held], starts[held + 1]):
                spread[tokens[cell]] = counts[cell]
                length += counts[cell] * weights[tokens[cell]] ** 2
        if not length:
            continue
        dot = other_length = support = strongest = typical = 0.0
        for cell in range(starts[b[pair]], starts[b[pair] + 1]):
            weight, count, shared = weights[tokens[cell]], counts[cell], spread[tokens[cell]]
            other_length += count * weight**2
            if shared:
                dot += np.sqrt(count * shared) * weight**2
                support += count * weight
                strongest = max(strongest, weight)
                typical += count * shared * weight
        if other_length:
            measures[0, pair] = dot / np.sqrt(length * other_length)
            measures[1, pair] = support / sizes[b[pair]]
            measures[2, pair] = strongest
            measures[3, pair] = typical / sizes[b[pair]] / sizes[held]
    return measures


@njit(cache=True, nogil=True, fastmath=True)
def dots(vectors: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    products = np.zeros(len(a), np.float32)
    for pair in range(len(a)):
        total = np.float32(0)
        for axis in range(vectors.shape[1]):
            total += vectors[a[pair], axis] * vectors[b[pair], axis]
        products[pair] = total
    return products
