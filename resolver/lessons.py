"""Teaches the default method's classifier, on the pairs of profiles that its own rounds bring up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import lightgbm
import numpy as np

from namesakes.resolver import bags
from namesakes.resolver.features import COLUMNS, DIRECTIONS
from namesakes.resolver.rounds import Round
from namesakes.resolver.trees import DEPTH, Trees

TREES = 250
BOOSTING = {
    "objective": "cross_entropy",
    "learning_rate": 0.07,
    "max_depth": DEPTH,
    "num_leaves": 40,
    "min_data_in_leaf": 60,
    "lambda_l2": 20,
    "feature_fraction": 0.5,
    "max_bin": 63,
    "monotone_constraints": DIRECTIONS,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


class Examples(NamedTuple):
    table: np.ndarray  # a row for each pair, and a column for each of COLUMNS
    same: (
        np.ndarray
    )  # the share of the pairs of labelled mentions, one from each profile, that are one person
    weight: np.ndarray
    mention: np.ndarray  # one of the pair's

    @classmethod
    def of(cls, round: Round, gold: np.ndarray) -> Self:
        """`gold` numbers each mention's person, and is -1 where that is unknown."""
        pairs = round.pairs
        people = pairs.members @ bags.one_hot(gold)
        known_a, known_b = pairs.both(people.sum(axis=1))
        rows = np.flatnonzero(known_a * known_b)
        agreeing = (people[pairs.a[rows]] * people[pairs.b[rows]]).sum(axis=1)
        at_stake = np.sqrt(np.minimum(known_a, known_b)[rows])
        return cls(
            round.table[:, rows].T,
            agreeing / (known_a * known_b)[rows],
            at_stake,
            pairs.frame["first"].to_numpy()[rows],
        )

    @classmethod
    def joined(cls, parts: Iterable["Examples"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: np.ndarray) -> "Examples":
        return Examples(*(column[chosen] for column in self))


def fit(examples: Examples, without: Sequence[str] = ()) -> Trees:
    table = examples.table.copy()
    table[:, [COLUMNS.index(column) for column in without]] = 0
    data = lightgbm.Dataset(table, examples.same, weight=examples.weight / examples.weight.mean())
    return Trees.of(lightgbm.train(BOOSTING, data, TREES).dump_model(), COLUMNS)
