import doctest
import runpy

import numpy as np
import pytest

from namesakes.resolver import metrics
from namesakes.resolver.metrics import Score, scores


def test_examples_that_can_be_checked_on_paper():
    result = doctest.testmod(metrics)
    assert result.attempted and not result.failed


def test_lumping_costs_precision_and_splitting_recall():
    assert scores("aabb", "xxxx")["b_cubed"] == Score.of(0.5, 1)
    assert scores("aabb", "wxyz")["b_cubed"] == Score.of(1, 0.5)
    assert scores("aabb", "xxxx")["ceaf_e"].precision == pytest.approx(2 / 3)
    assert scores("aabb", "xxxx")["ceaf_e"].recall == pytest.approx(1 / 3)


def test_mentions_without_a_prediction_are_people_of_their_own():
    assert scores("aabb", ["x", "x", None, None]) == scores("aabb", "xxyz")


def test_labels_must_align():
    with pytest.raises(ValueError, match="2 labels against 3"):
        scores("aab", "xy")


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_the_independent_scorer(shared, seed, monkeypatch):
    monkeypatch.setattr(metrics, "LOT", 1 + seed)
    random = np.random.default_rng(seed)
    size = random.choice([1, 3, 20, 500])
    gold = random.integers(random.integers(1, size + 1), size=size)
    predicted = np.where(random.random(size) < random.random(), gold, random.integers(size, size=size))
    blocks = gold % random.integers(1, 9)
    expected = runpy.run_path(shared / "tools" / "score.py")["score"](
        [{"document_id": i, "position": 0, "person": gold[i], "block": blocks[i]} for i in range(size)],
        {(i, 0): str(person) for i, person in enumerate(predicted)},
    )
    ours = scores(gold, predicted, blocks)
    found = {name.replace("b_cubed", "b3"): score.f1 for name, score in ours.items()}
    found |= {"b3_precision": ours["b_cubed"].precision, "b3_recall": ours["b_cubed"].recall}
    assert found | {"mentions": size} == pytest.approx(expected)
