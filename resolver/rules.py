"""The hard rules, which hold under every method. An earlier rule outranks a later one.

1. Mentions that a curator put apart stay apart, and those put together stay together.
2. Mentions with one believed ORCID iD are one person.
3. Two mentions on one paper are two people. So are two with different iDs, birth years or suffixes.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from namesakes.resolver.blocking import Names
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.identifiers import believed_orcids
from namesakes.resolver.links import links, links_within

Marks = dict[Hashable, frozenset[Hashable]]
"""Two groups conflict when both have a kind of mark and share no value of it."""

Sides = Sequence[Sequence[int]]
"""One decision, in mention rows: each side is one person, and no two sides are the same person."""

SET_APART = frozenset([0])  # the mark of a decision's first side
GENERATIONS = {"jr": 2, "ii": 2, "2nd": 2, "sr": 1, "iii": 3, "3rd": 3, "iv": 4, "4th": 4}


@dataclass(frozen=True)
class Rules:
    paper: np.ndarray  # each mention's document; a mention in a chain has a number of its own
    orcids: pd.Series
    marks: dict[int, Marks]
    curated: pd.DataFrame  # links

    @classmethod
    def of(cls, corpus: Corpus, names: Names, decisions: Sequence[Sides] = ()) -> Self:
        return cls.believing(corpus, believed_orcids(corpus, names), decisions)

    @classmethod
    def believing(cls, corpus: Corpus, orcids: pd.Series, decisions: Sequence[Sides]) -> Self:
        mentions = corpus.mentions
        born = mentions["dates"][mentions["dates"] != ""].str.extract(r"^(\d{3,4})-", expand=False)
        suffix = mentions["suffix"][mentions["suffix"] != ""].str.lower().str.strip(".").map(GENERATIONS)
        marks: dict[int, Marks] = defaultdict(dict)
        for kind, values in (("orcid", orcids), ("born", born.dropna()), ("suffix", suffix.dropna())):
            for row, value in values.items():
                marks[row][kind] = frozenset([value])
        together: list[tuple[int, int]] = []
        for number, sides in enumerate(decisions):
            for side, rows in enumerate(sides):
                together += [(row, rows[0]) for row in rows[1:]]
                for row in rows if len(sides) > 1 else ():
                    marks[row][number] = frozenset([side])
        paper = np.where(corpus.in_chain, -1 - np.arange(len(corpus)), corpus.document)
        return cls(paper, orcids, dict(marks), links(*np.array(together, np.int64).reshape(-1, 2).T))

    @property
    def identified(self) -> pd.DataFrame:
        """Links between mentions with one iD."""
        ids = np.full(len(self.paper), -1)
        ids[self.orcids.index] = pd.factorize(self.orcids)[0]
        return pd.concat([self.detours(ids), links_within(ids)], ignore_index=True)

    def detours(self, groups: np.ndarray) -> pd.DataFrame:
        """Links that hold the rest of each group together, round the mentions that a curator set apart."""
        apart = [
            row
            for row, marks in self.marks.items()
            if any(is_curators(kind) and marks[kind] == SET_APART for kind in marks)
        ]
        rest = np.where(np.isin(groups, groups[apart]), groups, -1)
        if apart:
            together = components(self.curated, len(groups))
            rest[np.isin(together, together[apart])] = -1
        return links_within(rest)

    def spread(self, groups: np.ndarray) -> np.ndarray:
        """Moves a group's second mention on a paper to a second group, so the first stays in one piece."""
        repeat = pd.Series(groups).groupby([groups, self.paper]).cumcount().to_numpy()
        return groups + repeat * (groups.max(initial=0) + 1)


def is_curators(kind: Hashable) -> bool:
    return isinstance(kind, int)


def components(links: pd.DataFrame, mentions: int) -> np.ndarray:
    ends = links["mention"].to_numpy(np.int64), links["antecedent"].to_numpy(np.int64)
    return connected_components(coo_array((np.ones(len(links)), ends), (mentions, mentions)), directed=False)[
        1
    ]
