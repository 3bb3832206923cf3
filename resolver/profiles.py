"""A profile is the mentions taken for one person so far. These are the pairs of them worth comparing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.resolver import bags
from namesakes.resolver.neighbours import nearest
from namesakes.resolver.overlap import overlap
from namesakes.resolver.scene import Scene

CANDIDATES = 6


@dataclass(frozen=True)
class Profiles:
    scene: Scene
    of: np.ndarray  # each mention's profile

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.of)

    @cached_property
    def members(self) -> csr_array:
        return bags.one_hot(self.of).T.tocsr()

    @cached_property
    def speaker(self) -> np.ndarray:
        """The first mention with the profile's fullest name."""
        names = self.scene.context.names
        rank = names.fullness[names.of].astype(np.int64) * len(self.of) - np.arange(len(self.of))
        return -np.maximum.reduceat(rank[self.members.indices], self.members.indptr[:-1]) % len(self.of)

    @cached_property
    def name(self) -> np.ndarray:
        return self.scene.context.names.of[self.speaker]

    @cached_property
    def collaborators(self) -> csr_array:
        """How often each two profiles share a byline."""
        return self.members @ (self.scene.context.byline @ bags.one_hot(self.of))

    def candidates(self, live: np.ndarray, search: bool) -> pd.DataFrame:
        """Pairs with a `live` profile that SIMILAR_TO joins, or, with `search`, that are among the nearest.

        `a` is the larger profile. `first` and `second` are the mentions that a link would join.
        """
        similar, names = self.scene.similar, self.scene.context.names
        first, second, score = (similar[column].to_numpy() for column in ("a", "b", "score"))
        a, b = self.of[first], self.of[second]
        kept = (a != b) & (live[a] | live[b])
        first, second, score, near = first[kept], second[kept], score[kept], score[kept]
        if search:
            vectors = self.scene.vectors.summed(self.members)
            found = nearest(
                vectors, self.name, names.fits, np.arange(len(self)), CANDIDATES, np.flatnonzero(live)
            )
            first, second = (
                np.append(first, self.speaker[found["a"]]),
                np.append(second, self.speaker[found["b"]]),
            )
            score, near = np.append(score, np.zeros(len(found), np.float32)), np.append(near, found["score"])
        a, b = self.of[first], self.of[second]
        swap = (self.sizes[a] < self.sizes[b]) | ((self.sizes[a] == self.sizes[b]) & (a > b))
        a, b = np.where(swap, b, a), np.where(swap, a, b)
        order = np.lexsort((-score, a * len(self) + b))
        starts = np.flatnonzero(np.diff((a * len(self) + b)[order], prepend=-1))
        best = order[starts]
        pairs = pd.DataFrame(
            {"a": a[best], "b": b[best], "first": first[best], "second": second[best], "closest": score[best]}
        )
        pairs["edges"] = np.add.reduceat(score[order] > 0, starts, dtype=np.float32)
        pairs["near"] = np.maximum.reduceat(near[order], starts)
        pairs["agreement"] = names.agreement(self.name[pairs["a"]], self.name[pairs["b"]])
        return pairs[(pairs["agreement"] > 0) & ~self._share_a_paper(pairs)].reset_index(drop=True)

    def _share_a_paper(self, pairs: pd.DataFrame) -> np.ndarray:
        papers = self.members @ bags.one_hot(self.scene.corpus.document)
        ones = np.ones(papers.shape[1], np.float32)
        return overlap(papers, ones, self.sizes, pairs["a"].to_numpy(), pairs["b"].to_numpy())[0] > 0


@dataclass(frozen=True)
class Pairs:
    """Some candidates. Only their own profiles are summed up, so `a` and `b` are places in `rows`."""

    profiles: Profiles
    frame: pd.DataFrame
    rows: np.ndarray
    a: np.ndarray
    b: np.ndarray

    @classmethod
    def of(cls, profiles: Profiles, frame: pd.DataFrame) -> Self:
        a, b = frame["a"].to_numpy(), frame["b"].to_numpy()
        used = np.zeros(len(profiles), bool)
        used[a] = used[b] = True
        place = np.cumsum(used) - 1
        return cls(profiles, frame, np.flatnonzero(used), place[a], place[b])

    @property
    def scene(self) -> Scene:
        return self.profiles.scene

    @cached_property
    def members(self) -> csr_array:
        return self.profiles.members[self.rows]

    @cached_property
    def documents(self) -> csr_array:
        corpus = self.scene.corpus
        return self.members @ bags.one_hot(corpus.document, len(corpus.documents))

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.profiles.sizes[self.rows]

    def overlap(self, counts: csr_array, weights: np.ndarray) -> np.ndarray:
        return overlap(counts, weights, self.sizes, self.a, self.b)

    def both(self, values: np.ndarray) -> list[np.ndarray]:
        return [values[self.a], values[self.b]]

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Of a value for each mention, over each profile."""
        return self.members @ values.astype(np.float32) / self.sizes
