"""One partition's pairs of profiles, with all that is known of them and nothing of the rest of the corpus."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.resolver.bags import Bag
from namesakes.resolver.overlap import overlap
from namesakes.resolver.partitions import narrowed
from namesakes.resolver.profiles import Profiles


class Tokens(NamedTuple):
    """Profiles have tokens through their mentions, their documents or their collaborators."""

    through: csr_array  # a row for each profile, and a column for each row of the bag
    bag: Bag


@dataclass(frozen=True)
class Pairs:
    frame: pd.DataFrame  # some of the candidates
    a: np.ndarray  # the larger profile of each, as a row of `profiles`
    b: np.ndarray
    agreement: np.ndarray  # of their names: a row for each part of Agreement
    profiles: pd.DataFrame  # as `Profiles.facts` gives them
    tokens: dict[str, Tokens]
    documents: csr_array  # a row for each profile, and a column for each row of the arrays below
    year: np.ndarray
    topic: np.ndarray
    field: np.ndarray

    @classmethod
    def of(cls, profiles: Profiles, frame: pd.DataFrame) -> Self:
        context = profiles.scene.context
        place, rows = pd.factorize(np.append(frame["a"], frame["b"]))
        a, b = np.split(place, 2)
        members, mentions = narrowed(profiles.members[rows])
        documents, papers = narrowed(profiles.documents(rows))
        collaborators, met = narrowed(profiles.collaborators[rows])
        communities = profiles.scene.circles
        tokens = {
            name: Tokens(through, _cut(bag, kept))
            for through, kept, named in (
                (members, mentions, context.mention_bags | communities),
                (documents, papers, context.document_bags),
                (collaborators, met, profiles.bags),
            )
            for name, bag in named.items()
        }
        agreement = context.names.agreements[frame["agreement"]].T
        about = (each[papers] for each in (context.year, context.topic, context.field))
        return cls(frame, a, b, agreement, profiles.facts(rows), tokens, documents, *about)

    @property
    def sizes(self) -> np.ndarray:
        return self.profiles["size"].to_numpy()

    def overlap(self, name: str) -> np.ndarray:
        through, (counts, weights) = self.tokens[name]
        return overlap(through @ counts, weights, self.sizes, self.a, self.b)

    def both(self, values: str | np.ndarray) -> list[np.ndarray]:
        """A value of each profile, or the column of `profiles` with that name, for `a` and for `b`."""
        values = self.profiles[values].to_numpy() if isinstance(values, str) else values
        return [values[self.a], values[self.b]]


def _cut(bag: Bag, rows: np.ndarray) -> Bag:
    counts, columns = narrowed(bag.counts[rows])
    return Bag(counts, bag.weights[columns])
