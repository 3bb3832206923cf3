"""A vector for each mention, of unit length, in a dense part and a sparse part."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from namesakes.resolver import bags
from namesakes.resolver.context import Context
from namesakes.resolver.overlap import dots


@dataclass(frozen=True)
class Vectors:
    directions: np.ndarray  # of the dense parts. The mentions of one document can share theirs
    direction: np.ndarray  # each vector's row of those
    scale: np.ndarray  # and what it multiplies that row by
    sparse: csr_array

    @classmethod
    def of(
        cls, directions: np.ndarray, sparse: csr_array | None = None, direction: np.ndarray | None = None
    ) -> Self:
        """Scales each vector, the two parts together, to unit length."""
        direction = np.arange(len(directions)) if direction is None else direction
        sparse = csr_array((len(direction), 1), dtype=np.float32) if sparse is None else sparse
        squares = np.einsum("ij,ij->i", directions, directions)[direction] + bags.squared_lengths(sparse)
        scale = (1 / np.maximum(np.sqrt(squares), 1e-9)).astype(np.float32)
        data = sparse.data * np.repeat(scale, np.diff(sparse.indptr))
        return cls(directions, direction, scale, bags.refilled(sparse, data))

    @cached_property
    def dense(self) -> np.ndarray:
        dense = self.directions[self.direction]
        dense *= self.scale[:, None]
        return dense

    def __getitem__(self, rows: np.ndarray) -> "Vectors":
        direction, used = pd.factorize(self.direction[rows])
        return Vectors(self.directions[used], direction, self.scale[rows], self.sparse[rows])

    def summed(self, members: csr_array) -> "Vectors":
        """The direction of each row's members together."""
        shares = bags.moved(bags.weighted(members, self.scale), self.direction, len(self.directions))
        return Vectors.of(shares @ self.directions, members @ self.sparse)

    def cosines(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return dots(self.dense, a, b) + (self.sparse[a] * self.sparse[b]).sum(axis=1)


def static_vectors(context: Context) -> Vectors:
    """The document's topic from the static table, joined with coauthors, affiliation, venue and spelling."""
    document, names = context.corpus.document, context.names
    shares = [
        (0.40, bags.weighted(context.coauthors, context.coauthor_rarity)),
        (0.15, bags.weighted(context.affiliation, bags.rarity(context.affiliation))),
        (0.05, context.venue[document]),
        (0.10, bags.one_hot(names.of)),
    ]
    sparse = hstack([bags.unit_rows(part) * np.float32(share**0.5) for share, part in shares], "csr")
    return Vectors.of(context.topic * np.float32(0.30**0.5), sparse, document)
