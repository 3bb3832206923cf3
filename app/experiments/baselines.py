"""The clusterings that the second paper compares itself with."""

import warnings

import numpy as np
from scipy.cluster.vq import kmeans2

STARTS = 3


def k_means(points: np.ndarray, k: int) -> np.ndarray:
    k = min(k, len(np.unique(points, axis=0)))
    with warnings.catch_warnings(action="ignore"):  # of a cluster that has emptied
        tries = [kmeans2(points, k, minit="++", rng=seed)[1] for seed in range(STARTS)]
    return min(tries, key=lambda labels: _scatter(points, labels))


def x_means(points: np.ndarray) -> np.ndarray:
    """Pelleg and Moore's: halves each cluster for as long as the BIC of spherical Gaussians gains by it."""
    labels, waiting = np.zeros(len(points), int), [np.arange(len(points))]
    while waiting:
        rows = waiting.pop()
        if len(rows) > 2:
            halves = k_means(points[rows], 2)
            if _bic(points[rows], halves) > _bic(points[rows], np.zeros_like(halves)):
                labels[rows[halves == 1]] = labels.max() + 1
                waiting += [rows[halves == 0], rows[halves == 1]]
    return labels


def _scatter(points: np.ndarray, labels: np.ndarray) -> float:
    return sum(points[labels == label].var(axis=0).sum() * (labels == label).sum() for label in set(labels))


def _bic(points: np.ndarray, labels: np.ndarray) -> float:
    (count, width), sizes = points.shape, np.unique(labels, return_counts=True)[1]
    freedom = width * (count - len(sizes))
    variance = max(_scatter(points, labels) / freedom, 1e-12)
    likelihood = (
        sizes @ np.log(sizes / count) - count * width / 2 * np.log(2 * np.pi * variance) - freedom / 2
    )
    return likelihood - len(sizes) * (width + 1) / 2 * np.log(count)
