"""Rounds of merging, from sure to merely likely. Each compares the profiles that the last one left."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from namesakes.resolver.features import describe
from namesakes.resolver.grouping import Grouping
from namesakes.resolver.links import assign, links_within
from namesakes.resolver.profiles import Pairs, Profiles
from namesakes.resolver.scene import Scene

BARS = (0.98, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.5)
SURE = 0.98  # above this, a profile may join any number of others in one round
HOPE = 0.1  # an unchanged profile with no candidate above this stops looking

Classifier = Callable[[Pairs, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Round:
    pairs: Pairs
    table: np.ndarray  # of features
    probability: np.ndarray
    joined: np.ndarray  # the pairs that were joined, in order
    people: np.ndarray  # each mention's profile afterwards


def rounds(scene: Scene, classify: Classifier) -> Iterator[Round]:
    grouping = Grouping(scene.rules, scene.context.names)
    live = ~scene.corpus.in_chain
    if scene.kept is not None:
        live &= scene.kept < 0
        grouping.keep(links_within(scene.kept))
    people, best = grouping.labels(), np.full(len(live), np.nan, np.float32)
    for number, bar in enumerate(BARS):
        profiles = Profiles(scene, people)
        frame = profiles.candidates(np.bincount(people, live) > 0, search=number > 0)
        if frame.empty:
            continue
        pairs = compared(profiles, frame, best)
        table = describe(pairs)
        probability = classify(pairs, table)
        joined = _join(grouping, pairs, np.where(_outbid(pairs, probability, bar), 0, probability), bar)
        people = grouping.labels()
        yield Round(pairs, table, probability, joined, people)
        if number > 0:
            hopeful = frame[probability >= HOPE]
            live &= np.isin(profiles.of, np.append(hopeful["a"], hopeful["b"]))


def compared(profiles: Profiles, frame: pd.DataFrame, best: np.ndarray) -> Pairs:
    a, b, near = (frame[column].to_numpy() for column in ("a", "b", "near"))
    lead_a, lead_b = np.split(_leads(np.append(a, b), np.tile(near, 2), len(profiles)), 2)
    return Pairs.of(profiles, frame.assign(lead_a=lead_a, lead_b=lead_b, earlier_a=0, earlier_b=0))


def _leads(profile: np.ndarray, score: np.ndarray, count: int) -> np.ndarray:
    """Each score, less the best other score of the same profile."""
    best, second = np.zeros(count, score.dtype), np.zeros(count, score.dtype)
    np.maximum.at(best, profile, score)
    top = score == best[profile]
    np.maximum.at(second, profile[~top], score[~top])
    second = np.where(np.bincount(profile[top], minlength=count) > 1, best, second)
    return score - np.where(top, second[profile], best[profile])


def _outbid(pairs: Pairs, probability: np.ndarray, bar: float) -> np.ndarray:
    """Lone mentions of one paper that want the same profile are assigned together. These pairs lose."""
    lone = np.flatnonzero((pairs.sizes[pairs.b] == 1) & (pairs.sizes[pairs.a] > 1) & (probability >= bar))
    frame = pairs.frame.iloc[lone]
    paper = pairs.scene.corpus.document[pairs.profiles.speaker[frame["b"]]]
    bids = frame[["a", "b"]].assign(paper=paper, probability=probability[lone])
    lost = np.zeros(len(probability), bool)
    contested = bids["paper"].isin(bids.loc[bids.duplicated(["paper", "a"]), "paper"])
    for _, rivals in bids[contested].groupby("paper"):
        mention, person = pd.factorize(rivals["b"])[0], pd.factorize(rivals["a"])[0]
        scores = np.zeros((mention.max() + 1, person.max() + 1))
        scores[mention, person] = rivals["probability"]
        lost[rivals.index] = assign(scores, 1 - bar)[mention] != person
    return lost


def _join(grouping: Grouping, pairs: Pairs, probability: np.ndarray, bar: float) -> np.ndarray:
    """Best first. Unless sure, a profile that has just changed is not taken into a larger one."""
    order = np.flatnonzero(probability >= bar)
    order = order[np.argsort(-probability[order], kind="stable")]
    columns = (pairs.frame[column].to_numpy()[order].tolist() for column in ("a", "b", "first", "second"))
    changed: set[int] = set()
    joined = []
    for row, sure, a, b, first, second in zip(
        order.tolist(), (probability[order] >= SURE).tolist(), *columns, strict=True
    ):
        if (sure or b not in changed) and grouping.join(first, second):
            changed.update((a, b))
            joined.append(row)
    return np.array(joined, np.int64)
