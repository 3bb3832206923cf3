"""What can keep two groups of mentions apart, besides a shared paper: their marks and their names."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

import numpy as np

from namesakes.resolver.agreement import abbreviates, agreement
from namesakes.resolver.blocking import Names
from namesakes.resolver.rules import Rules


class _Trait(NamedTuple):
    names: tuple[int, ...]  # less those that only abbreviate another of them
    marks: frozenset[tuple[Hashable, Hashable]]  # kinds and their values


class Traits:
    """Numbers each distinct trait. Those of one name and no mark have the name's own number."""

    def __init__(self, rules: Rules, names: Names | None) -> None:
        forms = names.forms if names else []
        self._plain = max(len(forms), 1)
        self._traits: list[_Trait] = []
        self._numbers: dict[_Trait, int] = {}
        self._fit = cache(lambda x, y: x == y or agreement(forms[x], forms[y]) is not None)
        self._abbreviates = cache(
            lambda x, y: x != y and abbreviates(forms[x], forms[y]) and not abbreviates(forms[y], forms[x])
        )
        self.united = cache(self._united)
        self.of = names.of.astype(np.int64) if names else np.zeros(len(rules.paper), np.int64)
        for row, marks in rules.marks.items():
            pairs = frozenset((kind, value) for kind, values in marks.items() for value in values)
            self.of[row] = self._number(_Trait((int(self.of[row]),), pairs))

    def fit(self, a: int, b: int) -> bool:
        ours, theirs = self._trait(a).names, self._trait(b).names
        return not self.conflicts(a, b) and all(
            self._fit(x, y) or self._renamed(x, ours, y) or self._renamed(y, theirs, x)
            for x in ours
            for y in theirs
        )

    def conflicts(self, a: int, b: int) -> set[Hashable]:
        """The kinds of mark that both have, with no value in common."""
        ours, theirs = self._trait(a).marks, self._trait(b).marks
        return (dict(ours).keys() & dict(theirs).keys()) - dict(ours & theirs).keys()

    def _renamed(self, name: int, beside: tuple[int, ...], other: int) -> bool:
        """An identifier or a curator has shown that the group also goes by a name that `other` fits."""
        return any(self._fit(alias, other) and not self._fit(alias, name) for alias in beside)

    def _united(self, a: int, b: int) -> int:
        ours, theirs = self._trait(a), self._trait(b)
        both = sorted({*ours.names, *theirs.names})
        names = tuple(x for x in both if not any(self._abbreviates(x, y) for y in both))
        return self._number(_Trait(names, ours.marks | theirs.marks))

    def _trait(self, number: int) -> _Trait:
        return _Trait((number,), frozenset()) if number < self._plain else self._traits[number - self._plain]

    def _number(self, trait: _Trait) -> int:
        if len(trait.names) == 1 and not trait.marks:
            return trait.names[0]
        if trait not in self._numbers:
            self._numbers[trait] = self._plain + len(self._traits)
            self._traits.append(trait)
        return self._numbers[trait]
