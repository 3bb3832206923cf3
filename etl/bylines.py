"""Which mentions of one document are joined by CO_OCCURS."""

from functools import cache

import numpy as np

REACH = 6


@cache
def _pairs(size: int) -> np.ndarray:
    place = np.arange(size)
    steps = [(place[:-step], place[step:]) for step in range(1, REACH + 1)]
    ends = [(np.zeros_like(place[1:]), place[1:]), (place[:-1], np.full_like(place[:-1], size - 1))]
    return np.unique(np.hstack([*steps, *ends]).T, axis=0)


def co_occurrences(sizes: np.ndarray) -> np.ndarray:
    """Pairs of rows, earlier first, for bylines of these sizes laid end to end.

    A mention is joined to the next REACH on its byline and to the first and the last, who tend to lead
    the work. That is everyone on a byline of up to nine, and eight edges a mention on any longer one.
    """
    starts = np.cumsum(sizes) - sizes
    pairs = [
        (starts[sizes == size, None, None] + _pairs(int(size))).reshape(-1, 2) for size in np.unique(sizes)
    ]
    return np.vstack([np.empty((0, 2), np.int64), *pairs])
