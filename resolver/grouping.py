"""Joins mentions into people, as far as the rules allow."""

from collections.abc import Callable, Hashable
from functools import cache

import numpy as np
import pandas as pd

from namesakes.resolver.agreement import abbreviates, agreement
from namesakes.resolver.blocking import Names
from namesakes.resolver.rules import Marks, Rules, is_curators


class Grouping:
    """Starts from what curators and identifiers say; `required` holds those links, with their `method`.

    With `names`, groups whose names clash are not joined either, so an initial never bridges two names.
    """

    def __init__(self, rules: Rules, names: Names | None = None) -> None:
        self.group = list(range(len(rules.paper)))
        self._paper = rules.paper.tolist()
        self._marks = dict(rules.marks)
        self._members: dict[int, list[int]] = {}  # of groups of two or more, like _papers
        self._papers: dict[int, set[int]] = {}
        self._spellings = _Spellings(names) if names else None
        curated = rules.curated.loc[self._require(rules.curated, lambda kind: False)]
        identified = rules.identified
        identified = identified.loc[self._require(identified, is_curators)]
        self.required = pd.concat([curated.assign(method="curator"), identified.assign(method="orcid")])

    def labels(self) -> np.ndarray:
        """Each mention's group, numbered in the order of their first mentions."""
        return pd.factorize(np.array(self.group, np.int64))[0]

    def join(self, first: int, second: int) -> bool:
        """Joins two mentions' groups, unless they are one already or may not be."""
        a, b = self.group[first], self.group[second]
        if a == b or not self.allows(a, b):
            return False
        self._merge(a, b)
        return True

    def allows(self, a: int, b: int) -> bool:
        return (
            self._papers_of(a).isdisjoint(self._papers_of(b))
            and not self._conflicts(a, b)
            and not (self._spellings and self._spellings.clash(a, b))
        )

    def keep(self, links: pd.DataFrame) -> None:
        """Joins what an earlier run joined, whatever the names."""
        self._require(links, lambda kind: True)

    def _require(self, links: pd.DataFrame, binding: Callable[[Hashable], bool]) -> np.ndarray:
        joined = np.zeros(len(links), bool)
        for row, (first, second) in enumerate(
            zip(links["mention"].tolist(), links["antecedent"].tolist(), strict=True)
        ):
            a, b = self.group[first], self.group[second]
            if a != b and not any(map(binding, self._conflicts(a, b))):
                self._merge(a, b)
                joined[row] = True
        return joined

    def _papers_of(self, group: int) -> set[int]:
        return self._papers.get(group) or {self._paper[group]}

    def _conflicts(self, a: int, b: int) -> list[Hashable]:
        if a not in self._marks or b not in self._marks:
            return []
        ours, theirs = self._marks[a], self._marks[b]
        return [kind for kind in ours.keys() & theirs.keys() if ours[kind].isdisjoint(theirs[kind])]

    def _merge(self, a: int, b: int) -> None:
        if len(self._members.get(a, ())) < len(self._members.get(b, ())):
            a, b = b, a
        if a not in self._members:
            self._members[a], self._papers[a] = [a], {self._paper[a]}
        moved = self._members.pop(b, (b,))
        for mention in moved:
            self.group[mention] = a
        self._members[a] += moved
        self._papers[a].update(self._papers.pop(b, (self._paper[b],)))
        if b in self._marks:
            ours: Marks = self._marks.get(a, {})
            self._marks[a] = ours | {
                kind: values.union(ours.get(kind, ())) for kind, values in self._marks.pop(b).items()
            }
        if self._spellings:
            self._spellings.merge(a, b)


class _Spellings:
    """The names of each group, less those that only abbreviate another of them."""

    def __init__(self, names: Names) -> None:
        forms = names.forms
        alone = [(row,) for row in range(len(forms))]
        self._of: list[tuple[int, ...]] = [alone[row] for row in names.of.tolist()]
        self._fit = cache(lambda x, y: agreement(forms[x], forms[y]) is not None)
        self._abbreviates = cache(
            lambda x, y: abbreviates(forms[x], forms[y]) and not abbreviates(forms[y], forms[x])
        )

    def clash(self, a: int, b: int) -> bool:
        ours, theirs = self._of[a], self._of[b]
        return ours != theirs and any(
            not (self._fit(x, y) or self._renamed(x, ours, y) or self._renamed(y, theirs, x))
            for x in ours
            for y in theirs
        )

    def _renamed(self, name: int, beside: tuple[int, ...], other: int) -> bool:
        """An identifier or a curator has shown that the group also goes by a name that `other` fits."""
        return any(self._fit(alias, other) and not self._fit(alias, name) for alias in beside)

    def merge(self, a: int, b: int) -> None:
        if self._of[a] != self._of[b]:
            both = sorted({*self._of[a], *self._of[b]})
            self._of[a] = tuple(x for x in both if not any(self._abbreviates(x, y) for y in both))
