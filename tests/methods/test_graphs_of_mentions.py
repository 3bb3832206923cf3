"""Vectors, and the graphs over them."""

import shutil

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.spatial.distance import cdist

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.records import Mention, Record
from namesakes.experiments.labelled import read_records
from namesakes.resolver import comparisons, encoder
from namesakes.resolver.context import Context
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.graphs import mention_vectors, similar_mentions
from namesakes.resolver.settings import Embedding, Linking, Resolving
from namesakes.resolver.vectors import Vectors


def pairs(edges):
    return set(zip(edges["a"], edges["b"], strict=True))


@pytest.fixture(scope="module")
def cloud():
    """600 mentions, two to a paper, with random vectors. Some spellings occur once, some twice."""
    random = np.random.default_rng(0)
    names = [
        f"Ann {'Xq'.join(chr(97 + int(digit)) * 3 for digit in str(n))}"
        for n in random.integers(300, size=600)
    ]
    mentions = [Mention(row % 2, name, *name.split()) for row, name in enumerate(names)]
    records = [Record(f"{row:03}", mentions=tuple(mentions[row : row + 2])) for row in range(0, 600, 2)]
    vectors = Vectors.of(random.standard_normal((600, 8), np.float32))
    distances = cdist(vectors.dense, vectors.dense)
    return Context(Corpus.of(records)), vectors, distances, np.arange(600)


def test_the_nearest_of_any_name_are_exact(cloud):
    context, vectors, distances, rows = cloud
    apart = np.where(rows[:, None] // 2 == rows // 2, np.inf, distances)
    found = similar_mentions(context, vectors, rows, Linking(4, -1, True), None)
    assert pairs(found) == {(a, b) for a in rows for b in apart[a].argsort()[:4]}
    strong = similar_mentions(context, vectors, rows, Linking(4, 0.8, True), None)
    assert set() < pairs(strong) == pairs(found[found["score"] >= 0.8]) < pairs(found)


@pytest.mark.parametrize("any_name", [True, False])
def test_the_radius_is_that_of_the_spelling(cloud, any_name):
    context, vectors, distances, rows = cloud
    name, form = context.corpus.mentions["name"].to_numpy(), context.names.of
    alike = name[:, None] == name
    radius = (distances * alike).max(axis=1)
    radius[alike.sum(axis=1) == 1] = radius[alike.sum(axis=1) == 2].mean()
    allowed = (rows[:, None] // 2 != rows // 2) & (
        any_name | (context.names.fits.toarray()[form][:, form] > 0)
    )

    def within(margin):
        return set(map(frozenset, np.argwhere((distances <= 1.1 * radius[:, None] + margin) & allowed)))

    found = similar_mentions(context, vectors, rows, Linking(3, -1, any_name, "radius", 1.1), None)
    assert set() < within(0) <= set(map(frozenset, pairs(found))) <= within(1e-4)
    assert len(found) <= len(within(1e-4))


def test_a_radius_that_takes_in_everything_is_refused(cloud, monkeypatch):
    context, vectors, _, rows = cloud
    monkeypatch.setattr(comparisons, "MOST_EDGES", 1000)
    with pytest.raises(NamesakesError, match="Lower --m"):
        similar_mentions(context, vectors, rows, Linking(3, -1, True, "radius", 5), None)


def test_gds_finds_nearly_the_same_and_leaves_no_projection(cloud, graph):
    context, vectors, _, rows = cloud
    exact, found, again = (
        similar_mentions(context, vectors, rows, Linking(4, -1, True, search), graph)
        for search in ("exact", "gds", "gds")
    )
    assert len(pairs(found) & pairs(exact)) > 0.9 * len(exact)
    assert found.equals(again)
    assert np.allclose(
        found["score"], vectors.cosines(found["a"].to_numpy(), found["b"].to_numpy()), atol=1e-4
    )
    assert not graph.driver.execute_query(
        "CALL gds.graph.list() YIELD graphName", database_=graph.database
    ).records


def test_only_changed_documents_are_encoded_again(invented, tiny_encoder, tmp_path, monkeypatch):
    records, read = read_records(invented[:1]), []
    contextual = encoder.contextual_vectors
    monkeypatch.setattr(
        encoder, "contextual_vectors", lambda *given: read.append(len(given[3])) or contextual(*given)
    )
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")

    def embed(records):
        return mention_vectors(Context(Corpus.of(records)), Embedding(str(folder)), tmp_path / "cache").dense

    first = embed(records[1:])
    assert np.array_equal(embed(records[1:]), first)
    second = embed([*records[:-1], replace(records[-1], title="river galaxy")])
    assert read == [297, 6]
    assert np.array_equal(second[3:-3], first[:-3])
    assert not np.array_equal(second[-3:], first[-3:])

    for part in (tmp_path / "cache").glob("*/*"):
        part.write_bytes(b"damaged")
    assert np.array_equal(embed(records[1:]), first)
    (folder / "model.safetensors").touch()
    embed(records[1:])
    assert read == [297, 6, 297, 297]


def test_copies_of_a_chain_do_not_hide_its_other_spellings():
    def chain(id, *names):
        mentions = tuple(Mention(at, name, family=name) for at, name in enumerate(names))
        return Record(id, kind="chain", mentions=mentions)

    copies = [chain(f"a{copy}", "Bishr b. Adi", "Zayd b. Hakam al-Warraq") for copy in range(9)]
    context = Context(Corpus.of([*copies, chain("b", "Bishr b. Adi", "Zayd al-Warraq")]))
    vectors = mention_vectors(context, Embedding(), None)
    found = pairs(similar_mentions(context, vectors, np.arange(20), Linking(), None))
    assert {(1, 19), (17, 1)} <= found
    assert all(a % 2 == b % 2 for a, b in found)


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        (lambda: Linking(search="gds"), "--any-name"),
        (lambda: Linking(m=2), "--search radius"),
        (lambda: Linking(k=0), "at least 1"),
        (lambda: Embedding(text="abstract"), "names, title"),
        (lambda: Resolving("leiden", "model.safetensors"), "Drop --model"),
    ],
)
def test_settings_that_cannot_work_name_the_remedy(settings, remedy):
    with pytest.raises(NamesakesError, match=remedy):
        settings()
