"""The `collective` method for chains of transmission, which needs no labels.

Narrators are joined in rounds, the surest first. Each round resolves neighbours that the next can rely on.
"""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from namesakes.resolver.arabic import name_key
from namesakes.resolver.chain_names import ChainNames, beside, tally
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.links import links, links_within
from namesakes.resolver.narrators import Narrators

__all__ = ["link_chains", "name_key"]

# The weight of evidence that each round asks for. The last is a probability of .35: with many narrators
# to choose from, the likeliest choice is often under a half.
BARS = (5, 3, 2, 1, 0, -1, -1, -1)
REPEATED = 4.0  # the log-odds for one name between the same two names
TEMPER = 0.6  # the weights are not independent, and their plain sum would be too sure


def link_chains(corpus: Corpus) -> pd.DataFrame:
    """A forest of links among the mentions in chains, whose trees are the people.

    Each link's `evidence` is a dict of named weights that add up to the log-odds of its probability.
    """
    rows = np.flatnonzero(corpus.in_chain)
    if not len(rows):
        return links([], []).assign(evidence=[])
    names = ChainNames.of(corpus)
    settings = names.form, beside(names.form, names.teacher), beside(names.form, names.student)
    person = np.unique(np.column_stack(settings), axis=0, return_inverse=True)[1]
    repeats = links_within(person)
    weights = pd.DataFrame({"same name and neighbours": REPEATED}, repeats.index)
    found = [_explained(rows[repeats["mention"]], rows[repeats["antecedent"]], weights)]
    for bar in BARS:
        narrators = Narrators(names, person)
        vaguer, fuller, weights = _choices(narrators, bar)
        found.append(
            _explained(rows[narrators.spokesman[vaguer]], rows[narrators.spokesman[fuller]], weights)
        )
        joined = tally(vaguer, fuller, (len(narrators.size),) * 2)
        person = connected_components(joined, directed=False)[1][person]
    return pd.concat(found, ignore_index=True)


def _choices(narrators: Narrators, bar: float) -> tuple[np.ndarray, np.ndarray, pd.DataFrame]:
    """Each narrator's best match with a fuller name, if it clears the bar, and the weights for it.

    A narrator makes one choice, and only upwards, so a bare "Sufyan" never bridges two men of that name.
    """
    vaguer, fuller = narrators.candidates()
    weights = narrators.evidence(vaguer, fuller)
    total = weights.to_numpy().sum(axis=1)
    order = np.lexsort((fuller, -total, vaguer))
    best = order[np.diff(vaguer[order], prepend=-1) > 0]
    best = best[total[best] > bar]
    return vaguer[best], fuller[best], TEMPER * weights.iloc[best]


def _explained(first: np.ndarray, second: np.ndarray, weights: pd.DataFrame) -> pd.DataFrame:
    names, rounded = list(weights), weights.to_numpy().round(2)
    evidence = [{name: w for name, w in zip(names, row, strict=True) if w} for row in rounded.tolist()]
    return links(first, second, expit(rounded.sum(axis=1))).assign(evidence=evidence)
