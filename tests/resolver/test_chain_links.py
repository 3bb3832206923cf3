"""The chains here are invented."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from namesakes.etl.reading import Source, read
from namesakes.etl.records import Mention, Record
from namesakes.resolver.chain_names import tally
from namesakes.resolver.chains import link_chains
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.metrics import scores


def record(id, names, kind="chain"):
    return Record(id, kind=kind, mentions=tuple(Mention(*named) for named in enumerate(names)))


def people(corpus):
    found = link_chains(corpus)
    edges = tally(found["mention"].to_numpy(), found["antecedent"].to_numpy(), (len(corpus),) * 2)
    return pd.Series(connected_components(edges, directed=False)[1], corpus.mentions["id"])


def starred(*chains):
    """Who the names marked with a star are, numbered in order of appearance."""
    names = [chain.split(" > ") for chain in chains]
    corpus = Corpus.of(
        record(f"{at:02}", [name.strip("*") for name in each]) for at, each in enumerate(names)
    )
    marked = [name.startswith("*") for each in names for name in each]
    return pd.factorize(people(corpus)[marked])[0].tolist()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Abu Zayd Salim ibn Nasr al-Warraq", "Abi Zayd al-Warraq", True),
        ("Salim b. Nasr b. Hilal", "Salim ibn Hilal", True),
        ("Salim b. Nasr al-Warraq", "Ibn al-Warraq", True),
        ("أبو زيد سالم بن نصر", "أبي زيد بن نصر", True),
        ("Salim ibn Nasr", "Salim", True),
        ("Salim ibn Nasr", "Khalid ibn Nasr", False),
        ("Salim ibn Nasr", "Salim ibn Hilal", False),
        ("Salim ibn Nasr", "Nasr ibn Salim", False),
        ("Abu Zayd al-Warraq", "Abu Tahir al-Warraq", False),
        ("Ibn Nasr", "Nasr", False),
        ("محمد بن نصر", "أحمد بن نصر", False),
    ],
)
def test_two_names_with_one_teacher(one, other, same):
    found = starred(f"Bishr b. Adi > *{one} > Thabit b. Qays", f"Jarir b. Awf > *{other} > Thabit b. Qays")
    assert found == [0, 0 if same else 1]


def test_neighbours_decide_a_bare_name_and_it_bridges_nobody():
    assert starred(
        "Bishr b. Adi > *Salim b. Nasr > Thabit b. Qays",
        "Jarir b. Awf > *Salim b. Hilal > Mazin b. Rabi",
        "Ibn Adi > *Salim > Thabit b. Qays",
        "Jarir b. Awf > *Salim > Ibn Rabi",
    ) == [0, 1, 0, 1]


def test_a_name_that_several_bear_does_not_join_on_its_spelling_alone():
    assert starred(
        "Salim b. Nasr", "Salim b. Hilal", "Salim b. Adi", "Bishr > *Salim > Thabit", "Jarir > *Salim > Mazin"
    ) == [0, 1]


def test_his_father_is_the_father_of_the_narrator_before():
    assert starred(
        "سالم بن نصر > *أبيه > ثابت بن قيس",
        "بشر بن عدي > *نصر بن هلال > ثابت بن قيس",
        "جرير بن عوف > *أبيه > ثابت بن قيس",
        "سالم بن نصر الوراق > *أبيه > مازن",
    ) == [0, 0, 1, 0]


def test_relatives_of_different_narrators_stay_apart():
    assert starred(
        "Salim > his father > *his uncle > Thabit", "Jarir > his father > *his uncle > Thabit"
    ) == [0, 1]


def test_the_unnamed_are_not_one_man():
    assert starred("Salim > *a man > Thabit", "Jarir > *a man > Thabit") == [0, 1]


def test_nobody_hears_from_himself():
    assert starred("*Salim b. Nasr > *Salim > Thabit") == [0, 1]


def test_links_use_the_corpus_rows_and_leave_papers_alone():
    names = ["Salim b. Nasr", "Thabit b. Qays"]
    found = link_chains(Corpus.of([record("a", names, "paper"), record("b", names), record("c", names)]))
    assert sorted(zip(found["mention"], found["antecedent"], strict=True)) == [(4, 2), (5, 3)]
    assert link_chains(Corpus.of([record("a", names, "paper")])).empty


WORDS = ["Abu", "ibn", "Salim", "Nasr", "al-Warraq", "his father", "جده", "بن", "أبي", "زيد", "?"]
NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.lists(NAMES, min_size=1, max_size=4), min_size=1, max_size=8))
def test_links_are_a_forest_whose_evidence_adds_up(chains):
    corpus = Corpus.of(record(str(at), names) for at, names in enumerate(chains))
    found = link_chains(corpus)
    assert people(corpus).nunique() == len(corpus) - len(found)
    assert np.allclose(found["probability"], [expit(sum(each.values())) for each in found["evidence"]])
    assert (found["probability"] > 0.34).all()


@pytest.mark.parametrize(("name", "least"), [("isnad", 0.9), ("ar-sanad", 0.7)])
def test_real_corpora(shared, name, least):
    folder = shared / "data" / name
    found = people(Corpus.of(r for r in read(Source(folder / "documents.jsonl.gz")) if isinstance(r, Record)))
    gold = pd.read_csv(folder / "gold.csv", dtype=str)
    assert scores(gold["person"], found[gold["document_id"] + "#" + gold["position"]])["conll"].f1 > least
