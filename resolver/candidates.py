"""The pairs of profiles that are worth comparing."""

from functools import partial

import numpy as np
import pandas as pd

from namesakes.resolver.executors import HERE, Workers, in_threads
from namesakes.resolver.neighbours import nearest
from namesakes.resolver.overlap import overlap
from namesakes.resolver.partitions import narrowed, spans
from namesakes.resolver.profiles import Profiles

NEAREST = 6
OFFER = {"first": np.int32, "second": np.int32, "closest": np.float32, "near": np.float32}


def similar(profiles: Profiles, live: np.ndarray) -> pd.DataFrame:
    """Offers the SIMILAR_TO edges that lead into or out of a `live` profile."""
    edges = profiles.scene.similar
    a, b = profiles.of[edges["a"]], profiles.of[edges["b"]]
    edges = edges[(a != b) & (live[a] | live[b])]
    return _offers(edges["a"], edges["b"], edges["score"], edges["score"])


def near(profiles: Profiles, live: np.ndarray, workers: Workers = HERE) -> pd.DataFrame:
    """Offers each `live` profile its nearest."""
    asking = np.flatnonzero(live & (profiles.census["within reach"] > 1)[profiles.name])
    scene, speaker = profiles.scene, profiles.speaker
    reach = scene.context.names.reach
    found = nearest(scene.vectors, profiles.name, reach, speaker, NEAREST, asking, profiles.members, workers)
    return _offers(speaker[found["a"]], speaker[found["b"]], 0, found["score"])


def asked(profiles: Profiles, first: int, second: int) -> pd.DataFrame:
    """Offers the profiles of two mentions, however far apart."""
    both = profiles.scene.vectors.summed(profiles.members[profiles.of[[first, second]]])
    return _offers([first], [second], 0, both.cosines(*np.array([[0], [1]])))


def _offers(*columns: object) -> pd.DataFrame:
    return pd.DataFrame(
        {name: np.asarray(each, OFFER[name]) for name, each in zip(OFFER, columns, strict=True)}
    )


def candidates(profiles: Profiles, *offers: pd.DataFrame) -> pd.DataFrame:
    """A row for each pair of profiles that is offered and could be one person, in order of name block.

    `a` is the larger profile. `first` and `second` are the mentions of each that a link would join.
    """
    offered = pd.concat(offers, ignore_index=True)
    ordered = np.argsort(profiles.scene.context.block[profiles.name], kind="stable")
    rank = np.empty_like(ordered)
    rank[ordered] = np.arange(len(ordered))
    a = _larger_first(profiles, offered)
    runs = spans(np.bincount(rank[a]))
    part = np.searchsorted([run.stop for run in runs], rank, "right")[a]
    parts = offered.groupby(part).indices.values()
    frames = in_threads(partial(_distinct, profiles, rank, offered), parts)
    if not frames:
        return offered
    frame = pd.concat(frames, ignore_index=True)
    leads = _leads(np.append(frame["a"], frame["b"]), np.tile(frame["near"], 2), len(profiles))
    frame["lead_a"], frame["lead_b"] = np.split(leads, 2)
    return frame


def _larger_first(profiles: Profiles, offered: pd.DataFrame) -> np.ndarray:
    """Turns the offers so, and returns the larger profile of each."""
    first, second = offered["first"].to_numpy(), offered["second"].to_numpy()
    standing = (profiles.sizes * len(profiles) - np.arange(len(profiles)))[profiles.of]
    swap = standing[first] < standing[second]
    offered["first"], offered["second"] = np.where(swap, second, first), np.where(swap, first, second)
    return profiles.of[offered["first"]]


def _distinct(profiles: Profiles, rank: np.ndarray, offered: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """Of all the offers of one pair, the closest stays."""
    first, second, closest, cosine = (offered[column].to_numpy()[rows] for column in OFFER)
    a, b = profiles.of[first].astype(np.int32), profiles.of[second].astype(np.int32)
    pair = rank[a] * len(profiles) + b
    order = np.lexsort((-closest, pair))
    starts = np.flatnonzero(np.diff(pair[order], prepend=-1))
    best = order[starts]
    a, b = a[best], b[best]
    frame = pd.DataFrame(
        {
            "a": a,
            "b": b,
            "first": first[best],
            "second": second[best],
            "closest": closest[best],
            "edges": np.add.reduceat(closest[order] > 0, starts, dtype=np.float32),
            "near": np.maximum.reduceat(cosine[order], starts),
            "agreement": profiles.scene.context.names.agreement(profiles.name[a], profiles.name[b]),
        }
    )
    return frame[(frame["agreement"] > 0) & ~_share_a_paper(profiles, a, b)]


def _share_a_paper(profiles: Profiles, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    place, rows = pd.factorize(np.append(a, b))
    documents, papers = narrowed(profiles.documents(rows))
    return overlap(documents, np.ones(len(papers)), profiles.sizes[rows], *np.split(place, 2))[0] > 0


def _leads(profile: np.ndarray, score: np.ndarray, count: int) -> np.ndarray:
    """Each score, less the best other score of the same profile."""
    best, second = np.zeros(count, score.dtype), np.zeros(count, score.dtype)
    np.maximum.at(best, profile, score)
    top = score == best[profile]
    np.maximum.at(second, profile[~top], score[~top])
    second = np.where(np.bincount(profile[top], minlength=count) > 1, best, second)
    return score - np.where(top, second[profile], best[profile])
