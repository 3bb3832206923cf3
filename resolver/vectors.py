"""A vector for each mention, of unit length, in a dense part and a sparse part."""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from namesakes.resolver import bags
from namesakes.resolver.context import Context
from namesakes.resolver.overlap import dots


class Vectors(NamedTuple):
    dense: np.ndarray
    sparse: csr_array

    @classmethod
    def of(cls, dense: np.ndarray, sparse: csr_array | None = None) -> Self:
        """Scales each row, the two parts together, to unit length."""
        sparse = csr_array((len(dense), 1), dtype=np.float32) if sparse is None else sparse
        squares = np.einsum("ij,ij->i", dense, dense) + sparse.power(2).sum(axis=1)
        scale = (1 / np.maximum(np.sqrt(squares), 1e-9)).astype(np.float32)
        data = sparse.data * np.repeat(scale, np.diff(sparse.indptr))
        return cls(
            dense * scale[:, None], csr_array((data, sparse.indices, sparse.indptr), shape=sparse.shape)
        )

    def summed(self, members: csr_array) -> "Vectors":
        """The direction of each row's members together."""
        return Vectors.of(members @ self.dense, members @ self.sparse)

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
    return Vectors.of((context.topic * np.float32(0.30**0.5))[document], sparse)
