"""Where a curator's answer would matter most. It is worked out as people are written, so asking is quick."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order

from namesakes.resolver.corpus import Corpus
from namesakes.resolver.rules import components

LEAST_STAKE = 0.1  # a join with less at stake is never asked about
LONGEST_CAREER = 70  # years from a first paper to a last


def stake(chance: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """The B-cubed error to expect, in mentions, if two parts of these sizes are wrong by this chance."""
    return chance * 2 * ours * theirs / (ours + theirs)


def miss_stakes(misses: pd.DataFrame, people: np.ndarray) -> np.ndarray:
    sizes = np.bincount(people)[people]
    return stake(misses["probability"].to_numpy(float), sizes[misses["mention"]], sizes[misses["antecedent"]])


def join_stakes(links: pd.DataFrame, people: np.ndarray) -> np.ndarray:
    """A person's links form a tree, so each has a part on either side. NaN where little is at stake."""
    a, b = (links[end].to_numpy(np.int64) for end in ("mention", "antecedent"))
    part, whole = _parts_beyond(a, b, components(links, len(people))), np.bincount(people)[people[a]]
    stakes = stake(1 - links["probability"].to_numpy(float), part, whole - part)
    return np.where(stakes >= LEAST_STAKE, stakes, np.nan)


def _parts_beyond(a: np.ndarray, b: np.ndarray, trees: np.ndarray) -> np.ndarray:
    """How many mentions hang from each link, when each tree is held by its first mention."""
    root, firsts = len(trees), np.unique(trees, return_index=True)[1]
    ends = np.append(a, firsts), np.append(b, np.full(len(firsts), root))
    forest = coo_array((np.ones(len(ends[0])), ends), (root + 1, root + 1)).tocsr()
    order, parents = breadth_first_order(forest, root, directed=False)
    below, parent = [1] * (root + 1), parents.tolist()
    for node in order[np.isin(order, np.append(a, b))][::-1].tolist():
        below[parent[node]] += below[node]
    sizes = np.array(below)
    return np.minimum(sizes[a], sizes[b])


def oddities(corpus: Corpus, rows: np.ndarray, people: np.ndarray) -> dict[int, str]:
    """The people whose mentions carry two ORCID iDs, or span more than a career."""
    years = pd.Series(corpus.documents["year"].to_numpy()[corpus.document[rows]])
    spans = years.mask(corpus.in_chain[rows]).groupby(people).agg(["min", "max"])
    orcids = corpus.mentions["orcid"].iloc[rows].set_axis(people)
    counts = orcids[orcids != ""].groupby(level=0).nunique()
    odd = dict.fromkeys(spans.index[spans["max"] - spans["min"] > LONGEST_CAREER].tolist(), "career")
    return odd | dict.fromkeys(counts.index[counts > 1].tolist(), "orcids")
