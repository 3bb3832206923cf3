"""Rounds of merging, from sure to merely likely. Each compares the profiles that the last one left."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from namesakes.resolver.evidence import ENOUGH
from namesakes.resolver.executors import THREADS, executor
from namesakes.resolver.features import describe
from namesakes.resolver.grouping import Grouping
from namesakes.resolver.links import assign, links_within
from namesakes.resolver.profiles import Pairs, Profiles
from namesakes.resolver.scene import Scene

BARS = (0.98, 0.92, 0.8, 0.7, ENOUGH, ENOUGH)
SURE = 0.98  # above this, a profile may join any number of others in one round
HOPE = 0.1  # an unchanged profile with no candidate above this stops looking
PARTITION = 150_000  # pairs at most, which bounds the memory that comparing them takes

Classifier = Callable[[Pairs, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Round:
    pairs: Pairs
    table: np.ndarray  # of features
    probability: np.ndarray
    joined: np.ndarray  # the pairs that were joined, in order
    people: np.ndarray  # each mention's profile afterwards


class Judge(NamedTuple):
    """What all partitions of all rounds share."""

    scene: Scene
    classify: Classifier
    floor: float


class Partition(NamedTuple):
    profiles: Profiles | np.ndarray  # a cluster is sent only each mention's profile
    frame: pd.DataFrame


def rounds(scene: Scene, classify: Classifier, floor: float = 0) -> Iterator[Round]:
    """Pairs with a probability under `floor` are left out of each Round."""
    grouping = Grouping(scene.rules, scene.context.names)
    live = ~scene.corpus.in_chain
    if scene.kept is not None:
        live &= scene.kept < 0
        grouping.keep(links_within(scene.kept))
    people = grouping.labels()
    with executor(Judge(scene, classify, floor), scene.scheduler) as spread:
        for number, bar in enumerate(BARS):
            profiles = Profiles(scene, people)
            frame = profiles.candidates(np.bincount(people, live) > 0, search=number > 0)
            if frame.empty:
                continue
            sent = people if scene.scheduler else profiles
            parts = [Partition(sent, part) for part in _partitions(profiles, with_leads(profiles, frame))]
            frames, tables, probabilities = zip(*spread(judged, parts), strict=True)
            frame, probability = pd.concat(frames, ignore_index=True), np.concatenate(probabilities)
            pairs = Pairs.of(profiles, frame)
            joined = _join(grouping, pairs, np.where(_outbid(pairs, probability, bar), 0, probability), bar)
            people = grouping.labels()
            yield Round(pairs, np.hstack(tables), probability, joined, people)
            if number > 0:
                hopeful = frame.loc[probability >= HOPE, ["a", "b"]].to_numpy().ravel()
                live &= (np.bincount(hopeful, minlength=len(profiles)) > 0)[profiles.of]


def judged(judge: Judge, partition: Partition) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """A pure function of the corpus and the last round's people, so it can run anywhere."""
    profiles, frame = partition
    pairs = Pairs.of(profiles if isinstance(profiles, Profiles) else Profiles(judge.scene, profiles), frame)
    table = describe(pairs)
    probability = judge.classify(pairs, table)
    kept = probability >= judge.floor
    return frame[kept], table[:, kept], probability[kept]


def _partitions(profiles: Profiles, frame: pd.DataFrame) -> list[pd.DataFrame]:
    """Pairs stand in order of name, so that a partition holds whole blocks but for its first and last."""
    frame = frame.iloc[np.argsort(profiles.scene.context.block[profiles.name[frame["a"]]], kind="stable")]
    count = max(-(-len(frame) // PARTITION), THREADS if len(frame) > 2000 else 1)
    return [frame.iloc[rows] for rows in np.array_split(np.arange(len(frame)), count)]


def with_leads(profiles: Profiles, frame: pd.DataFrame) -> pd.DataFrame:
    a, b, near = (frame[column].to_numpy() for column in ("a", "b", "near"))
    lead_a, lead_b = np.split(_leads(np.append(a, b), np.tile(near, 2), len(profiles)), 2)
    return frame.assign(lead_a=lead_a, lead_b=lead_b)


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
    first, second = (pairs.frame[column].to_numpy()[order] for column in ("first", "second"))
    return order[grouping.join_all(first, second, timid=probability[order] < SURE)]
