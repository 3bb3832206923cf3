"""What one person's documents have in common, learned from the corpus with labels that it makes itself.

Documents that share a rare name are taken for one person's. The directions along which they agree, and
how strongly, give a likelihood ratio for any two sets of documents (two-covariance PLDA).
"""

from typing import NamedTuple, Self

import numpy as np
from numba import njit
from scipy.linalg import eigh
from scipy.sparse import csr_array

AXES = 40


class Interests(NamedTuple):
    vectors: np.ndarray  # a row for each document, with unit variance along each axis
    kinship: np.ndarray  # along each axis, the correlation between two documents of one person

    @classmethod
    def of(cls, described: np.ndarray, authored: csr_array) -> Self:
        """`authored` has a row for each rare name, which holds its documents."""
        sizes = authored.sum(axis=1)
        authored, sizes = authored[sizes > 1], sizes[sizes > 1]
        described = described - described.sum(axis=0) / (len(described) + 20)
        weight = authored.T @ np.ones_like(sizes)
        # So that a team's papers count no more than a lone author's.
        damped = 1 / np.maximum(weight, 1)
        authored = authored.multiply(np.sqrt(damped)).tocsr()
        share = 1 / (sizes - 1)
        sums = authored @ described * np.sqrt(share)[:, None]
        own = described * np.sqrt(authored.power(2).T @ share)[:, None]
        pairs = (share * (authored.sum(axis=1) ** 2 - authored.power(2).sum(axis=1))).sum()
        scatter = described.T @ described
        spread = max(np.trace(scatter) / scatter.shape[0] / max(len(described), 1), 1e-6)
        prior = np.eye(len(scatter)) * spread * len(scatter)
        total = (scatter + 2 * prior) / (len(described) + 2 * len(scatter)) + 0.1 * spread * np.eye(
            len(scatter)
        )
        shared = (sums.T @ sums - own.T @ own + 0.2 * prior) / (pairs + len(scatter))
        kinship, directions = eigh(shared, total)
        kept = slice(-1, -AXES - 1, -1)
        return cls(described @ directions[:, kept].astype(np.float32), kinship[kept].clip(0.01, 0.8))

    def log_ratios(self, sums: np.ndarray, sizes: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """For profiles `a` and `b` being one person, from the sums of their documents' vectors."""
        return _log_ratios(sums, sizes.astype(np.float32), self.kinship.astype(np.float32), a, b)


@njit(cache=True, nogil=True, fastmath=True)
def _log_ratios(
    sums: np.ndarray, sizes: np.ndarray, kinship: np.ndarray, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    ratios = np.zeros(len(a), np.float32)
    for pair in range(len(a)):
        m, n, total = sizes[a[pair]], sizes[b[pair]], 0.0
        # A person's papers come in runs, so many of them say less than independent draws would.
        for axis, rho in enumerate(kinship):
            x, y = sums[a[pair], axis] / m, sums[b[pair], axis] / n
            u, v = rho + (1 - rho) / np.sqrt(m), rho + (1 - rho) / np.sqrt(n)
            joint = u * v - rho * rho
            total += x * x / u + y * y / v - (v * x * x - 2 * rho * x * y + u * y * y) / joint
            total += np.log(u * v / joint)
        ratios[pair] = total / 2
    return ratios
