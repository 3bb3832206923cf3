"""Rounds of merging, from sure to merely likely. Each compares the profiles that the last one left."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from namesakes.resolver.candidates import candidates, near, similar
from namesakes.resolver.evidence import ENOUGH
from namesakes.resolver.executors import Workers, workers
from namesakes.resolver.features import describe
from namesakes.resolver.grouping import Grouping
from namesakes.resolver.links import assign, links, links_within
from namesakes.resolver.pairs import Pairs
from namesakes.resolver.partitions import spans
from namesakes.resolver.profiles import Profiles
from namesakes.resolver.rules import components
from namesakes.resolver.scene import Scene

BARS = (0.98, 0.92, 0.8, 0.7, ENOUGH, ENOUGH)
SURE = 0.98  # above this, a profile may join any number of others in one round
HOPE = 0.1  # an unchanged profile with no candidate above this stops looking

Classifier = Callable[[pd.DataFrame, np.ndarray], np.ndarray]  # from candidates and their table of features


class Judge(NamedTuple):
    classify: Classifier
    floor: float = 0  # pairs with a lower probability are forgotten
    note: Callable[[np.ndarray], np.ndarray] = np.transpose  # what to keep of the table: a row for each pair

    def verdicts(self, pairs: Pairs) -> tuple[pd.DataFrame, np.ndarray]:
        """A pure function of one partition, so it can run anywhere."""
        table = describe(pairs)
        probability = self.classify(pairs.frame, table)
        kept = probability >= self.floor
        frame = pairs.frame[["a", "b", "first", "second"]].assign(probability=probability)
        return frame[kept], self.note(table[:, kept])


@dataclass(frozen=True)
class Round:
    profiles: Profiles
    pairs: pd.DataFrame  # `a`, `b`, `first` and `second` as in the candidates, and their `probability`
    notes: np.ndarray
    joined: np.ndarray  # the pairs that were joined, in order
    people: np.ndarray  # each mention's profile afterwards


def rounds(scene: Scene, judge: Judge) -> Iterator[Round]:
    grouping = Grouping(scene.rules, scene.context.names)
    live = ~scene.corpus.in_chain
    if scene.kept is not None:
        live &= scene.kept < 0
        grouping.keep(links_within(scene.kept))
    people = grouping.labels()
    with workers(scene.scheduler) as pool:
        for number, bar in enumerate(BARS):
            profiles = Profiles(scene, people)
            if not (parts := _judged(profiles, np.bincount(people, live) > 0, number > 0, judge, pool)):
                continue
            pairs = pd.concat([frame for frame, _ in parts], ignore_index=True)
            joined = _join(
                grouping, pairs, np.where(_outbid(profiles, pairs, bar), 0, pairs["probability"]), bar
            )
            people = grouping.labels()
            yield Round(profiles, pairs, np.vstack([notes for _, notes in parts]), joined, people)
            if number > 0:
                hopeful = pairs.loc[pairs["probability"] >= HOPE, ["a", "b"]].to_numpy().ravel()
                live &= (np.bincount(hopeful, minlength=len(profiles)) > 0)[profiles.of]


def _judged(
    profiles: Profiles, live: np.ndarray, search: bool, judge: Judge, pool: Workers
) -> list[tuple[pd.DataFrame, np.ndarray]]:
    """Candidates stand in order of name, so a partition holds whole blocks but for its first and last."""
    frame = candidates(profiles, similar(profiles, live), *([near(profiles, live, pool)] if search else []))
    if frame.empty:
        return []
    ends = frame[["a", "b"]].to_numpy()
    mentions = profiles.sizes / np.bincount(ends.ravel(), minlength=len(profiles)).clip(min=1)
    parts = spans(1 + mentions[ends[:, 0]] + mentions[ends[:, 1]])
    return pool.run(lambda rows: partial(judge.verdicts, Pairs.of(profiles, frame.iloc[rows])), parts)


def _outbid(profiles: Profiles, pairs: pd.DataFrame, bar: float) -> np.ndarray:
    """Lone mentions of one paper that want the same profile are assigned together. These pairs lose."""
    sizes = profiles.sizes
    bids = pairs[(sizes[pairs["b"]] == 1) & (sizes[pairs["a"]] > 1) & (pairs["probability"] >= bar)]
    paper = profiles.scene.corpus.document[bids["second"]]
    bidder, wanted = pd.factorize(bids["b"])[0], pd.factorize(paper * len(profiles) + bids["a"].to_numpy())[0]
    contest = components(links(bidder, len(bids) + wanted), 2 * len(bids))[bidder]
    contested = np.isin(contest, contest[np.bincount(wanted)[wanted] > 1])
    lost = np.zeros(len(pairs), bool)
    for _, rivals in bids[contested].groupby(contest[contested]):
        mention, person = pd.factorize(rivals["b"])[0], pd.factorize(rivals["a"])[0]
        scores = np.zeros((mention.max() + 1, person.max() + 1))
        scores[mention, person] = rivals["probability"]
        lost[rivals.index] = assign(scores, 1 - bar)[mention] != person
    return lost


def _join(grouping: Grouping, pairs: pd.DataFrame, probability: np.ndarray, bar: float) -> np.ndarray:
    """Best first. Unless sure, a profile that has just changed is not taken into a larger one."""
    order = np.flatnonzero(probability >= bar)
    order = order[np.argsort(-probability[order], kind="stable")]
    first, second = (pairs[column].to_numpy()[order] for column in ("first", "second"))
    return order[grouping.join_all(first, second, timid=probability[order] < SURE)]
