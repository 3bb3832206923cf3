"""Searches that compare a mention with every one that may be its neighbour, a block of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.vectors import Vectors

ROWS = 256
BARRED = -2.0  # below every cosine
MOST_EDGES = 10_000_000


def edges(a: np.ndarray, b: np.ndarray, score: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"a": a.astype(np.int64), "b": b.astype(np.int64), "score": score.astype(np.float32)})


NO_EDGES = edges(*np.zeros((3, 0)))


@dataclass(frozen=True)
class Comparisons:
    """Of mentions `among` these rows, on different documents, and with `naming` only where the names fit."""

    vectors: Vectors
    document: np.ndarray
    among: np.ndarray
    naming: tuple[np.ndarray, csr_array] | None = None  # each mention's form, and which forms fit which

    def blocks(self, rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Some of `rows`, the rows that they are compared with, and the cosines, or else BARRED."""
        others = self.among
        if self.naming:
            form, fits = self.naming
            rows = rows[np.argsort(form[rows], kind="stable")]
            cells = np.ones(len(others), bool), (form[others], others)
            bearers = csr_array(cells, shape=(fits.shape[0], len(form)))
        for first in range(0, len(rows), ROWS):
            some, fit = rows[first : first + ROWS], np.True_
            if self.naming:
                fitting = fits[form[some]]
                others = np.sort(bearers[np.unique(fitting.indices)].indices)
                fit = fitting[:, form[others]].toarray() > 0
            if len(others):
                allowed = fit & (self.document[some, None] != self.document[others])
                yield some, others, np.where(allowed, self.cosines(some, others), np.float32(BARRED))

    def cosines(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        dense, sparse = self.vectors.dense, self.vectors.sparse
        if len(others) < len(dense):
            return dense[rows] @ dense[others].T + (sparse[others] @ sparse[rows].T).toarray().T
        return dense[rows] @ dense.T + (sparse @ sparse[rows].T).toarray().T

    def nearest(self, rows: np.ndarray, k: int) -> pd.DataFrame:
        return pd.concat([NO_EDGES, *(best(*block, k) for block in self.blocks(rows))], ignore_index=True)

    def within_radius(self, rows: np.ndarray, spelling: np.ndarray, m: float, least: float) -> pd.DataFrame:
        """All that are within m times the radius of each of `rows`. A pair has one edge, not two."""
        # Between unit vectors, the square of the distance is 2 - 2 cos. The margin is for rounding.
        bar = np.maximum(1 - (m * self.radii(spelling)) ** 2 / 2 - 1e-5, least)
        asked = np.isin(np.arange(len(bar)), rows)
        found, count = [NO_EDGES], 0
        for some, others, cosines in self.blocks(rows):
            returned = asked[others] & (others > some[:, None]) & (cosines >= bar[others] + 1e-6)
            a, b = np.nonzero((cosines >= bar[some, None]) & ~returned)
            found.append(edges(some[a], others[b], cosines[a, b]))
            if (count := count + len(a)) > MOST_EDGES:
                raise NamesakesError(
                    f"That radius makes more than {MOST_EDGES:,} edges. "
                    "Lower --m, raise --threshold, or use --search exact."
                )
        return pd.concat(found, ignore_index=True)

    def radii(self, spelling: np.ndarray) -> np.ndarray:
        """The distance to the furthest mention spelt alike. With none, the mean for spellings seen twice."""
        radius, count = np.zeros(len(spelling)), np.zeros(len(spelling), int)
        for places in pd.Series(self.among).groupby(spelling[self.among]).indices.values():
            alike = self.among[places]
            count[alike] = len(alike)
            for first in range(0, len(alike) if len(alike) > 1 else 0, ROWS):
                some = alike[first : first + ROWS]
                radius[some] = np.sqrt((2 - 2 * self.cosines(some, alike).min(axis=1)).clip(0))
        radius[count == 1] = radius[count == 2].mean() if (count == 2).any() else 0
        return radius


def best(rows: np.ndarray, others: np.ndarray, cosines: np.ndarray, k: int) -> pd.DataFrame:
    """The k largest cells of each row that are not BARRED, as edges."""
    top = np.argpartition(-cosines, min(k, len(others)) - 1, axis=1)[:, :k]
    scores = np.take_along_axis(cosines, top, 1)
    a, place = np.nonzero(scores > BARRED)
    return edges(rows[a], others[top[a, place]], scores[a, place])
