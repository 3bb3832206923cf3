"""Tang, Zhang, Zhang and Li's method for one name: EM, a learned distance, and BIC for how many people."""

import heapq
from dataclasses import dataclass

import numpy as np
import pandas as pd

from namesakes.resolver.papers.field import cost, em, lengths, meetings

PRECISION = 15.0  # what a unit of cost is in log-likelihood
LEARNING = 0.2  # the variance of the prior on the log of each weight of the distance
PASSES = 2


@dataclass(frozen=True)
class Block:
    """The papers of one name."""

    features: np.ndarray  # the parts of their vectors that several have
    private: np.ndarray  # the square of the length of the rest
    relations: np.ndarray  # for each pair, the sum of the weights of the relations between them
    constraints: np.ndarray  # for each pair, what it costs to part them, whatever their distance
    surprise: float  # minus the log of the prior odds of one more person with this name

    def measured(self, metric: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Unit vectors, cosines and bonds, where the diagonal of the paper's matrix A is `metric`."""
        scaled = self.features * np.sqrt(metric, dtype=np.float32)
        unit = scaled / np.sqrt((scaled**2).sum(axis=1) + self.private).clip(1e-9)[:, None]
        cosines = (unit @ unit.T).astype(float)
        np.fill_diagonal(cosines, 1)
        bonds = self.relations * (1 - cosines) + self.constraints
        np.fill_diagonal(bonds, 0)
        return unit, cosines, bonds

    def bic(self, cost: float, people: int, papers: int) -> float:
        """Each parameter costs half of log n, and a person has two: a probability and a centroid."""
        return -PRECISION * cost - people * (np.log(papers) + self.surprise)


def divide(block: Block, passes: int = PASSES) -> np.ndarray:
    """Each paper's person. Every pass but the first measures by the distance that the last one learned."""
    metric = np.ones(block.features.shape[1])
    for left in reversed(range(passes)):
        unit, cosines, bonds = block.measured(metric)
        people = pd.factorize(em(cosines, bonds, split_by_bic(block, cosines, bonds)))[0]
        if left:
            metric = learned_metric(unit, cosines, block.relations, people)
    return people


def split_by_bic(block: Block, cosines: np.ndarray, bonds: np.ndarray) -> np.ndarray:
    """From one person, splits any whose own BIC gains by it. The model with the best global BIC is chosen."""
    count, met = len(cosines), meetings(cosines, bonds)
    waiting: list[tuple[float, int, np.ndarray, np.ndarray]] = []

    def propose(papers: np.ndarray) -> None:
        if len(papers) < 2:
            return
        pairs, steps = np.ix_(papers, papers), met[papers[0], papers]
        field = cosines[pairs], bonds[pairs]
        halves = em(*field, (steps == steps.max()).astype(np.int64))
        whole, parted = cost(*field, np.zeros_like(halves)), cost(*field, halves)
        if halves.min() < halves.max() and block.bic(parted, 2, len(papers)) > block.bic(
            whole, 1, len(papers)
        ):
            heapq.heappush(waiting, (parted - whole, papers[0], papers[halves == 0], papers[halves == 1]))

    people, number = np.zeros(count, np.int64), 1
    total = cost(cosines, bonds, people)
    chosen, highest = people.copy(), block.bic(total, 1, count)
    propose(np.arange(count))
    while waiting:
        change, _, staying, leaving = heapq.heappop(waiting)
        people[leaving], number, total = number, number + 1, total + change
        if (score := block.bic(total, number, count)) > highest:
            chosen, highest = people.copy(), score
        propose(staying)
        propose(leaving)
    return chosen


def learned_metric(
    unit: np.ndarray, cosines: np.ndarray, relations: np.ndarray, people: np.ndarray
) -> np.ndarray:
    """A step down the gradient of the cost: a feature gains weight if one person's papers agree on it."""
    together = people[:, None] == people
    stake = np.where(together, 1 / lengths(cosines, people)[people], relations)  # how each cosine pays
    np.fill_diagonal(stake, 0)
    gradient = ((stake @ unit) * unit).sum(axis=0) - (stake * cosines).sum(axis=1) @ unit**2
    return np.exp((LEARNING * gradient / 2).clip(-1, 1))
