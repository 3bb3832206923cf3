"""The largest few cells in each row of a sparse matrix."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The `count` largest cells of each row, as shares of the row's sum. Of equals, the leftmost stay."""
    lengths = np.minimum(np.diff(matrix.indptr), count)
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    cells = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)
    columns, values = _largest(*cells, matrix.data.astype(np.float32, copy=False), starts)
    return csr_array((values / np.repeat(matrix.sum(axis=1), lengths), columns, starts), shape=matrix.shape)


@njit(cache=True, nogil=True)
def _largest(
    starts: np.ndarray, columns: np.ndarray, values: np.ndarray, kept_starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    kept_columns = np.zeros(kept_starts[-1], np.int32)
    kept = np.full(kept_starts[-1], -np.inf, np.float32)
    for row in range(len(starts) - 1):
        for cell in range(starts[row], starts[row + 1]):
            value, column = values[cell], columns[cell]
            if (value, -column) < (kept[kept_starts[row + 1] - 1], -kept_columns[kept_starts[row + 1] - 1]):
                continue
            for place in range(kept_starts[row], kept_starts[row + 1]):
                if (value, -column) > (kept[place], -kept_columns[place]):
                    kept[place], value = value, kept[place]
                    kept_columns[place], column = column, kept_columns[place]
    return kept_columns, kept
