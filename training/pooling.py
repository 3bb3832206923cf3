"""Puts the examples of many corpora together, so that no large one drowns the rest."""

import numpy as np
import pandas as pd
from curriculum import FOLDS

from namesakes.resolver.lessons import Examples, fit
from namesakes.resolver.trees import Trees

MOST = 24_000  # examples from one corpus

Pool = dict[tuple[str, str], list[Examples]]  # by set and cut


def pooled(pool: Pool) -> Examples:
    """Examples are drawn by their weight. A corpus counts by the square root of its number of examples."""
    random, parts = np.random.default_rng(0), []
    for found in pool.values():
        examples = Examples.joined(found)
        # The pairs of one name are much alike, so a name with very many counts for less than their sum.
        of_name = pd.Series(examples.weight).groupby(examples.mention).transform("sum").to_numpy()
        examples = examples._replace(weight=examples.weight / (1 + of_name / 300) ** 0.6)
        chance = np.minimum(1, MOST * examples.weight / examples.weight.sum())
        weight = examples.weight / examples.weight.sum() * np.sqrt(min(len(chance), 3 * MOST)) / chance
        parts.append(examples._replace(weight=weight).where(random.random(len(chance)) < chance))
    return Examples.joined(parts)


def by_fold(examples: Examples) -> list[Trees]:
    return [fit(examples.where(examples.mention % FOLDS != fold)) for fold in range(FOLDS)]
