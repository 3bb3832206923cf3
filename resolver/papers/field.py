"""A hidden Markov random field over one name's papers, given their cosines and the bonds between them.

A division into people costs each paper's distance from its person's centroid, which is one less their cosine,
and the bond of each pair that it parts. A centroid is the direction of a sum, so cosines are all it takes.
"""

import numpy as np
from numba import njit

SWEEPS = 20


@njit(cache=True)
def lengths(cosines: np.ndarray, people: np.ndarray) -> np.ndarray:
    """Of the sum of each person's vectors, which is also the sum of their cosines with the centroid."""
    squares = np.zeros(people.max() + 1)
    for i in range(len(people)):
        for j in range(len(people)):
            if people[i] == people[j]:
                squares[people[i]] += cosines[i, j]
    return np.sqrt(np.maximum(squares, 1e-12))


@njit(cache=True)
def cost(cosines: np.ndarray, bonds: np.ndarray, people: np.ndarray) -> float:
    parted = 0.0
    for i in range(len(people)):
        for j in range(i):
            if people[i] != people[j]:
                parted += bonds[i, j]
    return len(people) - lengths(cosines, people).sum() + parted


@njit(cache=True)
def em(cosines: np.ndarray, bonds: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Moves each paper in turn to its cheapest person, then the centroids, until none moves."""
    people = start.copy()
    for _ in range(SWEEPS):
        centred, length, moved = people.copy(), lengths(cosines, people), False
        for i in range(len(people)):
            pull = np.zeros(len(length))
            for j in range(len(people)):
                pull[centred[j]] += cosines[i, j] / length[centred[j]]
                pull[people[j]] += bonds[i, j]
            if pull.max() > pull[people[i]] + 1e-9:
                people[i], moved = pull.argmax(), True
        if not moved:
            break
    return people


@njit(cache=True)
def meetings(cosines: np.ndarray, bonds: np.ndarray) -> np.ndarray:
    """The step at which each pair comes together, if the two groups cheapest to join are joined each time.

    EM finds little from a random start. The last pair of groups to meet is where it starts to split them.
    """
    count = len(cosines)
    sums, ties, group = cosines.copy(), bonds.copy(), np.arange(count)
    met, live = np.zeros((count, count), np.int32), np.ones(count, np.bool_)
    length, partner, price = np.ones(count), np.zeros(count, np.int64), np.zeros(count)
    stale = live.copy()
    for step in range(1, count):
        for a in np.flatnonzero(stale & live):
            price[a] = np.inf
            for b in range(count):
                if live[b] and b != a:
                    joint = np.sqrt(max(sums[a, a] + sums[b, b] + 2 * sums[a, b], 0))
                    asked = length[a] + length[b] - joint - ties[a, b]
                    if asked < price[a]:
                        price[a], partner[a] = asked, b
        a = price.argmin()
        b = partner[a]
        for j in np.flatnonzero(group == b):
            for i in np.flatnonzero(group == a):
                met[i, j] = met[j, i] = step
        for table in (sums, ties):
            table[a] += table[b]
            table[:, a] += table[:, b]
        group[group == b], live[b], price[b], length[a] = a, False, np.inf, np.sqrt(max(sums[a, a], 0))
        stale = (partner == a) | (partner == b)
    return met
