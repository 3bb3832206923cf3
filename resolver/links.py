"""What a method decides: links from mentions to their antecedents, which become SAME_AS."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def links(first: ArrayLike, second: ArrayLike, probability: ArrayLike = 1.0) -> pd.DataFrame:
    """A frame of `mention`, `antecedent` and `probability`. The earlier row of a pair is the antecedent."""
    a, b = np.asarray(first, np.int64), np.asarray(second, np.int64)
    chance = np.broadcast_to(np.asarray(probability, float), a.shape)
    return pd.DataFrame({"mention": np.maximum(a, b), "antecedent": np.minimum(a, b), "probability": chance})


def links_within(groups: np.ndarray) -> pd.DataFrame:
    """Links each mention to the one before it in its group. A negative group is none."""
    order = np.argsort(groups, kind="stable")
    same = (groups[order[1:]] == groups[order[:-1]]) & (groups[order[1:]] >= 0)
    return links(order[1:][same], order[:-1][same])


def assign(scores: np.ndarray, new_person: float) -> np.ndarray:
    """The person (column) that each mention (row) of one document gets by the Hungarian method.

    No person is given twice. A mention that does better as a new person, worth `new_person`, gets -1.
    """
    from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

    mentions, people = scores.shape
    _, chosen = linear_sum_assignment(np.hstack([scores, np.full((mentions, mentions), new_person)]), True)
    return np.where(chosen < people, chosen, -1)
