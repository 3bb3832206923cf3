"""Which mentions of one document are joined by CO_OCCURS."""

from functools import cache

import numpy as np

REACH = 6


@cache
def byline_pairs(size: int) -> np.ndarray:
    """Each mention with the next REACH, and with the first and the last, who tend to lead the work.

    That is everyone on a byline of up to nine, and eight edges a mention on any longer one.
    """
    place = np.arange(size)
    steps = [(place[:-step], place[step:]) for step in range(1, REACH + 1)]
    ends = [(np.zeros_like(place[1:]), place[1:]), (place[:-1], np.full_like(place[:-1], size - 1))]
    return np.unique(np.hstack([*steps, *ends]).T, axis=0)


def co_occurrences(sizes: np.ndarray) -> np.ndarray:
    """Pairs of rows, earlier first, for bylines of these sizes laid end to end."""
    starts = np.cumsum(sizes) - sizes
    pairs = [
        (starts[sizes == size, None, None] + byline_pairs(int(size))).reshape(-1, 2)
        for size in np.unique(sizes)
    ]
    return np.vstack([np.empty((0, 2), np.int64), *pairs])
