import lightgbm
import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from scipy.special import logit

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver import bags
from namesakes.resolver.neighbours import EXACT, nearest
from namesakes.resolver.trees import DEPTH, Trees
from namesakes.resolver.vectors import Vectors


@pytest.fixture(scope="module")
def boosted():
    random = np.random.default_rng(0)
    table = random.normal(size=(2000, 4)).astype(np.float32)
    same = table[:, 0] * table[:, 1] + table[:, 2] > 0
    table[random.random(table.shape) < [0, 0.2, 0.2, 0]] = np.nan
    booster = lightgbm.train(
        {"objective": "binary", "max_depth": DEPTH, "verbose": -1}, lightgbm.Dataset(table, same), 20
    )
    table[:50, 0] = np.nan  # where training saw none
    return table, booster, Trees.of(booster.dump_model(), tuple("abcd"))


def test_saved_trees_predict_as_lightgbm_does(boosted, tmp_path):
    table, booster, trees = boosted
    trees.save(tmp_path / "model")
    assert Trees.load(tmp_path / "model").probabilities(table.T) == pytest.approx(
        booster.predict(table), abs=1e-5
    )


def test_the_weights_of_evidence_add_up_to_the_prediction(boosted):
    table, _, trees = boosted
    weights = trees.weights(table.T, np.array([0, 0, 1, 2]))
    assert weights.sum(axis=1) == pytest.approx(logit(trees.probabilities(table.T)), abs=1e-3)
    assert np.abs(weights[:, 2]).mean() < np.abs(weights[:, 1]).mean() / 10  # the last feature is noise


def test_a_file_that_is_no_model_is_refused(tmp_path):
    (tmp_path / "model").write_text("id,name")
    with pytest.raises(NamesakesError, match="not a model"):
        Trees.load(tmp_path / "model")


def test_nearest_agrees_with_all_cosines():
    random = np.random.default_rng(0)
    sparse = random_array((300, 40), density=0.1, dtype=np.float32, rng=random).tocsr()
    vectors = Vectors.of(random.normal(size=(300, 8)).astype(np.float32), sparse)
    name, document = random.integers(3, size=300), np.arange(300) // 2
    fits = np.array([[1, 1, 0], [1, 1, 0], [0, 0, 1]])
    cosines = vectors.dense @ vectors.dense.T + (vectors.sparse @ vectors.sparse.T).toarray()
    cosines[(fits[name][:, name] == 0) | (document[:, None] == document)] = -2
    found = nearest(vectors, name, csr_array(fits), document, 3, np.arange(300))
    assert found["b"].tolist() == np.argsort(-cosines)[:, :3].ravel().tolist()


def test_a_name_too_large_to_search_in_full_still_finds_its_coauthors():
    random, count = np.random.default_rng(0), 8 * EXACT
    coauthor = random.permutation(count) // 4
    vectors = Vectors.of(random.normal(0, 0.2, (count, 8)).astype(np.float32), bags.one_hot(coauthor))
    found = nearest(vectors, np.zeros(count, int), csr_array([[1]]), np.arange(count), 1, np.arange(count))
    assert (coauthor[found["a"]] == coauthor[found["b"]]).mean() > 0.99
