"""The network of mentions that Muther and Smith's methods work on, and the two that need no training."""

import numpy as np
import pandas as pd

from namesakes.resolver.graphs import nearest_fitting
from namesakes.resolver.links import links, links_within
from namesakes.resolver.scene import Scene

WIDE = 30
# The least cosine of an edge between static vectors. It falls to nothing as a name goes from COMMON to RARE.
FLOOR, COMMON, RARE = 0.33, 14, 22
CHAIN_FLOOR = 0.6


def network(scene: Scene, among: np.ndarray | None = None) -> pd.DataFrame:
    """SIMILAR_TO, with each pair once and the later mention as `a`.

    On the static vectors it holds just a few neighbours, as the default method wants. These methods never
    look past their edges, so there each mention's WIDE nearest, `among` these rows, are added.
    """
    edges = scene.similar
    if scene.static:
        among = np.arange(len(scene.corpus)) if among is None else among
        edges = pd.concat([edges, nearest_fitting(scene.context, scene.vectors, among, WIDE, among)])
    a, b = edges["a"].to_numpy(np.int64), edges["b"].to_numpy(np.int64)
    pair, first = np.unique(np.maximum(a, b) << 32 | np.minimum(a, b), return_index=True)
    score = edges["score"].to_numpy(float)[first].round(4)
    return pd.DataFrame({"a": pair >> 32, "b": pair & 0xFFFFFFFF, "score": score})


def pruned(scene: Scene, among: np.ndarray | None = None) -> pd.DataFrame:
    """The network less its weak edges. An encoder's cosines have no known scale: that is for --threshold."""
    edges = network(scene, among)
    if not scene.static:
        return edges
    rarity = scene.context.rarity.whole[scene.context.names.of]
    floor = np.where(scene.corpus.in_chain, CHAIN_FLOOR, np.interp(rarity, [COMMON, RARE], [FLOOR, 0]))
    return edges[edges["score"] >= np.maximum(floor[edges["a"]], floor[edges["b"]])]


def nearest_earlier(edges: pd.DataFrame) -> pd.DataFrame:
    """Links each mention to its nearest earlier neighbour."""
    return _unweighed(_nearest_first(edges).drop_duplicates("a"))


def in_communities(scene: Scene, edges: pd.DataFrame, algorithm: str) -> pd.DataFrame:
    """The edges inside each community, nearest first, then whatever it takes to join the rest.

    As in the paper, Leiden is given the cosines and label propagation is not.
    """
    (found,) = scene.detect(edges if algorithm == "leiden" else edges.assign(score=1.0), algorithm)
    found = scene.rules.spread(found)
    inside = _nearest_first(edges[found[edges["a"]] == found[edges["b"]]]).drop_duplicates("a")
    return pd.concat([_unweighed(inside), links_within(found).assign(probability=np.nan)], ignore_index=True)


def _nearest_first(edges: pd.DataFrame) -> pd.DataFrame:
    return edges.sort_values("score", ascending=False, kind="stable")


def _unweighed(edges: pd.DataFrame) -> pd.DataFrame:
    """A cosine is no probability."""
    return links(edges["a"], edges["b"], np.nan)
