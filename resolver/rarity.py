"""How rare a name is among authors at large, from counts that ship with the package."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
import pandas as pd

from namesakes.resolver.forms import DATA

UNSEEN = 1.0  # the count of a name that the tables leave out


@dataclass(frozen=True)
class Rarity:
    """Minus the log of the share of authors with each form's family name, first name and first initial."""

    family: np.ndarray
    first: np.ndarray  # that of the initial, where the form has no more
    initial: np.ndarray
    whole: np.ndarray  # of the whole name, its parts taken as independent

    @classmethod
    def of(cls, parts: pd.DataFrame) -> Self:
        """From `Names.parts`."""
        firsts = parts["first"]
        families, givens = _counts("family_names.tsv"), _counts("given_names.tsv")
        family = _surprise(parts["surname"], families)
        initial = np.where(
            firsts == "", 0, _surprise(firsts.str[:1], givens.groupby(givens.index.str[:1]).sum())
        )
        first = np.where(firsts.str.len() > 1, _surprise(firsts, givens), initial)
        further = parts["further"].to_numpy()
        return cls(family, first, initial, (family + first + 2.5 * further.clip(0, 2)).astype(np.float32))


@cache
def _counts(file: str) -> pd.Series:
    return pd.read_csv(DATA / file, sep="\t", comment="#", index_col=0, na_filter=False)["count"]


def _surprise(names: pd.Series, counts: pd.Series) -> np.ndarray:
    return np.log(counts.sum() / counts.reindex(names).fillna(UNSEEN).to_numpy()).astype(np.float32)
