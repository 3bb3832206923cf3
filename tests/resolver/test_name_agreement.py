import random
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from namesakes.etl.names import parse_name
from namesakes.etl.records import Mention, Record
from namesakes.resolver import blocking
from namesakes.resolver.agreement import agreement
from namesakes.resolver.blocking import Names
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.grouping import Grouping
from namesakes.resolver.rules import Rules

MEET = [
    ("J. Smith", "Jane A. Smith"),
    ("Smith", "Smith"),
    ("Wang Xiaoming", "Xiaoming Wang"),
    ("Xiao-Ming Liu", "Xiaoming Liu"),
    ("X. M. Liu", "Xiaoming Liu"),
    ("Seung Hwan Lee", "Seung-hwan Lee"),
    ("Noor van der Kolk", "Noor Kolk"),
    ("García Márquez, Ana", "García, Ana"),
    ("Ana García Márquez", "Ana García"),
    ("Bob Halloway", "Robert Halloway"),
    ("B. Halloway", "Bob Halloway"),
    ("R. Halloway", "Bob Halloway"),
    ("Jürgen Müller", "Juergen Mueller"),
    ("Aleksey Chernov", "Alexei Tchernov"),
    ("Yu. D. Orlov", "Yury D. Orlov"),
    ("Katarina Brandt", "Katarnia Brandt"),
    ("Mira Halvern", "Mira Halvorn"),
    ("Mira Halvern", "Mira Kalvern"),
    ("A. Jefferson Quill", "Jefferson Quill"),
    ("Wayne Xin Zhou", "Xin Zhou"),
]
CLASH = [
    ("Jane Smith", "John Smith"),
    ("Jane A. Smith", "Jane B. Smith"),
    ("Wei Wang", "Weiming Wang"),
    ("Wei Wang", "Wei Wong"),
    ("Yang Li", "Ying Li"),
    ("Jun-Hee Lee", "Jun-Ho Lee"),
    ("M. Halvern", "M. Halvorn"),
    ("J. Smith", "K. Smith"),
]


def corpus_of(*bylines):
    def mention(position, text):
        name = parse_name(text)
        return Mention(position, text, name.given, name.family)

    return Corpus.of(
        Record(f"{number:04}", mentions=tuple(mention(*each) for each in enumerate(byline)))
        for number, byline in enumerate(bylines)
    )


def fit(a, b):
    names = Names.among(corpus_of([a], [b]).mentions)
    return bool(names.agreement(names.of[:1], names.of[1:])[0])


@pytest.mark.parametrize(("a", "b"), MEET)
def test_forms_of_one_name_meet(a, b):
    assert fit(a, b)


@pytest.mark.parametrize(("a", "b"), CLASH)
def test_different_names_clash(a, b):
    assert not fit(a, b)


def test_blocking_finds_what_comparing_all_pairs_does():
    names = Names.among(corpus_of(*([name] for pair in MEET + CLASH for name in pair)).mentions)
    spelled = [row for row, name in enumerate(names.forms) if name.given]
    for a, b in combinations(spelled, 2):
        assert bool(names.fits[a, b]) == bool(agreement(names.forms[a], names.forms[b])), (
            names.forms[a],
            names.forms[b],
        )


def test_bare_names_that_share_a_common_word_are_not_all_compared(monkeypatch):
    compared = []
    monkeypatch.setattr(blocking, "agreement", lambda *pair: compared.append(pair) or agreement(*pair))
    families = [f"abu name{number}x abd" for number in range(500)] + ["name7x abd"]
    names = Names.among(pd.DataFrame({"given": "", "family": families}))
    assert names.fits[names.of[7], names.of[-1]] and len(compared) < 1000


def test_an_initial_never_bridges_two_names():
    corpus = corpus_of(["Jane Smith"], ["J. Smith"], ["John Smith"])
    names = Names.among(corpus.mentions)
    grouping = Grouping(Rules.of(corpus, names), names)
    assert grouping.join_all([0, 1], [1, 2]).tolist() == [True, False]


@pytest.mark.parametrize("seed", range(5))
def test_grouping_agrees_with_plain_sets(seed):
    choose = random.Random(seed)
    corpus = corpus_of(*(["Wei Wang"] * choose.randint(1, 3) for _ in range(40)))
    orcids = pd.Series({row: choose.choice("abc") for row in choose.sample(range(len(corpus)), 3)})
    grouping = Grouping(Rules.believing(corpus, orcids, ()))
    sets = [set(np.flatnonzero(grouping.group == group)) for group in grouping.group]
    pairs = [choose.sample(range(len(corpus)), 2) for _ in range(150)]

    expected = []
    for a, b in pairs:
        papers = [{corpus.document[row] for row in sets[end]} for end in (a, b)]
        both = sets[a] | sets[b]
        expected.append(papers[0].isdisjoint(papers[1]) and orcids.reindex(list(both)).nunique() < 2)
        for row in both if expected[-1] else ():
            sets[row] = both
    assert grouping.join_all(*zip(*pairs, strict=True)).tolist() == expected
    assert [set(np.flatnonzero(grouping.group == group)) for group in grouping.group] == sets
