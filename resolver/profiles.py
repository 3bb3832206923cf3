"""A profile is the mentions taken for one person so far. These are the pairs of them worth comparing."""

import math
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

    def collaborators(self, rows: np.ndarray) -> csr_array:
        """How often each of these profiles shares a byline with each profile."""
        met = self.members[rows] @ self.scene.context.byline
        return bags.merged(met, self.of, len(self))

    @cached_property
    def reach(self) -> csr_array:
        """Which names fit which, with ones."""
        return self.scene.context.names.fits.astype(bool).astype(np.float32)

    @cached_property
    def census(self) -> list[np.ndarray]:
        """For each name: the profiles and mentions that bear it, then those with any name that fits it."""
        own = [np.bincount(self.name, weights, self.reach.shape[0]) for weights in (None, self.sizes)]
        return own + [self.reach @ counts for counts in own]

    @cached_property
    def selectiveness(self) -> np.ndarray:
        """Of each profile as a coauthor. Someone who writes with everyone says little."""
        coauthors = np.bincount(self.of, np.diff(self.scene.context.byline.indptr))
        return 1 / np.log(coauthors + math.e, dtype=np.float32)

    def candidates(
        self, live: np.ndarray, search: bool, asked: tuple[int, int] | None = None
    ) -> pd.DataFrame:
        """Pairs with a `live` profile that SIMILAR_TO joins, or, with `search`, that are among the nearest.

        `a` is the larger profile. `first` and `second` are the mentions of each that a link would join.
        The profiles of the two mentions that are `asked` about are a pair too, however far apart.
        """
        similar, names = self.scene.similar, self.scene.context.names
        first, second, score = (similar[column].to_numpy() for column in ("a", "b", "score"))
        a, b = self.of[first], self.of[second]
        kept = (a != b) & (live[a] | live[b])
        first, second, score, near = first[kept], second[kept], score[kept], score[kept]
        if search:
            a, b, cosine = self._nearest(live)
            first, second = np.append(first, self.speaker[a]), np.append(second, self.speaker[b])
            score, near = np.append(score, np.zeros_like(cosine)), np.append(near, cosine)
        if asked:
            both = self.scene.vectors.summed(self.members[self.of[list(asked)]])
            first, second = np.append(first, asked[0]), np.append(second, asked[1])
            score, near = (
                np.append(score, np.float32(0)),
                np.append(near, both.cosines(*np.array([[0], [1]]))),
            )
        a, b = self.of[first], self.of[second]
        swap = (self.sizes[a] < self.sizes[b]) | ((self.sizes[a] == self.sizes[b]) & (a > b))
        a, b = np.where(swap, b, a), np.where(swap, a, b)
        first, second = np.where(swap, second, first), np.where(swap, first, second)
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

    def _nearest(self, live: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Only profiles whose names fit a live one's are summed up and searched."""
        forms = self.reach.shape[0]
        live = live & (self.census[2] > 1)[self.name]
        rows = np.flatnonzero((self.reach @ np.bincount(self.name[live], minlength=forms))[self.name])
        vectors = self.scene.vectors.summed(self.members[rows])
        found = nearest(vectors, self.name[rows], self.reach, rows, CANDIDATES, np.flatnonzero(live[rows]))
        return rows[found["a"]], rows[found["b"]], found["score"].to_numpy()

    def _share_a_paper(self, frame: pd.DataFrame) -> np.ndarray:
        pairs = Pairs.of(self, frame)
        return pairs.overlap(pairs.documents, np.ones(pairs.documents.shape[1]))[0] > 0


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
        return bags.merged(self.members, corpus.document, len(corpus.documents))

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.profiles.sizes[self.rows]

    @cached_property
    def collaborators(self) -> csr_array:
        return self.profiles.collaborators(self.rows)

    def overlap(self, counts: csr_array, weights: np.ndarray) -> np.ndarray:
        return overlap(counts, weights, self.sizes, self.a, self.b)

    def both(self, values: np.ndarray) -> list[np.ndarray]:
        return [values[self.a], values[self.b]]

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Of a value for each mention, over each profile."""
        return np.add.reduceat(values[self.members.indices], self.members.indptr[:-1]) / self.sizes
