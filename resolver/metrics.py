"""How well predicted people agree with gold people.

Every metric reads one `Overlap`. The examples use five mentions, which gold divides as `aaabb` and the
prediction as `xxyyy`: the third mention has gone to the wrong person.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

LOT = 1000  # unconnected groups of people that are matched in one go


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> "Score":
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0
        return cls(float(precision), float(recall), float(f1))

    @classmethod
    def mean(cls, several: Collection["Score"]) -> "Score":
        """The F1 is the mean of the F1s, as the literature has it."""
        return cls(*np.mean([(each.precision, each.recall, each.f1) for each in several], axis=0).tolist())

    def __str__(self) -> str:
        return f"P {self.precision:.3f}  R {self.recall:.3f}  F1 {self.f1:.3f}"


@dataclass(frozen=True)
class Overlap:
    """For each gold and predicted person who share mentions, how many; and the size of every person."""

    shared: np.ndarray
    gold: np.ndarray
    predicted: np.ndarray
    gold_sizes: np.ndarray
    predicted_sizes: np.ndarray

    @classmethod
    def of(cls, gold: Collection, predicted: Collection) -> "Overlap":
        if len(gold) != len(predicted) or not len(gold):
            raise ValueError(f"cannot score {len(predicted)} labels against {len(gold)}")
        rows, columns = numbered(gold), numbered(predicted)
        cells, shared = np.unique(rows * len(gold) + columns, return_counts=True)
        return cls(shared, cells // len(gold), cells % len(gold), np.bincount(rows), np.bincount(columns))


def numbered(labels: Collection) -> np.ndarray:
    """Labels as 0, 1, 2... A mention with no label is a person of its own."""
    numbers, distinct = pd.factorize(
        labels if isinstance(labels, np.ndarray | pd.Series) else pd.Series(list(labels))
    )
    unlabelled = numbers < 0
    numbers[unlabelled] = len(distinct) + np.arange(unlabelled.sum())
    return numbers


def muc(overlap: Overlap) -> Score:
    """The share of the links needed to join each person: here 2 of 3, both ways.

    >>> print(muc(Overlap.of("aaabb", "xxyyy")))
    P 0.667  R 0.667  F1 0.667
    """
    both, predicted, gold = (
        (sizes - 1).sum() for sizes in (overlap.shared, overlap.predicted_sizes, overlap.gold_sizes)
    )
    return Score.of(both / predicted if predicted else 0, both / gold if gold else 0)


def b_cubed(overlap: Overlap) -> Score:
    """The share of its person that each mention has right: precision is (1 + 1 + 1/3 + 2/3 + 2/3) / 5.

    >>> print(b_cubed(Overlap.of("aaabb", "xxyyy")))
    P 0.733  R 0.733  F1 0.733
    """
    return Score.of(
        np.average(overlap.shared / overlap.predicted_sizes[overlap.predicted], weights=overlap.shared),
        np.average(overlap.shared / overlap.gold_sizes[overlap.gold], weights=overlap.shared),
    )


def ceaf_e(overlap: Overlap) -> Score:
    """The best one-to-one matching of people: a with x and b with y, each 2 * 2 / (3 + 2) alike.

    >>> print(ceaf_e(Overlap.of("aaabb", "xxyyy")))
    P 0.800  R 0.800  F1 0.800
    """
    gold, predicted = len(overlap.gold_sizes), len(overlap.predicted_sizes)
    sizes = overlap.gold_sizes[overlap.gold] + overlap.predicted_sizes[overlap.predicted]
    costs = 2 - 2 * overlap.shared / sizes
    # The solver's time grows with the square of the people, and those who share no mentions match apart.
    cells = sparse.coo_array((costs, (overlap.gold, gold + overlap.predicted)), (gold + predicted,) * 2)
    lot = connected_components(cells, directed=False)[1][overlap.gold] // LOT
    lots = pd.Series(lot).groupby(lot).indices.values()
    likeness = sum(_matched(costs[each], overlap.gold[each], overlap.predicted[each]) for each in lots)
    return Score.of(likeness / predicted, likeness / gold)


def _matched(costs: np.ndarray, gold: np.ndarray, predicted: np.ndarray) -> float:
    """The solver must match every row, so each gold person also gets a stand-in of likeness 0."""
    matrix = sparse.csr_array((costs, (numbered(gold), numbered(predicted))))
    matrix = sparse.hstack([matrix, 2 * sparse.eye_array(matrix.shape[0])], format="csr")
    return (2 - matrix[min_weight_full_bipartite_matching(matrix)]).sum()


def pairwise(overlap: Overlap) -> Score:
    """The share of pairs of mentions of one person: here 2 of 4, both ways.

    >>> print(pairwise(Overlap.of("aaabb", "xxyyy")))
    P 0.500  R 0.500  F1 0.500
    """
    both, predicted, gold = (
        sizes @ (sizes - 1) for sizes in (overlap.shared, overlap.predicted_sizes, overlap.gold_sizes)
    )
    return Score.of(both / predicted if predicted else 1, both / gold if gold else 1)


METRICS: Mapping[str, Callable[[Overlap], Score]] = {
    "muc": muc,
    "b_cubed": b_cubed,
    "ceaf_e": ceaf_e,
    "pairwise": pairwise,
}


def scores(gold: Collection, predicted: Collection, blocks: Collection | None = None) -> dict[str, Score]:
    """Every metric and `conll`, from aligned labels.

    With `blocks`, also `b_cubed_by_block` and `pairwise_by_block`: means over the blocks of several mentions.

    >>> print(scores("aaabb", "xxyyy")["conll"])
    P 0.733  R 0.733  F1 0.733
    """
    overlap = Overlap.of(gold, predicted)
    result = {name: metric(overlap) for name, metric in METRICS.items()}
    result["conll"] = Score.mean([result["muc"], result["b_cubed"], result["ceaf_e"]])
    if blocks is not None:
        gold, predicted = numbered(gold), numbered(predicted)
        members = pd.Series(gold).groupby(numbered(blocks)).indices.values()
        several = [Overlap.of(gold[rows], predicted[rows]) for rows in members if len(rows) > 1] or [overlap]
        for name in ("b_cubed", "pairwise"):
            result[f"{name}_by_block"] = Score.mean([METRICS[name](block) for block in several])
    return result
