"""Finds the names that could be one person's without comparing all pairs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.resolver.agreement import Agreement, agreement
from namesakes.resolver.forms import FORMAL, Form, form, is_syllable, sound

CROWD = 400  # a key that more names share than this says too little to be worth their pairs


@dataclass(frozen=True)
class Names:
    forms: list[Form]  # the distinct names, sorted
    of: np.ndarray  # each mention's place in `forms`
    fits: csr_array  # between forms that do not clash, itself included: a row of `agreements`
    agreements: np.ndarray  # rows of Agreement; the first, all CLASH, is for forms that do not fit

    @classmethod
    def among(cls, mentions: pd.DataFrame) -> Self:
        forms, of = distinct_forms(mentions)
        kinds: dict[Agreement | None, int] = {None: 0}
        pairs = np.array(list(_candidates(forms)), np.int32).reshape(-1, 2)
        kind = np.array(
            [kinds.setdefault(agreement(forms[a], forms[b]), len(kinds)) for a, b in pairs.tolist()], np.int16
        )
        upper = csr_array((kind, pairs.T), shape=(len(forms), len(forms)))
        upper.eliminate_zeros()
        return cls(forms, of, upper.maximum(upper.T).tocsr(), np.array([kind or (0, 0, 0) for kind in kinds]))

    def agreement(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """The row of `agreements` for each pair of forms."""
        return self.fits[a, b] if len(a) else np.empty(0, np.int16)

    @cached_property
    def fullness(self) -> np.ndarray:
        return np.array([name.fullness for name in self.forms], np.int32)

    @cached_property
    def rivals(self) -> np.ndarray:
        """How many fuller names each form could stand for."""
        a, b = self.fits.nonzero()
        return np.bincount(a, self.fullness[b] > self.fullness[a], len(self.forms))


def distinct_forms(mentions: pd.DataFrame) -> tuple[list[Form], np.ndarray]:
    codes, spellings = pd.factorize(mentions["given"] + "\t" + mentions["family"])
    spelled = [form(*spelling.split("\t", 1)) for spelling in spellings.tolist()]
    forms = sorted(set(spelled))
    place = {name: row for row, name in enumerate(forms)}
    return forms, np.array([place[name] for name in spelled], np.int32)[codes]


def _candidates(forms: list[Form]) -> set[tuple[int, int]]:
    """Pairs that share a key, and each name that has only initials with all that the initial fits."""
    sharing, spelled, abbreviated = defaultdict(list), defaultdict(list), defaultdict(list)
    for row, name in enumerate(forms):
        first, surnames = name.first, set(_surnames(name))
        if len(first) > 1:
            for key in set(_keys(name, first, surnames)):
                sharing[key].append(row)
        for initial in {first[:1], *(formal[0] for formal in FORMAL.get(first, ()))}:
            for surname in surnames:
                (spelled if len(first) > 1 else abbreviated)[surname, initial].append(row)
    pairs = {(row, row) for row in range(len(forms))}
    for rows in sharing.values():
        if 1 < len(rows) <= CROWD:
            pairs.update(combinations(rows, 2))
    for key, rows in abbreviated.items():
        pairs.update(combinations(rows, 2))
        pairs.update((min(pair), max(pair)) for pair in product(rows, spelled.get(key, ())))
    return pairs


def _surnames(name: Form) -> Iterator[str]:
    """Every word under which a catalogue might file the name."""
    yield name.surname if name.syllabic else sound(name.surname)
    if len(name.family) > 1:
        yield from (word if is_syllable(word) else sound(word) for word in name.family if len(word) > 1)
    if len(name.given) > 1 and len(name.given[-1]) > 3 and not is_syllable(name.given[-1]):
        yield sound(name.given[-1])


def _keys(name: Form, first: str, surnames: set[str]) -> Iterator[str]:
    """A typo leaves the start or the end of a word whole, so both are keys."""
    heard, surname = sound(first), name.surname
    if name.syllabic and is_syllable(name.given[0]):
        givens = [heard]
        if len(name.given) > 1:
            givens.append(f"{name.given[0]} {name.given[1][0]}")
    else:
        givens = [heard, first[:3], f"{first[0]}-{first[-2:]}", *FORMAL.get(first, ())]
    givens += [
        sound(word) for word in name.given[1:] if len(word) > 2 and not (name.syllabic and is_syllable(word))
    ]
    for family, given in product(surnames, givens):
        yield f"{family}|{given}"
    if len(surname) >= 5:
        yield f"{surname[:3]}-|{heard}"
        yield f"-{surname[-2:]}|{heard}|{len(surname) // 2}"
        yield f"-{surname[-2:]}|{heard}|{(len(surname) + 1) // 2}"
    yield " ".join(sorted(("".join(name.given), surname)))
