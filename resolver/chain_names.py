"""The names in a corpus's chains, parsed once and laid out as arrays and sparse matrices."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations, product
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from namesakes.resolver.arabic import Name, given_names, parse, relative, skeleton
from namesakes.resolver.corpus import Corpus

PARTS: dict[str, Callable[[Name], Iterable[str]]] = {
    "kunya": lambda name: [name.kunya],
    "ism": lambda name: [name.ism],
    # "Ibn X" with no ism before it can name any forefather.
    "father": lambda name: name.nasab[:1] if name.ism else (),
    "grandfather": lambda name: name.nasab[1:2] if name.ism else (),
    "nasab": lambda name: name.nasab,
    "bynames": lambda name: name.bynames,
    "family": lambda name: name.nasab + name.bynames,  # al-Warraq may also be called Ibn al-Warraq
}


@dataclass(frozen=True)
class ChainNames:
    """Arrays have an entry for each mention in a chain, -1 for none. A form is a distinct parsed name."""

    document: np.ndarray
    teacher: np.ndarray  # the next mention in the chain
    student: np.ndarray  # the one before
    relation: np.ndarray  # a number for "father", "uncle" and so on, where that is all the chain says
    form: np.ndarray
    bearers: np.ndarray  # for each form, how many people it could be short for
    parts: dict[str, csr_array]  # forms by words, for each of PARTS
    skeletons: csr_array  # words by skeletons
    keys: csr_array  # forms by the words and pairs of words under which they are looked up

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        document = corpus.document[corpus.in_chain]
        index = np.arange(len(document))
        teacher = np.where(np.diff(document, append=-1) == 0, index + 1, -1)
        student = np.where(np.diff(document, prepend=-1) == 0, index - 1, -1)
        form, names = _forms(corpus.mentions["name"][corpus.in_chain].tolist(), student)
        relation = np.unique(["", *(name.relation for name in names)], return_inverse=True)[1][1:] - 1
        words = sorted({word for name in names for read in PARTS.values() for word in read(name) if word})
        parts = {part: _incidence(map(read, names), words) for part, read in PARTS.items()}
        skeletons = _incidence([skeleton(word)] for word in words)
        keys = _incidence(map(_keys, names))
        return cls(document, teacher, student, relation[form], form, _bearers(names), parts, skeletons, keys)


def beside(values: np.ndarray, neighbour: np.ndarray) -> np.ndarray:
    """The value of each mention's teacher or student, and -1 at the end of a chain."""
    return np.where(neighbour >= 0, values[neighbour], -1)


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each row meets each column. A column of -1 is none."""
    known = columns >= 0
    return csr_array((np.ones(known.sum()), (rows[known], columns[known])), shape)


def _forms(spelt: list[str], student: np.ndarray) -> tuple[np.ndarray, list[Name]]:
    """Each mention's form, and each form's name. "His father" is another form after each narrator."""
    given = given_names(set(spelt))
    parsed = {name: parse(name, given) for name in set(spelt)}
    numbers: dict[tuple[Name, int], int] = {}
    form: list[int] = []
    before = Name()
    for name, heard in zip(map(parsed.__getitem__, spelt), student >= 0, strict=True):
        before = relative(name.relation, before) if name.relation and heard else name
        whose = -1 if not name.relation else form[-1] if heard else -2 - len(form)
        form.append(numbers.setdefault((before, whose), len(numbers)))
    return np.array(form), [name for name, _ in numbers]


def _bearers(names: list[Name]) -> np.ndarray:
    """A bare ism has a bearer for each father that it has elsewhere, and a bare kunya one for each ism."""
    sequels = defaultdict(set)
    for name in names:
        if name.ism:
            sequels[Name(kunya=name.kunya)].add(name.ism)
            sequels[Name(ism=name.ism)].update(name.nasab[:1])
    return np.array([len(sequels.get(name, ())) or 1 for name in names])


def _keys(name: Name) -> list[Hashable]:
    own = [(part,) for part in (name.kunya, name.ism) if part]
    family = name.nasab[:3] + name.nasab[3:][-1:] + name.bynames[:4]
    return [*own, *family, *combinations(own, 2), *product(own, family)]


def _incidence(rows: Iterable[Iterable[Hashable]], known: Iterable[Hashable] = ()) -> csr_array:
    """Which rows hold which values. The columns are the `known` values, then others as they come."""
    columns = {value: column for column, value in enumerate(known)}
    held = [sorted({columns.setdefault(value, len(columns)) for value in row if value}) for row in rows]
    row = np.repeat(np.arange(len(held)), list(map(len, held)))
    return tally(row, np.array([at for each in held for at in each], int), (len(held), len(columns)))
