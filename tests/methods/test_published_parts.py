"""The Hungarian step, the sampling of pairs, and the hidden Markov random field."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from namesakes.etl.records import Mention, Record
from namesakes.experiments.baselines import k_means, x_means
from namesakes.experiments.labelled import Labelled, read_records, sides_of
from namesakes.experiments.scenes import Scenery
from namesakes.resolver.links import links
from namesakes.resolver.papers import field
from namesakes.resolver.papers.hmrf import Block, divide, learned_metric
from namesakes.resolver.papers.inference import infer
from namesakes.resolver.papers.relations import Relations
from namesakes.resolver.papers.sampling import NEAREST, sample_pairs
from namesakes.resolver.rules import Rules
from namesakes.resolver.settings import Embedding


@pytest.mark.parametrize(
    ("bids", "made"),
    [
        ({(3, 0): 0.5, (4, 2): 0.4}, {}),
        ({(3, 0): 0.6, (3, 1): 0.95, (3, 2): 0.9}, {3: 1}),  # with no rival, the likeliest antecedent
        ({(3, 0): 0.6, (3, 1): 0.95, (4, 0): 0.8}, {4: 0}),  # between rivals, the mean
        ({(3, 0): 0.9, (3, 2): 0.85, (4, 0): 0.8}, {3: 2, 4: 0}),
        (
            {(3, 0): 0.99, (3, 2): 0.6, (4, 0): 0.6},
            {3: 0},
        ),  # one sure link and a new person beat two weak links
    ],
)
def test_the_mentions_of_a_document_are_assigned_together(bids, made):
    """Mentions 0 and 1 are one person, 2 is another, and 3 and 4 share a document."""
    weighed = links(*zip((1, 0), *bids, strict=True), [0.9, *bids.values()])
    found = infer(np.array([0, 1, 2, 3, 3]), weighed, links([], []))
    assert dict(zip(found["mention"], found["antecedent"], strict=True)) == {1: 0} | made


def test_each_sampling_draws_the_pairs_that_it_says(invented):
    corpus = Labelled(read_records(invented[:1]), pd.read_csv(invented[1]))
    scene = Scenery(None, None).embedded(corpus, Embedding())
    edges, gold, last = pd.DataFrame({"a": [297], "b": [0], "score": 1.0}), corpus.people, 297

    def drawn(sampling, labellings):
        pairs, same = sample_pairs(scene, edges, labellings, sampling)
        assert (pairs[:, 0] > pairs[:, 1]).all()
        assert (same == (gold[pairs[:, 0]] == gold[pairs[:, 1]])).all()
        return same[pairs[:, 0] == last].sum(), (~same[pairs[:, 0] == last]).sum()

    everyone = sides_of(corpus.gold["person"])
    assert drawn("graph", [everyone]) == (0, 1)
    assert drawn("graph+positives", [everyone]) == (24, 1)
    assert drawn("nearest", [everyone]) == (NEAREST, NEAREST)
    assert drawn("nearest", [[side] for side in everyone]) == (NEAREST, 0)  # separate decisions part nobody


def blobs(sizes, spread=0.1):
    random, truth = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    points = np.eye(12)[truth] + spread * random.standard_normal((len(truth), 12))
    none = np.zeros((len(truth),) * 2)
    return Block(points.astype(np.float32), np.zeros(len(truth), np.float32), none, none, 0.0), truth


def same_people(found, truth):
    return (pd.factorize(found)[0] == pd.factorize(truth)[0]).all()


@pytest.mark.parametrize("sizes", [[9], [6, 6], [12, 5, 3, 1]])
def test_bic_finds_the_number_of_people(sizes):
    block, truth = blobs(sizes)
    assert same_people(divide(block), truth)


def test_the_baselines_find_clear_clusters():
    block, truth = blobs([30, 30, 30], 0.05)
    assert same_people(k_means(block.features, 3), truth)
    assert same_people(x_means(block.features), truth)


def test_relations_join_what_attributes_part():
    block, truth = blobs([4, 4, 4])
    related = np.isin(truth, [0, 1])
    assert same_people(divide(replace(block, relations=np.outer(related, related) * 1.0)), related)


def test_the_cost_is_the_papers_and_em_lowers_it():
    random = np.random.default_rng(1)
    block, truth = blobs([5, 5, 5], 0.3)
    relations = random.random((15, 15)) < 0.05
    block = replace(block, relations=0.3 * (relations | relations.T))
    unit, cosines, bonds = block.measured(np.ones(12))
    people = random.permutation(truth)
    centres = np.array([unit[people == person].sum(axis=0) for person in people])
    distances = 1 - (unit * centres).sum(axis=1) / np.linalg.norm(centres, axis=1)
    parted = [(i, j) for i, j in combinations(range(15), 2) if people[i] != people[j]]
    expected = distances.sum() + sum(block.relations[i, j] * (1 - unit[i] @ unit[j]) for i, j in parted)
    assert field.cost(cosines, bonds, people) == pytest.approx(expected, rel=1e-5)
    assert field.cost(cosines, bonds, field.em(cosines, bonds, people)) < expected - 1

    learned = block.measured(learned_metric(unit, cosines, block.relations, truth))[1:]
    assert field.cost(*learned, truth) < field.cost(cosines, bonds, truth)


def test_the_five_relations():
    def paper(id, *names, **fields):
        mentions = (Mention(at, name, *name.split()) for at, name in enumerate(names))
        return Record(id, mentions=tuple(mentions), **fields)

    records = [
        paper("a", "David Mitchell", "Andrew Mark", venue="KDD", doi="10.1/a"),
        paper("b", "David Mitchell", "Fernando Mulford", venue="kdd"),
        paper("c", "David Mitchell", "Andrew Mark"),
        paper("d", "David Mitchell", "Gwen Oakes", references=("10.1/a",)),
        paper("e", "Andrew Mark", "Fernando Mulford"),
        paper("f", "Fernando Mulford", "Gwen Oakes"),
    ]
    corpus = Labelled(records, pd.DataFrame({"document_id": ["a"], "position": 0, "person": "x"}))
    rules = Rules.of(corpus.context.corpus, corpus.context.names, [[[0, 2], [6]]])
    scene = replace(Scenery(None, None).embedded(corpus, Embedding()), rules=rules)
    found = Relations(scene).between(np.array([0, 2, 4, 6]))
    del found["similar"]
    assert all((matrix == matrix.T).all() for matrix in found.values())
    assert {name: matrix[0, 1:].tolist() for name, matrix in found.items()} == {
        "venue": [1, 0, 0],
        "coauthor": [0, 1, 0],
        "citation": [0, 0, 1],
        "feedback": [1, 0, -1],
        "coauthors of coauthors": [1, np.inf, 2],
    }
