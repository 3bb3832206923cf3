"""What is known of the narrators found so far, and the evidence, in log-odds, that two of them are one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.resolver.arabic import Name, given_names, name_key, parse, relative
from namesakes.resolver.corpus import Corpus

P = dict(smooth=100, kunya=3., ism=5., father=4., grand=3., byn=1., nas=1., fam=1.0, agree=1.0, power=.5, ctx=1., kappa=2., size=.5, bias=4., chain=6., spell=1., heads=4, share=.5, ctxs=0., neg=1., pk=1., cap=2., rival=1.)

PARTS: dict[str, Callable[[Name], Iterable[str]]] = {
    "kunya": lambda name: [name.kunya],
    "ism": lambda name: [name.ism],
    "father": lambda name: name.nasab[:1] if name.ism else (),
    "grandfather": lambda name: name.nasab[1:2] if name.ism else (),
    "nasab": lambda name: name.nasab,
    "bynames": lambda name: name.bynames,
    "family": lambda name: name.nasab + name.bynames,
}


@dataclass(frozen=True)
class Chains:
    """The mentions in chains. A form is a distinct name, once parsed; -1 stands for no neighbour."""

    document: np.ndarray
    teacher: np.ndarray  # the next mention in the chain
    student: np.ndarray  # the one before
    form: np.ndarray
    names: list[Name]  # by form
    parts: dict[str, csr_array]  # forms by words, for each of PARTS
    keys: csr_array

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        document = corpus.document[corpus.in_chain]
        spelt = corpus.mentions["name"][corpus.in_chain].tolist()
        index = np.arange(len(document))
        student = np.where(np.diff(document, prepend=-1) == 0, index - 1, -1)
        teacher = np.where(np.diff(document, append=-1) == 0, index + 1, -1)
        given = given_names(set(spelt))
        parsed = {name: parse(name, given) for name in set(spelt)}
        names = [parsed[name] for name in spelt]
        for row, name in enumerate(names):
            if name.relation and student[row] >= 0:
                names[row] = relative(name.relation, names[row - 1])
        forms: dict[Name, int] = {}
        form = np.array([forms.setdefault(name, len(forms)) for name in names], np.int64)
        vocabulary: dict = {}
        cells = {part: _cells(map(read, forms), vocabulary) for part, read in PARTS.items()}
        parts = {part: tally(*at, (len(forms), len(vocabulary))) for part, at in cells.items()}
        vocabulary = {}
        at = _cells(map(_keys, forms), vocabulary)
        return cls(document, teacher, student, form, list(forms), parts, tally(*at, (len(forms), len(vocabulary))))


def _keys(name):
    own = [(kind, word) for kind, word in (("kunya", name.kunya), ("ism", name.ism)) if word]
    family = name.nasab[:3] + name.nasab[3:][-1:] + name.bynames[:4]
    return [*own, *family, *combinations([*own, *family[:1]], 2), *((a, b) for a in own for b in family[1:])]


def _cells(rows, vocabulary):
    cells = [(row, vocabulary.setdefault(word, len(vocabulary))) for row, held in enumerate(rows) for word in dict.fromkeys(held) if word]
    return np.array(cells, np.int64).reshape(-1, 2).T


def tally(rows, columns, shape):
    known = columns >= 0
    return csr_array((np.ones(known.sum()), (rows[known], columns[known])), shape)


def beside(person, neighbour):
    return np.where(neighbour >= 0, person[neighbour], -1)


def _walk(left, right, a, b):
    rows = left[a]
    pair = np.repeat(np.arange(len(a)), np.diff(rows.indptr))
    right.sort_indices()
    return pair, rows.indices, rows.data, right[b[pair], rows.indices] if len(pair) else rows.data


def weigh(chains, person, a, b):
    """a is the smaller"""
    n, F = person.max() + 1, len(chains.names)
    size = np.bincount(person)
    forms = tally(person, chains.form, (n, F))
    soft = forms.power(P["power"])
    total = lambda pair, w: np.bincount(pair, w, len(a))
    shares, known = {}, {}
    for part, matrix in chains.parts.items():
        known[part] = soft @ (np.diff(matrix.indptr) > 0)
        shares[part] = (soft @ matrix).multiply(1 / known[part].clip(min=1)[:, None]).tocsr()
    name = np.zeros(len(a))
    for part, w in (("kunya", P["pk"]), ("ism", P["agree"]), ("family", P["fam"])):
        frequency = (chains.parts[part].sum(axis=0) + .5) / (np.count_nonzero(np.diff(chains.parts[part].indptr)) + P["smooth"])
        pair, word, mine, theirs = _walk(shares[part], shares[part], a, b)
        name += w * total(pair, mine * np.log1p(theirs / frequency[word]))
    def found(part, among, a, b):
        pair, _, mine, theirs = _walk(shares[part], shares[among], a, b)
        return total(pair, mine * (theirs * 5).clip(max=1)).clip(max=1)
    for part, among, w in (("kunya", "kunya", "kunya"), ("ism", "ism", "ism"), ("father", "nasab", "father"), ("grandfather", "nasab", "grand"), ("bynames", "family", "byn"), ("nasab", "family", "nas")):
        both = (known[part][a] > 0) & (known[part][b] > 0)
        agree = found(part, among, a, b)
        if part in ("father", "grandfather"):
            agree = np.maximum(agree, found(part, among, b, a))
        name -= P[w] * both * (1 - agree)
    pair, form, mine, theirs = _walk(forms, forms, a, b)
    name += P["spell"] * total(pair, mine * (theirs > 0)) / size[a]
    evidence = {"name": name}
    for side, neighbour in (("teachers", chains.teacher), ("students", chains.student)):
        met = tally(person, beside(person, neighbour), (n, n))
        count, distinct = met.sum(axis=1), np.diff(met.indptr)
        trust = count / (count + P["kappa"] * distinct).clip(min=1)
        frequency = (met.sum(axis=0) + 1) / (count.sum() + P["smooth"])
        pair, other, mine, theirs = _walk(met, met, a, b)
        ratio = 1 - trust[b[pair]] + trust[b[pair]] * theirs / count[b[pair]].clip(min=1) / frequency[other]
        mine = mine ** .5
        evidence[side] = P["ctx"] * total(pair, mine * np.log(ratio)) / total(pair, mine).clip(min=1) * distinct[a].clip(min=1) ** P["ctxs"]
    chain = tally(person, chains.document, (n, chains.document.max() + 1))
    pair, _, mine, theirs = _walk(chain, chain, a, b)
    evidence["same chain"] = -P["chain"] * total(pair, mine * (theirs > 0)) / size[a]
    evidence["prior"] = P["bias"] - np.log(F + P["smooth"]) + P["size"] * np.log(size[b])
    return pd.DataFrame(evidence)
