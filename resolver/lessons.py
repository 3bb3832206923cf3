"""Teaches the default method's classifier, on the pairs of profiles that its own rounds bring up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

import lightgbm
import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver import bags
from namesakes.resolver.features import COLUMNS, DIRECTIONS
from namesakes.resolver.methods.collective import classify, on_static_vectors
from namesakes.resolver.rounds import Classifier, Judge, Round, rounds
from namesakes.resolver.rules import Rules, Sides
from namesakes.resolver.scene import Scene
from namesakes.resolver.trees import DEPTH, Trees

PASSES = 3  # each meets the profiles that the last one's classifier builds
TREES = 200
CORRECTIONS = 40  # trees that a user's labels add
BOOSTING = {
    "objective": "cross_entropy",
    "learning_rate": 0.085,
    "max_depth": DEPTH,
    "num_leaves": 40,
    "min_data_in_leaf": 100,
    "lambda_l2": 20,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "monotone_constraints": DIRECTIONS,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


class Labels(NamedTuple):
    """A row for each mention. Only within one labelling are different people known to differ."""

    person: csr_array
    labelling: csr_array

    @classmethod
    def of(cls, labellings: Sequence[Sides], mentions: int) -> Self:
        sides = [(number, rows) for number, sides in enumerate(labellings) for rows in sides]
        cells = np.array([(row, side) for side, (_, rows) in enumerate(sides) for row in rows], int).reshape(
            -1, 2
        )
        person = csr_array((np.ones(len(cells), np.float32), cells.T), shape=(mentions, len(sides)))
        return cls(person, person @ bags.one_hot(np.array([number for number, _ in sides], int)))


class Examples(NamedTuple):
    table: np.ndarray  # a row for each pair, and a column for each of COLUMNS
    same: (
        np.ndarray
    )  # of the labelled pairs of mentions, one from each profile, the share that are one person
    weight: np.ndarray
    mention: np.ndarray  # one of the pair's
    probability: np.ndarray  # that the round gave it

    @classmethod
    def of(cls, round: Round, labels: Labels) -> Self:
        members, (a, b) = round.profiles.members, round.pairs[["a", "b"]].to_numpy().T
        agreeing, known = (
            (counts[a] * counts[b]).sum(axis=1) for counts in (members @ part for part in labels)
        )
        rows, labelled = np.flatnonzero(known), members @ labels.person.sum(axis=1)
        return cls(
            round.notes[rows],
            agreeing[rows] / known[rows],
            np.sqrt(np.minimum(labelled[a], labelled[b])[rows]),
            round.pairs["second"].to_numpy()[rows],
            round.pairs["probability"].to_numpy()[rows],
        )

    @classmethod
    def joined(cls, parts: Iterable["Examples"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: np.ndarray) -> "Examples":
        return Examples(*(column[chosen] for column in self))


def teach(scene: Scene, labellings: Sequence[Sides], base: Trees | None = None) -> Trees:
    """A classifier from these labels alone, or `base` with a few trees added to correct it."""
    scene = on_static_vectors(scene)
    # The rounds must meet the pairs that curators have settled, to learn from them.
    scene = replace(scene, rules=Rules.of(scene.corpus, scene.context.names))
    labels, trees = Labels.of(labellings, len(scene.corpus)), base
    seen: list[Examples] = []
    for _ in range(1 if base else PASSES):
        seen += [Examples.of(round, labels) for round in rounds(scene, Judge(classifier(trees)))]
        if not sum(len(examples.same) for examples in seen):
            raise NamesakesError(
                "No two labelled mentions have names that fit, so there is nothing to learn."
            )
        trees = fit(Examples.joined(seen), base)
    assert trees
    return trees


def classifier(trees: Trees | None) -> Classifier:
    """With no trees yet, the cosine of two profiles is the first guess."""
    if trees:
        return partial(classify, trees)
    return lambda frame, table: expit(12 * (frame["near"].to_numpy() - 0.4))


def fit(examples: Examples, base: Trees | None = None) -> Trees:
    start = logit(base.probabilities(examples.table.T).clip(1e-6, 1 - 1e-6)) if base else None
    data = lightgbm.Dataset(
        examples.table, examples.same, weight=examples.weight / examples.weight.mean(), init_score=start
    )
    trees = Trees.of(lightgbm.train(BOOSTING, data, CORRECTIONS if base else TREES).dump_model(), COLUMNS)
    return base.followed_by(trees) if base else trees
