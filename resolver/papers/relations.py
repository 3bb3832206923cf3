"""What the hidden Markov random field is given: names' papers, their attributes and their relations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver import bags
from namesakes.resolver.context import Context
from namesakes.resolver.grouping import Grouping
from namesakes.resolver.papers.hmrf import Block
from namesakes.resolver.papers.likeness import attributes
from namesakes.resolver.papers.network import pruned
from namesakes.resolver.scene import Scene
from namesakes.resolver.vectors import Vectors

WEIGHTS = {
    "venue": 0.01,
    "coauthor": 1.0,
    "citation": 0.6,
    "feedback": 10.0,
    "coauthors of coauthors": 0.04,  # at two steps; at three, its square
    "similar": 0.5,  # not in the paper: an edge of the network of near mentions, times its cosine
}
SHARES = {"topic": 0.4, "title": 0.2, "venue": 0.2, "affiliation": 0.15, "coauthors": 0.05}
# What one more person costs, from a common name to a rare one. The paper has only common names.
RARITY, SURPRISE = [14, 22], [1.0, 10.0]
CLASH = 1.0  # for two mentions whose names clash, as middle initials may, or that are on one paper
CROWD = 1000
LARGEST = 5000


def name_blocks(context: Context) -> np.ndarray:
    """A number for each family and first name.

    Where some have only the initial, all with that initial are one block, unless it would be a CROWD.
    """
    names = pd.DataFrame([(form.key, form.first) for form in context.names.forms], columns=["key", "first"])
    names["mentions"], names["initial"] = np.bincount(context.names.of), names["first"].str.len() <= 1
    keys = names.groupby("key")
    names.loc[keys["initial"].transform("any") & (keys["mentions"].transform("sum") <= CROWD), "first"] = ""
    return names.groupby(["key", "first"]).ngroup().to_numpy()[context.names.of]


def shared_names(context: Context) -> Iterator[np.ndarray]:
    """The rows of each block that has several."""
    blocks = name_blocks(context)
    return (rows for rows in pd.Series(blocks).groupby(blocks).indices.values() if len(rows) > 1)


@dataclass(frozen=True)
class Relations:
    scene: Scene

    def block(self, rows: np.ndarray, weights: Mapping[str, float] = WEIGHTS) -> Block:
        context = self.scene.context
        if len(rows) > LARGEST:
            raise NamesakesError(
                f"{len(rows):,} mentions are called {context.corpus.mentions['name'].iloc[rows[0]]}, and "
                f"hmrf compares all pairs of them. It takes up to {LARGEST:,}: use --method collective."
            )
        found = self.between(rows)
        feedback = weights["feedback"] * found.pop("feedback")
        steps = weights["coauthors of coauthors"] ** found.pop("coauthors of coauthors")
        relations = steps + sum(weights[name] * pairs for name, pairs in found.items())
        form, paper = context.names.of[rows], self.scene.rules.paper[rows]
        clash = (context.names.fits[form][:, form].toarray() == 0) | (paper[:, None] == paper)
        surprise = np.interp(context.rarity.whole[form].min(), RARITY, SURPRISE)
        return Block(*self.features(rows), relations, feedback - CLASH * clash, float(surprise))

    def features(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        dense, sparse = self._vectors.dense[rows], self._vectors.sparse[rows]
        columns, counts = np.unique(sparse.indices, return_counts=True)
        features = np.hstack([dense, _narrowed(sparse, columns[counts > 1])])
        return features, (1 - (features**2).sum(axis=1)).clip(0)

    def between(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """Each relation, as a matrix over pairs. For coauthors of coauthors it holds the steps, less one."""
        context, document = self.scene.context, self.scene.corpus.document[rows]
        own = context.names.of[rows]
        near = _without(context.coauthor_names[rows], own)
        further = _without(near @ self._collaborators, own)  # never by way of the name in question
        at_one, at_two, at_three = _meet(near, near), _meet(near, further), _meet(further, further)
        venue = self._venue[document]
        return {
            "venue": (venue[:, None] == venue) & (venue >= 0),
            "coauthor": at_one,
            "citation": _narrowed(self._citations[document], document) > 0,
            "feedback": self._feedback(rows),
            "coauthors of coauthors": np.select([at_one, at_two, at_three], [np.inf, 1, 2], np.inf),
            "similar": _narrowed(self._similar[rows], rows),
        }

    def _feedback(self, rows: np.ndarray) -> np.ndarray:
        """1 where curators or identifiers say one person, and -1 where they say two."""
        grouping, marked = self._grouping, self._marked
        groups, place = np.unique([grouping.group[row] for row in rows.tolist()], return_inverse=True)
        said = np.eye(len(groups))
        asked = [(at, group) for at, group in enumerate(groups.tolist()) if group in marked]
        for i, a in asked:
            for j, b in asked:
                if i < j and not grouping.allows(a, b):
                    said[i, j] = said[j, i] = -1
        return said[place][:, place]

    @cached_property
    def _grouping(self) -> Grouping:
        return Grouping(self.scene.rules)

    @cached_property
    def _marked(self) -> set[int]:
        return {self._grouping.group[row] for row in self.scene.rules.marks}

    @cached_property
    def _vectors(self) -> Vectors:
        scene = self.scene
        dense = scene.context.topic[scene.corpus.document]
        parts = [bag * np.float32(SHARES[part] ** 0.5) for part, bag in attributes(scene.context).items()]
        return Vectors.of(dense * np.float32(SHARES["topic"] ** 0.5), hstack(parts, "csr"))

    @cached_property
    def _venue(self) -> np.ndarray:
        return pd.factorize(self.scene.corpus.documents["venue"].str.lower().replace("", None))[0]

    @cached_property
    def _collaborators(self) -> csr_array:
        context = self.scene.context
        return (bags.one_hot(context.names.of).T @ context.coauthor_names).tocsr()

    @cached_property
    def _citations(self) -> csr_array:
        documents = self.scene.corpus.documents
        ids = [
            documents["id"],
            documents["doi"],
            "pmid:" + documents["pmid"],
            documents["source_ids"].explode(),
        ]
        known = pd.concat(ids).dropna().drop_duplicates()
        cited = (
            documents["references"].explode().dropna().map(pd.Series(known.index, known.to_numpy())).dropna()
        )
        return _symmetric(cited.index.to_numpy(), cited.to_numpy(int), np.ones(len(cited)), len(documents))

    @cached_property
    def _similar(self) -> csr_array:
        a, b, score = (column.to_numpy() for _, column in pruned(self.scene).items())
        return _symmetric(a, b, score.clip(0), len(self.scene.corpus))


def _symmetric(a: np.ndarray, b: np.ndarray, values: np.ndarray, size: int) -> csr_array:
    matrix = csr_array((values, (a, b)), shape=(size, size))
    return matrix.maximum(matrix.T).tocsr()


def _narrowed(matrix: csr_array, columns: np.ndarray) -> np.ndarray:
    """`matrix[:, columns]` as an array, at a cost that does not grow with the matrix's width."""
    distinct, place = np.unique(columns, return_inverse=True)
    kept = np.isin(matrix.indices, distinct)
    row = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    found = np.zeros((matrix.shape[0], len(distinct)), np.float32)
    found[row[kept], distinct.searchsorted(matrix.indices[kept])] = matrix.data[kept]
    return found[:, place]


def _without(matrix: csr_array, columns: np.ndarray) -> csr_array:
    matrix.data[np.isin(matrix.indices, columns)] = 0
    matrix.eliminate_zeros()
    return matrix


def _meet(first: csr_array, second: csr_array) -> np.ndarray:
    """Whether one row of a pair, in `first`, shares a column with the other, in `second`."""
    columns = np.intersect1d(first.indices, second.indices)
    shared = _narrowed(first, columns) @ _narrowed(second, columns).T > 0
    return shared | shared.T
