"""Leiden and label propagation, run in the database by GDS."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from namesakes.cypher.graph import Graph

PROJECTION = "namesakes"  # one name, so that a projection left by a killed command is dropped by the next
SETTINGS: dict[str, Any] = {
    "relationship_weight_property": "weight",
    "concurrency": 1,  # with more, results differ from run to run
    "log_progress": False,
}


def social_edges(co_occurs: np.ndarray, similar: pd.DataFrame) -> pd.DataFrame:
    """CO_OCCURS alone never leaves a byline; SIMILAR_TO carries a circle from one paper to the next."""
    bylines = pd.DataFrame({"a": co_occurs[:, 0], "b": co_occurs[:, 1], "score": np.float32(0.3)})
    return pd.concat([bylines, similar.assign(score=similar["score"].clip(lower=0) ** 3)], ignore_index=True)


def circles(graph: Graph, nodes: int, edges: pd.DataFrame) -> pd.DataFrame:
    """Each mention's wide `community` and narrow `team`."""
    community, team = detect(graph, nodes, edges, "leiden", "label_propagation")
    return pd.DataFrame({"community": community, "team": team})


def extended(labels: np.ndarray, edges: pd.DataFrame) -> np.ndarray:
    """Gives each new mention, marked -1, the community that its edges lead to most, or else a new one."""
    labels = labels.copy()
    edges = edges[(labels[edges["a"]] < 0) | (labels[edges["b"]] < 0)]
    edges = pd.concat([edges, edges.rename(columns={"a": "b", "b": "a"})], ignore_index=True)
    edges = edges[labels[edges["a"]] < 0]
    for _ in range(2):
        votes = (
            edges.assign(label=labels[edges["b"]]).query("label >= 0").groupby(["a", "label"])["score"].sum()
        )
        chosen = votes.sort_values(kind="stable").reset_index().drop_duplicates("a", keep="last")
        labels[chosen["a"]] = chosen["label"]
    alone = np.flatnonzero(labels < 0)
    leader = edges[labels[edges["b"]] < 0].groupby("a")["b"].min().reindex(alone, fill_value=len(labels))
    labels[alone] = labels.max() + 1 + pd.factorize(np.minimum(alone, leader.to_numpy()))[0]
    return labels


def detect(graph: Graph, nodes: int, edges: pd.DataFrame, *algorithms: str) -> list[np.ndarray]:
    """Each node's community under each algorithm, numbered in the order of their first nodes.

    GDS gets rows for node ids and sorted edges, so that the result depends on the input alone.
    """
    edges = _undirected(edges[edges["score"] > 0])
    results = [np.arange(nodes) for _ in algorithms]
    if len(edges):
        with _projected(graph, edges) as (gds, projection):
            for labels, algorithm in zip(results, algorithms, strict=True):
                settings = SETTINGS | {"mutate_property": algorithm}
                if algorithm == "leiden":
                    gds.leiden.mutate(projection, random_seed=0, **settings)
                else:
                    gds.label_propagation.mutate(projection, **settings)
                (found,) = graph.read("pipeline/read_projected", projection=PROJECTION, property=algorithm)
                labels[found["nodes"]] = nodes + np.array(found["values"])
    return [pd.factorize(labels)[0] for labels in results]


def _undirected(edges: pd.DataFrame) -> pd.DataFrame:
    """Each `pair` once, with its ends in the halves of one number, which is less to send."""
    a, b = edges["a"].to_numpy(np.int64), edges["b"].to_numpy(np.int64)
    pair, place = np.unique(np.minimum(a, b) << 32 | np.maximum(a, b), return_inverse=True)
    return pd.DataFrame({"pair": pair, "score": np.bincount(place, edges["score"])})


@contextmanager
def _projected(graph: Graph, edges: pd.DataFrame) -> Iterator[tuple[Any, Any]]:
    from graphdatascience import GraphDataScience  # takes a second, and adding a few papers does without

    gds = GraphDataScience(
        graph.driver, database=graph.database, arrow=False, aura_ds=False, show_progress=False
    )
    gds.graph.drop(PROJECTION, fail_if_missing=False)
    try:
        graph.write(
            "pipeline/project", projection=PROJECTION, **{column: edges[column].tolist() for column in edges}
        )
        yield gds, gds.graph.get(PROJECTION)
    finally:
        gds.graph.drop(PROJECTION, fail_if_missing=False)
