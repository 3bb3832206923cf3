"""Joins mentions into people, as far as the rules allow."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import ArrayLike

from namesakes.resolver.blocking import Names
from namesakes.resolver.rules import Rules, is_curators
from namesakes.resolver.traits import Traits


class _Groups(NamedTuple):
    """A row for each mention. A group goes by one of its mentions, at whose row its size and trait stand."""

    group: np.ndarray
    next: np.ndarray  # leads round the group's mentions
    size: np.ndarray
    trait: np.ndarray
    paper: np.ndarray


class Grouping:
    """Starts from what curators and identifiers say; `required` holds those links, with their `method`.

    With `names`, groups whose names clash are not joined either, so an initial never bridges two names.
    """

    def __init__(self, rules: Rules, names: Names | None = None) -> None:
        count, self._traits = len(rules.paper), Traits(rules, names)
        self.group = np.arange(count)
        paper = np.array(rules.paper, np.int64)
        self._groups = _Groups(self.group, np.arange(count), np.ones(count, np.int64), self._traits.of, paper)
        self._changed = np.zeros(count, bool)
        self._fit = cache(self._traits.fit)
        curated = rules.curated.loc[self._require(rules.curated, lambda kind: False)]
        identified = rules.identified
        identified = identified.loc[self._require(identified, is_curators)]
        self.required = pd.concat([curated.assign(method="curator"), identified.assign(method="orcid")])

    def labels(self) -> np.ndarray:
        """Each mention's group, numbered in the order of their first mentions."""
        return pd.factorize(self.group)[0]

    def allows(self, a: int, b: int) -> bool:
        return not _meet(self._groups, a, b) and self._fit(*self._groups.trait[[a, b]].tolist())

    def join(self, first: int, second: int) -> bool:
        """Joins two mentions' groups, unless they are one already or may not be."""
        return bool(self.join_all([first], [second])[0])

    def join_all(self, first: ArrayLike, second: ArrayLike, timid: np.ndarray | None = None) -> np.ndarray:
        """As `join`, for each pair in turn. A `timid` pair also fails if `second`'s group has just grown."""
        if timid is not None:
            self._changed[:] = False
        return self._join(first, second, timid, self._fit, by_paper=True)

    def keep(self, links: pd.DataFrame) -> None:
        """Joins what an earlier run joined, whatever the names."""
        self._require(links, lambda kind: True)

    def _require(self, links: pd.DataFrame, binding: Callable[[Hashable], bool]) -> np.ndarray:
        def fit(a: int, b: int) -> bool:
            return not any(map(binding, self._traits.conflicts(a, b)))

        return self._join(links["mention"], links["antecedent"], None, fit, by_paper=False)

    def _join(
        self,
        first: ArrayLike,
        second: ArrayLike,
        timid: np.ndarray | None,
        fit: Callable[[int, int], bool],
        by_paper: bool,
    ) -> np.ndarray:
        """Compiled code joins groups with one trait, and hands back only those whose traits differ."""
        pairs = np.column_stack([first, second]).astype(np.int64)
        joined, trait = np.zeros(len(pairs), bool), self._groups.trait
        timid = np.zeros_like(joined) if timid is None else timid
        at, arguments = 0, (*self._groups, pairs, timid, by_paper, self._changed, joined)
        while at < len(pairs):
            at, a, b = _advance(*arguments, at)
            if a == b:
                break
            if fit(ours := int(trait[a]), theirs := int(trait[b])):
                trait[a] = trait[b] = self._traits.united(ours, theirs)
            else:
                at += 1
        return joined


@njit(cache=True)
def _advance(
    group: np.ndarray,
    next: np.ndarray,
    size: np.ndarray,
    trait: np.ndarray,
    paper: np.ndarray,
    pairs: np.ndarray,
    timid: np.ndarray,
    by_paper: bool,
    changed: np.ndarray,
    joined: np.ndarray,
    start: int,
) -> tuple[int, int, int]:
    groups = _Groups(group, next, size, trait, paper)
    for at in range(start, len(pairs)):
        a, b = group[pairs[at, 0]], group[pairs[at, 1]]
        if a == b or (timid[at] and changed[b]) or (by_paper and _meet(groups, a, b)):
            continue
        if trait[a] != trait[b]:
            return at, a, b
        if size[a] < size[b]:
            a, b = b, a
        member = b
        for _ in range(size[b]):
            group[member], member = a, next[member]
        next[a], next[b] = next[b], next[a]
        size[a] += size[b]
        changed[a] = joined[at] = True
    return len(pairs), 0, 0


@njit(cache=True)
def _meet(groups: _Groups, a: int, b: int) -> bool:
    """Whether two groups have mentions on one paper. A paper's mentions stand in adjacent rows."""
    if groups.size[a] < groups.size[b]:
        a, b = b, a
    member = b
    for _ in range(groups.size[b]):
        for step in (-1, 1):
            row = member + step
            while 0 <= row < len(groups.paper) and groups.paper[row] == groups.paper[member]:
                if groups.group[row] == a:
                    return True
                row += step
        member = groups.next[member]
    return False
