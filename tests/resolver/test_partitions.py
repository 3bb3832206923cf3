import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array, random_array

from namesakes.etl.records import Mention, Record
from namesakes.resolver import bags, partitions, rounds
from namesakes.resolver.candidates import candidates, similar
from namesakes.resolver.context import Context
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.graphs import similar_mentions
from namesakes.resolver.methods import collective
from namesakes.resolver.pairs import Pairs
from namesakes.resolver.profiles import Profiles
from namesakes.resolver.rules import Rules
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Linking, Resolving
from namesakes.resolver.strongest import strongest
from namesakes.resolver.vectors import static_vectors


def paper(id, names, title="Tides"):
    mentions = tuple(Mention(place, name, *name.split()) for place, name in enumerate(names))
    return Record(id, title=title, mentions=mentions)


def teams(count):
    """Each has invented names and a subject of its own, and writes six papers."""
    random = np.random.default_rng(0)
    for team in range(count):
        words = ["".join(random.choice(list("bcdfghklmnprstvaeiou"), 9)) for _ in range(5)]
        for number in range(6):
            names = [
                f"{random.choice(['Ada', 'A.'])} {word.title()}" for word in random.permutation(words[:4])
            ]
            yield paper(f"{team:04}-{number}", names[:3], words[4])


def scene(records):
    context = Context(corpus := Corpus.of(records))
    vectors, rows = static_vectors(context), np.arange(len(corpus))
    edges = similar_mentions(context, vectors, rows, Linking(), None)
    communities = pd.DataFrame({"community": corpus.document // 6, "team": corpus.document})
    rules = Rules.of(corpus, context.names)
    return Scene(context, vectors, Embedding(), edges, communities, rules, None, Resolving())


@pytest.mark.parametrize("count", [0, 1, 5_000, 700_000])
def test_spans_cover_everything_and_none_is_too_heavy(count):
    weights = np.random.default_rng(0).integers(1, 5, count)
    spans = partitions.spans(weights)
    assert [row for span in spans for row in range(count)[span]] == list(range(count))
    assert all(0 < weights[span].sum() <= partitions.LARGEST + 5 for span in spans)


def test_the_size_of_partitions_changes_no_link(monkeypatch):
    whole = collective.link(scene(teams(12)))
    monkeypatch.setattr(partitions, "LARGEST", 50)
    assert len(whole) > 100 and collective.link(scene(teams(12))).equals(whole)


def test_a_partition_does_not_grow_with_the_corpus():
    def sent(count):
        found = scene(teams(count))
        profiles = Profiles(found, np.arange(len(found.corpus)))
        frame = candidates(profiles, similar(profiles, found.corpus.document < 30))
        return len(pickle.dumps(Pairs.of(profiles, frame)))

    assert sent(300) == pytest.approx(sent(5), rel=0.05)


def test_only_rivals_for_one_profile_are_assigned_together():
    names = ["Ada Lind", "Ari Lind", "Bo Berg"]
    found = scene([paper("a", names), paper("b", names), paper("c", ["A. Lind", "A. Lind", "B. Berg"])])
    profiles = Profiles(found, np.array([0, 1, 2, 0, 1, 2, 3, 4, 5]))
    bids = [(0, 3, 6, 0.9), (0, 4, 7, 0.85), (1, 3, 6, 0.8), (2, 5, 8, 0.7)]
    pairs = pd.DataFrame(bids, columns=["a", "b", "second", "probability"])
    assert rounds._outbid(profiles, pairs, 0.6).tolist() == [True, False, False, False]


def test_the_strongest_cells_are_those_that_sorting_finds():
    matrix = random_array((50, 30), density=0.2, rng=0).tocsr()
    matrix.data = np.ceil(3 * matrix.data)
    dense = matrix.toarray()
    np.put_along_axis(expected := dense.copy(), np.argsort(-dense, kind="stable")[:, 4:], 0, axis=1)
    assert strongest(matrix, 4).toarray() * dense.sum(axis=1)[:, None] == pytest.approx(expected)


def test_sorting_a_weighted_bag_leaves_the_bag_as_it_was():
    bag = csr_array(([1.0, 2.0], [1, 0], [0, 2]), shape=(1, 2))
    for derived in (bags.weighted(bag, np.ones(2)), bags.unit_rows(bag)):
        derived.sort_indices()
    assert bag.toarray().tolist() == [[2, 1]]
