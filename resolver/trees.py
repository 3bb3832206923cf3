"""Gradient-boosted trees as plain arrays, with each prediction split into the weights of its evidence."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numba import njit
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file
from scipy.special import expit

from namesakes.cypher.errors import NamesakesError

DEPTH = 6
SPLITS = 2**DEPTH - 1
ARRAYS = ("column", "threshold", "value")


@dataclass(frozen=True)
class Trees:
    """Complete binary trees, a row each. The children of node n are 2n + 1 and 2n + 2.

    Each feature has two columns, in which a missing value is the least and the greatest of all.
    """

    features: tuple[str, ...]
    column: np.ndarray
    threshold: np.ndarray
    value: np.ndarray  # the mean log-odds of the training examples that reach each node

    @classmethod
    def of(cls, booster: dict[str, Any], features: tuple[str, ...]) -> Self:
        """From LightGBM's dump of a model no deeper than DEPTH."""
        count = len(booster["tree_info"])
        column = np.zeros((count, SPLITS), np.uint32)
        threshold = np.full((count, SPLITS), np.inf, np.float32)
        value = np.zeros((count, 2 * SPLITS + 1), np.float32)

        def place(tree: int, at: int, node: dict[str, Any]) -> None:
            value[tree, at] = node.get("leaf_value", node.get("internal_value"))
            if at >= SPLITS:
                return
            if "split_feature" in node:
                # Where training saw no missing value, LightGBM reads one as zero.
                left = node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0
                column[tree, at] = 2 * node["split_feature"] + (not left)
                threshold[tree, at] = np.clip(node["threshold"], -1e30, 1e30)
            place(tree, 2 * at + 1, node.get("left_child", node))
            place(tree, 2 * at + 2, node.get("right_child", node))

        for tree, info in enumerate(booster["tree_info"]):
            place(tree, 0, info["tree_structure"])
        return cls(features, column, threshold, value)

    def followed_by(self, other: "Trees") -> "Trees":
        return Trees(
            self.features, *(np.vstack([getattr(self, name), getattr(other, name)]) for name in ARRAYS)
        )

    def save(self, path: Path) -> None:
        save_file(
            {name: getattr(self, name) for name in ARRAYS}, path, {"features": "\n".join(self.features)}
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safe_open(path, "numpy") as file:
                arrays = [file.get_tensor(name) for name in ARRAYS]
                trees = cls(tuple(file.metadata()["features"].split("\n")), *arrays)
        except (OSError, SafetensorError, KeyError, TypeError) as error:
            raise NamesakesError(f"{path} is not a model that `namesakes train` wrote: {error}") from error
        shapes = [(len(trees.column), nodes) for nodes in (SPLITS, SPLITS, 2 * SPLITS + 1)]
        if [array.shape for array in arrays] != shapes or trees.column.max() >= 2 * len(trees.features):
            raise NamesakesError(f"{path} is damaged. Make it again with `namesakes train`.")
        return trees

    def probabilities(self, table: np.ndarray) -> np.ndarray:
        """`table` has a row for each feature and a column for each example."""
        return expit(_log_odds(np.ascontiguousarray(table), self.column, self.threshold, self.value))

    def weights(self, table: np.ndarray, group: np.ndarray) -> np.ndarray:
        """What each group of features adds to each example's log-odds; the last column is the prior.

        Each step down a tree is put down to the feature that decided it, so a row sums to the log-odds.
        """
        steps = _steps(
            np.ascontiguousarray(table), self.column, self.threshold, self.value, np.repeat(group, 2)
        )
        return np.column_stack([steps, np.full(len(steps), self.value[:, 0].sum())])


LANES = 256  # examples that go down a tree side by side


@njit(cache=True)
def _lanes(table: np.ndarray, start: int) -> np.ndarray:
    lanes = np.zeros((2 * len(table), LANES), np.float32)
    for feature in range(len(table)):
        for lane, x in enumerate(table[feature, start : start + LANES]):
            lanes[2 * feature, lane] = -np.inf if np.isnan(x) else x
            lanes[2 * feature + 1, lane] = np.inf if np.isnan(x) else x
    return lanes


@njit(cache=True)
def _descend(lanes: np.ndarray, column: np.ndarray, threshold: np.ndarray, node: np.ndarray) -> None:
    """Each lane starts at the leftmost leaf, and each split moves right those under it that pass its test.

    That makes six times the comparisons of walking down, but with no lookups one instruction makes many.
    """
    node[:] = SPLITS
    for depth in range(DEPTH):
        half = np.int32(2 ** (DEPTH - depth - 1))
        for place in range(2**depth):
            at, leftmost = 2**depth - 1 + place, np.int32(SPLITS + 2 * half * place)
            values, bar = lanes[column[at]], threshold[at]
            if bar < np.inf:
                for lane in range(LANES):
                    leaf = node[lane]
                    node[lane] = np.int32(leaf + half) if (leaf == leftmost) & (values[lane] > bar) else leaf


@njit(cache=True, nogil=True)
def _log_odds(table: np.ndarray, column: np.ndarray, threshold: np.ndarray, value: np.ndarray) -> np.ndarray:
    total = np.zeros((table.shape[1] // LANES + 1, LANES), np.float32)
    for batch in range(len(total)):
        lanes, node = _lanes(table, batch * LANES), np.zeros(LANES, np.int32)
        for tree in range(len(column)):
            _descend(lanes, column[tree], threshold[tree], node)
            for lane in range(LANES):
                total[batch, lane] += value[tree, np.uint32(node[lane])]
    return total.ravel()[: table.shape[1]]


@njit(cache=True, nogil=True)
def _steps(
    table: np.ndarray, column: np.ndarray, threshold: np.ndarray, value: np.ndarray, group: np.ndarray
) -> np.ndarray:
    groups = group.max() + 1
    by_leaf = np.zeros((len(column), 2 * SPLITS + 1, groups), np.float32)
    for tree in range(len(column)):
        for at in range(1, 2 * SPLITS + 1):
            parent = (at - 1) // 2
            by_leaf[tree, at] = by_leaf[tree, parent]
            by_leaf[tree, at, group[column[tree, parent]]] += value[tree, at] - value[tree, parent]
    total = np.zeros((table.shape[1] // LANES + 1, LANES, groups), np.float32)
    for batch in range(len(total)):
        lanes, node = _lanes(table, batch * LANES), np.zeros(LANES, np.int32)
        for tree in range(len(column)):
            _descend(lanes, column[tree], threshold[tree], node)
            for lane in range(LANES):
                leaf = np.uint32(node[lane])
                for part in range(groups):
                    total[batch, lane, part] += by_leaf[tree, leaf, part]
    return total.reshape(-1, groups)[: table.shape[1]]
