"""From a method's links to people who keep the rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from namesakes.resolver.grouping import Grouping
from namesakes.resolver.links import links_within
from namesakes.resolver.rules import Rules, components

COLUMNS = ["mention", "antecedent", "probability", "method", "evidence"]


@dataclass(frozen=True)
class Resolution:
    people: np.ndarray  # each mention's, numbered in the order of their first mentions
    links: pd.DataFrame  # the SAME_AS to write
    near_misses: pd.DataFrame  # links that were weighed and not made, or that a rule forbade
    redone: np.ndarray  # the mentions whose stored SAME_AS these links replace
    orcids: pd.Series

    @classmethod
    def of(cls, links: pd.DataFrame, rules: Rules, kept: np.ndarray | None = None) -> Self:
        """The last step of every method: takes its links in order, and drops those that break a rule.

        `kept` numbers the people whose stored links stand, and is -1 for every other mention.
        """
        kept = np.full(len(rules.paper), -1) if kept is None else kept
        ends = [frame[end] for frame in (links, rules.curated) for end in ("mention", "antecedent")]
        touched = np.isin(kept, kept[np.concatenate([*ends, list(rules.marks)]).astype(np.int64)]) | (
            kept < 0
        )
        standing = links_within(np.where(touched, kept, -1)).assign(method="kept", probability=np.nan)
        links = pd.concat([standing, links], ignore_index=True)
        missed = links.pop("missed").eq(True).to_numpy() if "missed" in links else np.zeros(len(links), bool)
        grouping, offered = Grouping(rules), links[~missed]
        if len(detours := rules.detours(components(offered, len(kept)))):
            offered = pd.concat(
                [offered, detours.assign(method="kept", probability=np.nan)], ignore_index=True
            )
        joined = grouping.join_all(offered["mention"], offered["antecedent"])
        people = pd.factorize(np.where(touched, grouping.labels(), -1 - kept))[0]
        made = pd.concat([grouping.required, offered[joined]], ignore_index=True).reindex(columns=COLUMNS)

        parts = pd.Series(people).groupby(kept).transform("nunique").to_numpy()
        kept = np.where(parts > 1, -1, kept)  # a new rule has divided them
        ours, theirs = kept[made["mention"]], kept[made["antecedent"]]
        misses = links[missed].reindex(columns=COLUMNS)
        apart = np.sort([people[misses["mention"]], people[misses["antecedent"]]], axis=0)
        misses = misses[(apart[0] != apart[1]) & ~pd.DataFrame(apart.T).duplicated().to_numpy()]
        return cls(people, made[(ours < 0) | (ours != theirs)], misses, kept < 0, rules.orcids)

    @cached_property
    def confidence(self) -> np.ndarray:
        """The probability of a mention's best link. For one with none, that its nearest miss is wrong."""
        linked, tempted = (self._best(links) for links in (self.links, self.near_misses))
        alone = np.bincount(self.people)[self.people] == 1
        return np.where(alone, 1 - np.nan_to_num(tempted), linked)

    def _best(self, links: pd.DataFrame) -> np.ndarray:
        best = np.full(len(self.people), np.nan)
        for end in ("mention", "antecedent"):
            np.fmax.at(best, links[end].to_numpy(np.int64), links["probability"].to_numpy(float))
        return best
