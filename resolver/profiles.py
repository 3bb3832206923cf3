"""A profile is the mentions taken for one person so far."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.resolver import bags
from namesakes.resolver.bags import Bag
from namesakes.resolver.scene import Scene
from namesakes.resolver.strongest import strongest

CLOSE_COLLABORATORS = 8


@dataclass(frozen=True)
class Profiles:
    scene: Scene
    of: np.ndarray  # each mention's profile

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.of)

    @cached_property
    def members(self) -> csr_array:
        return bags.one_hot(self.of).T.tocsr()

    @cached_property
    def speaker(self) -> np.ndarray:
        """The first mention with the profile's fullest name."""
        names = self.scene.context.names
        rank = names.fullness[names.of].astype(np.int64) * len(self.of) - np.arange(len(self.of))
        return -np.maximum.reduceat(rank[self.members.indices], self.members.indptr[:-1]) % len(self.of)

    @cached_property
    def name(self) -> np.ndarray:
        return self.scene.context.names.of[self.speaker]

    def documents(self, rows: np.ndarray) -> csr_array:
        corpus = self.scene.corpus
        return bags.merged(self.members[rows], corpus.document, len(corpus.documents))

    @cached_property
    def collaborators(self) -> csr_array:
        """How often each profile shares a byline with each other."""
        return self.members @ bags.moved(self.scene.context.byline, self.of, len(self))

    @cached_property
    def bags(self) -> dict[str, Bag]:
        """What a coauthor stands for: itself, and its circle. One who writes with everyone says little."""
        itself = bags.one_hot(np.arange(len(self)))
        coauthors = np.bincount(self.of, np.diff(self.scene.context.byline.indptr))
        selectiveness = 1 / np.log(coauthors + math.e, dtype=np.float32)
        circle = itself + strongest(self.collaborators, CLOSE_COLLABORATORS)
        return {"collaborators": Bag(itself, selectiveness), "circle": Bag(circle, selectiveness)}

    @cached_property
    def census(self) -> dict[str, np.ndarray]:
        """For each name: the profiles and mentions that bear it, then those with any name that fits it."""
        reach = self.scene.context.names.reach
        profiles, mentions = (np.bincount(self.name, each, reach.shape[0]) for each in (None, self.sizes))
        return {
            "namesakes": profiles,
            "namesakes' mentions": mentions,
            "within reach": reach @ profiles,
            "mentions within reach": reach @ mentions,
        }

    def facts(self, rows: np.ndarray) -> pd.DataFrame:
        """Of each of these profiles: its size, the facts and census of its name, and its usual byline."""
        context, members, sizes = self.scene.context, self.members[rows], self.sizes[rows]
        named = {fact: values[self.name[rows]] for fact, values in (context.name_facts | self.census).items()}
        usual = {
            fact: np.add.reduceat(values[members.indices], members.indptr[:-1]) / sizes
            for fact, values in (("byline", context.byline_size), ("seniority", context.seniority))
        }
        return pd.DataFrame({"size": sizes} | named | usual)
