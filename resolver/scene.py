"""All that a method may look at."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from namesakes.resolver.bags import Bag, one_hot
from namesakes.resolver.context import Context
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.rules import Rules
from namesakes.resolver.settings import STATIC, Embedding, Resolving
from namesakes.resolver.vectors import Vectors


@dataclass(frozen=True)
class Scene:
    context: Context
    vectors: Vectors
    embedding: Embedding  # that made those
    similar: pd.DataFrame  # SIMILAR_TO, as mention rows `a` and `b` with their `score`
    communities: pd.DataFrame  # each mention's `community`, from Leiden, and `team`, from label propagation
    rules: Rules
    detect: Callable[..., list[np.ndarray]]  # `communities.detect`, on this graph and these mentions
    resolving: Resolving
    kept: np.ndarray | None = None  # where only new mentions are to be resolved: the others' people, else -1
    scheduler: str | None = None  # the address of a Dask cluster to work on

    @cached_property
    def circles(self) -> dict[str, Bag]:
        """`communities` as bags, in which a small one weighs more."""
        return {
            column: Bag(one_hot(labels.to_numpy()), 1 / np.log(np.bincount(labels) + 2))
            for column, labels in self.communities.items()
        }

    @property
    def static(self) -> bool:
        return self.embedding.encoder == STATIC

    @property
    def corpus(self) -> Corpus:
        return self.context.corpus
