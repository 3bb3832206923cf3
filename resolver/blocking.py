"""Finds the names that could be one person's without comparing all pairs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, starmap
from typing import Self, TypeVar

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack, triu

from namesakes.resolver import bags
from namesakes.resolver.agreement import Agreement, agreement
from namesakes.resolver.forms import FORMAL, Form, first_name, form, is_syllable, sound, sound_out

Part = TypeVar("Part")

CROWD = 400  # a key that more names share than this says too little to be worth their pairs
RAREST = 2  # keys of a name with no given name: the whole of it, and its rarest word


@dataclass(frozen=True)
class Names:
    forms: list[Form]  # the distinct names, sorted
    of: np.ndarray  # each mention's place in `forms`
    fits: csr_array  # between forms that do not clash, itself included: a row of `agreements`
    agreements: np.ndarray  # rows of Agreement; the first, all CLASH, is for forms that do not fit

    @classmethod
    def among(cls, mentions: pd.DataFrame) -> Self:
        forms, of = distinct_forms(mentions)
        pairs = _candidates(forms)
        found = [agreement(forms[a], forms[b]) for a, b in pairs.tolist()]
        found += [_own_agreement(name) for name in forms]
        kinds: dict[Agreement | None, int] = {None: 0}
        kind = np.array([kinds.setdefault(each, len(kinds)) for each in found], np.int16)
        cells = np.vstack([pairs, np.arange(len(forms)).repeat(2).reshape(-1, 2)]).astype(np.int32)
        upper = csr_array((kind, cells.T), shape=(len(forms), len(forms)))
        upper.eliminate_zeros()
        return cls(forms, of, upper.maximum(upper.T).tocsr(), np.array([kind or (0, 0, 0) for kind in kinds]))

    def agreement(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """The row of `agreements` for each pair of forms."""
        return self.fits[a, b] if len(a) else np.empty(0, np.int16)

    @cached_property
    def reach(self) -> csr_array:
        """`fits`, with ones."""
        return self.fits.astype(bool).astype(np.float32)

    @cached_property
    def parts(self) -> pd.DataFrame:
        """Each form's `surname`, `first` name, number of `further` names, and whether it is `syllabic`."""
        rows = []
        for name in self.forms:
            first = first_name(name.given, syllabic := name.syllabic)
            rows.append(
                (name.surname, first, len(name.given) - (1 if name.given[:1] == (first,) else 2), syllabic)
            )
        types = {"surname": str, "first": str, "further": int, "syllabic": bool}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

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


def _own_agreement(name: Form) -> Agreement | None:
    """A name's agreement with itself depends only on which given names are spelled out."""
    return _shape_agreement(tuple([len(word) > 1 for word in name.given]))


@cache
def _shape_agreement(spelled: tuple[bool, ...]) -> Agreement | None:
    name = Form(tuple("xx" if whole else "x" for whole in spelled), ("xx",))
    return agreement(name, name)


def _candidates(forms: list[Form]) -> np.ndarray:
    """Pairs that share a key, and each abbreviated name with all that its initial fits."""
    from namesakes.resolver.strongest import strongest  # compiled, and curating does without

    sound_out(chain.from_iterable(name.given + name.family for name in forms))
    sound_out(name.surname for name in forms if len(name.family) > 1)
    family, families = _distinct([name.family for name in forms])
    given, givens = _distinct([(name.given, name.syllabic) for name in forms])
    filed, slips, surname = _spread(map(_family_keys, families), family, 3)
    also_filed, called, heard, initials, whole = _spread(starmap(_given_keys, givens), given, 5)
    filed = pd.concat([filed, also_filed])
    swapped = surname.merge(whole, on="row")
    swapped[["key_x", "key_y"]] = np.sort(swapped[["key_x", "key_y"]].to_numpy(), axis=1)
    keys = [filed.merge(called, on="row"), slips.merge(heard, on="row"), swapped]
    spelled = hstack([_bag(each, len(forms)) for each in keys], "csc")
    spelled = spelled[:, np.diff(spelled.indptr) <= CROWD]
    by_initial = _bag(filed.merge(initials, on="row"), len(forms))
    short = np.array([_is_abbreviated(*each) for each in givens], bool)[given]
    asking = by_initial.multiply(short[:, None]).tocsr()
    bare = np.array([not words for words, _ in givens], bool)[given]
    # A narrator's name is all family name, and thousands hold "ibn". It fits only names with all its words.
    scarcity = asking[bare].multiply(1 / np.maximum(by_initial.sum(axis=0), 1)).tocsr()
    rarest = strongest(scarcity, RAREST).astype(bool)
    asking = asking.multiply(~bare[:, None]) + bags.one_hot(np.flatnonzero(bare), len(forms)).T @ rarest
    met = spelled @ spelled.T + asking @ by_initial.T
    return np.column_stack(triu(met + met.T, 1).nonzero())


