"""The narrators found so far: which pairs are worth comparing, and the evidence that a pair is one person."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from namesakes.resolver.chain_names import ChainNames, beside, tally

# A part of a name, where it is sought in the other name, and the log-odds lost if it is not there:
# first for any difference, then for one that no slip of the pen explains.
CONFLICTS = [
    ("kunya", "kunya", 4.0, 4.0),
    ("ism", "ism", 3.0, 6.0),
    ("father", "nasab", 2.0, 5.0),
    ("grandfather", "nasab", 3.0, 4.0),
    ("nasab", "family", 0.0, 1.0),
    ("bynames", "family", 0.0, 2.0),
]
SAME_FORM = 3.0
SAME_RELATIVE = 6.0  # both are the father, or both the uncle, of one narrator
SAME_CHAIN = -6.0  # a chain seldom passes through a person twice
STRANGER = -2.0  # the most that an unexpected neighbour costs

UNSEEN = 100  # names imagined beside the corpus's own, so that a small corpus makes nothing look common
USUAL = 0.2  # a word in this share of a narrator's names is fully theirs
PROPOSED = 8  # narrators under one key


class Narrators:
    """Profiles of the people into which `person` sorts the mentions, numbered from 0."""

    def __init__(self, names: ChainNames, person: np.ndarray) -> None:
        self.names, self.person = names, person
        self.size = np.bincount(person)
        self.forms = self._tally(names.form)
        # A form that is copied a thousand times must not drown the rare, full one.
        weights = self.forms.sqrt()
        self.shares = {}
        for part, words in names.parts.items():
            stated = weights @ (_breadth(words) > 0)
            self.shares[part] = (weights @ words).multiply(1 / stated.clip(min=1)[:, None]).tocsr()

    @cached_property
    def spokesman(self) -> np.ndarray:
        """Each narrator's first mention in their commonest form."""
        order = np.lexsort((-self.forms[self.person, self.names.form], self.person))
        return order[np.cumsum(self.size) - self.size]

    def candidates(self) -> tuple[np.ndarray, np.ndarray]:
        """Pairs that share a key, the one with the vaguer name first.

        Under each key only its most frequent holders are proposed, so the pairs grow as the corpus does.
        """
        names = self.names
        called = (names.parts["ism"] + names.parts["kunya"])[names.form].tocoo()
        with_neighbours = [
            self._with_neighbour(called.row, called.col, side) for side in (names.teacher, names.student)
        ]
        keys = hstack([self.forms @ names.keys, *with_neighbours, self._relatives], format="coo")
        order = np.lexsort((-self.size[keys.row], -keys.data, keys.col))
        holder, key = keys.row[order], keys.col[order]
        leads = np.arange(len(key)) - key.searchsorted(key) < PROPOSED
        meet = keys.tocsr() @ tally(holder[leads], key[leads], keys.shape).T
        first, second = (meet + meet.T).nonzero()
        fullness = np.sum([_breadth(self.shares[part]) for part in ("kunya", "ism", "family")], axis=0)
        rank = np.lexsort((self.size, fullness)).argsort()
        vaguer = rank[first] < rank[second]
        return first[vaguer], second[vaguer]

    def evidence(self, first: np.ndarray, second: np.ndarray) -> pd.DataFrame:
        """Weights for each pair, each asking how well the better attested narrator explains the other."""
        swap = self.size[first] > self.size[second]
        a, b = np.where(swap, second, first), np.where(swap, first, second)
        return pd.DataFrame(
            {
                "name": self._agreement(a, b) - self._conflict(a, b),
                "teachers": self._company(self.names.teacher, a, b),
                "students": self._company(self.names.student, a, b),
                "kinship": SAME_RELATIVE * (self._overlap(self._relatives, a, b) > 0),
                "same chain": SAME_CHAIN * self._overlap(self._tally(self.names.document), a, b),
                "prior": np.log(self.size[b] * np.sqrt(self.size[a]) / (self.forms.shape[1] + UNSEEN)),
            }
        )

    def _agreement(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """A shared word counts for as much as it is rare among the corpus's forms."""
        weight = SAME_FORM * self._overlap(self.forms.multiply(1 / self.names.bearers).tocsr(), a, b)
        for part in ("kunya", "ism", "family"):
            words = self.names.parts[part]
            frequency = (words.sum(axis=0) + 0.5) / (np.count_nonzero(_breadth(words)) + UNSEEN)
            pair, word, mine, theirs = _compare(self.shares[part], a, self.shares[part], b)
            weight += np.bincount(pair, mine * np.log1p(theirs / frequency[word]), len(a))
        return weight

    def _conflict(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Only a part that both state can conflict. Either may skip a generation that the other gives."""
        weight = np.zeros(len(a))
        for part, among, *costs in CONFLICTS:
            spelt = self.shares[part], self.shares[among]
            outlined = tuple(shares @ self.names.skeletons for shares in spelt)
            stated = _breadth(spelt[0]) > 0
            both = np.flatnonzero(stated[a] & stated[b])
            for (sought, held), cost in zip((spelt, outlined), costs, strict=True):
                found = _found(sought, a[both], held, b[both]), _found(sought, b[both], held, a[both])
                weight[both] += cost * (1 - np.maximum(*found))
        return weight

    def _company(self, neighbour: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """How much likelier a's neighbours are beside b than beside anyone, with Witten-Bell smoothing."""
        met = self._tally(beside(self.person, neighbour))
        hearings = met.sum(axis=1)
        room = (hearings + _breadth(met)).clip(min=1)
        frequency = (met.sum(axis=0) + 1) / (hearings.sum() + UNSEEN)
        pair, other, mine, theirs = _compare(met.sqrt(), a, met, b)
        ratio = 1 + (theirs / frequency[other] - hearings[b[pair]]) / room[b[pair]]
        weight = np.bincount(pair, mine * np.log(ratio).clip(min=STRANGER), len(a))
        # Chains copy one another, so the neighbours are not independent: between their mean and their sum.
        return weight / np.bincount(pair, mine, len(a)).clip(min=1) ** 0.75

    def _overlap(self, counts: csr_array, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """The share of a's mentions whose value b has too."""
        pair, _, mine, theirs = _compare(counts, a, counts, b)
        return np.bincount(pair, mine * (theirs > 0), len(a)) / self.size[a]

    @cached_property
    def _relatives(self) -> csr_array:
        """Narrators by whose father, uncle and so on they are said to be."""
        mentions = np.flatnonzero(self.names.relation >= 0)
        return self._with_neighbour(mentions, self.names.relation[mentions], self.names.student)

    def _with_neighbour(self, mentions: np.ndarray, values: np.ndarray, neighbour: np.ndarray) -> csr_array:
        """Narrators by the pairs of a value and a resolved neighbour that these mentions have."""
        other = beside(self.person, neighbour)[mentions]
        column, pairs = pd.factorize(values.astype(np.int64) * len(self.size) + other.clip(min=0))
        return tally(self.person[mentions], np.where(other < 0, -1, column), (len(self.size), len(pairs)))

    def _tally(self, values: np.ndarray) -> csr_array:
        return tally(self.person, values, (len(self.size), values.max() + 1))


def _breadth(matrix: csr_array) -> np.ndarray:
    """The number of entries in each row."""
    return np.diff(matrix.indptr)


def _compare(left: csr_array, a: np.ndarray, right: csr_array, b: np.ndarray) -> tuple[np.ndarray, ...]:
    """For every entry of the rows left[a]: its pair, its column, its value, and right[b]'s value there."""
    rows = left[a]
    pair = np.repeat(np.arange(len(a)), _breadth(rows))
    right.sort_indices()
    return pair, rows.indices, rows.data, right[b[pair], rows.indices] if len(pair) else rows.data


def _found(sought: csr_array, a: np.ndarray, held: csr_array, b: np.ndarray) -> np.ndarray:
    """How much of what a states b holds too, from 0 to 1."""
    pair, _, mine, theirs = _compare(sought, a, held, b)
    return np.bincount(pair, mine * (theirs / USUAL).clip(max=1), len(a)).clip(max=1)