def _distinct(values: list[Part]) -> tuple[np.ndarray, list[Part]]:
    places: dict[Part, int] = {}
    return np.array([places.setdefault(value, len(places)) for value in values], np.int64), list(places)


def _spread(keys: Iterable[tuple[list[str], ...]], of: np.ndarray, kinds: int) -> list[pd.DataFrame]:
    """For each kind of key, a frame of `row` and hashed `key`, from the keys of each row's part of a name."""
    frames = []
    for lists in list(zip(*keys, strict=True)) or [()] * kinds:
        place = np.repeat(np.arange(len(lists)), list(map(len, lists))).astype(np.int64)
        hashes = pd.util.hash_array(np.array(list(chain.from_iterable(lists)), object), categorize=False)
        rows = pd.DataFrame({"row": np.arange(len(of)), "part": of})
        frames.append(rows.merge(pd.DataFrame({"part": place, "key": hashes}))[["row", "key"]])
    return frames


def _bag(keys: pd.DataFrame, rows: int) -> csr_array:
    column, distinct = pd.factorize(keys["key_x"] * np.uint64(31) + keys["key_y"])
    return csr_array((np.ones(len(keys), bool), (keys["row"], column)), shape=(rows, len(distinct)))


def _family_keys(words: tuple[str, ...]) -> tuple[list[str], ...]:
    """Every word under which a catalogue might file the name; what a typo leaves whole; and the name."""
    surname = "".join(words)
    filed = [
        word if is_syllable(word) else sound(word)
        for word in {surname, *words}
        if word[1:] or word == surname
    ]
    slips = [] if len(surname) < 3 or is_syllable(surname) else [f"{surname[:3]}-"]
    if len(surname) >= 4:
        slips += [f"-{surname[-2:]} {length // 2}" for length in (len(surname), len(surname) + 1)]
    return filed, slips, [surname]


def _given_keys(words: tuple[str, ...], syllabic: bool) -> tuple[list[str], ...]:
    """A last word that may be a surname; what the person may be called; its sound; initials; and the name."""
    first = first_name(words, syllabic)
    filed = [sound(words[-1])] if len(words) > 1 and len(words[-1]) > 3 and not is_syllable(words[-1]) else []
    initials = [first[:1], *(formal[0] for formal in FORMAL.get(first, ()))]
    if len(first) < 2:
        return filed, [sound(word) for word in words[1:] if len(word) > 2], [], initials, []
    if syllabic and is_syllable(words[0]):
        called = [f"{words[0]} {words[1][0]}"] if len(words) > 1 else []
        middle = [word for word in words[1:] if not is_syllable(word)]
    else:
        called = [first[:3], f"{first[0]}-{first[-2:]}", *FORMAL.get(first, ())]
        middle = list(words[1:])
    called += [sound(first), *(sound(word) for word in middle if len(word) > 2)]
    return filed, called, [sound(first)], initials, ["".join(words)]


def _is_abbreviated(words: tuple[str, ...], syllabic: bool) -> bool:
    """J., and also Th. or Yu."""
    return not words or (len(words[0]) < 3 and not (syllabic and is_syllable(words[0])))
