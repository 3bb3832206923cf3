import json

import pytest
from scipy.special import logit


def test_the_example_comes_out_right(namesakes, example):
    namesakes.run(example)
    assert namesakes.evaluate(example.with_name("gold.csv")).scores["b_cubed"].f1 == 1


def test_why_weighs_pairs_joined_and_apart(namesakes, example):
    namesakes.run(example)
    joined, apart = (namesakes.why("invented-01#0", other) for other in ("invented-03#0", "invented-07#0"))
    assert joined.same and (joined.path[0], joined.path[-1]) == ("invented-01#0", "invented-03#0")
    assert not apart.same and apart.probability < 0.5 < joined.probability
    for reason in (joined, apart):
        assert sum(each.weight for each in reason.weights) == pytest.approx(
            logit(reason.probability), abs=0.5
        )
    assert "Ingrid Solvang" in next(each.shared for each in joined.weights if each.evidence == "coauthors")
    affiliation = next(each for each in apart.weights if each.evidence == "affiliation")
    assert affiliation.weight < 0 and "Marine" in affiliation.first and "Computing" in affiliation.second


def test_why_names_the_rule(namesakes, example):
    namesakes.run(example)
    assert "clash" in namesakes.why("invented-13#0", "invented-17#0").because
    assert "byline of invented-13" in namesakes.why("invented-13#0", "invented-13#1").because
    namesakes.split("invented-01#0", ["invented-03#0"])
    assert "curator" in namesakes.why("invented-01#0", "invented-03#0").because


def test_the_command(cli, example):
    cli("run", example)
    assert "first: Marine Laboratory" in cli("why", "invented-01#0", "invented-07#0").stdout
    assert json.loads(cli("why", "invented-01#0", "invented-07#0", "--json").stdout)["same"] is False
    unknown = cli("why", "invented-01#0", "Wei Wang")
    assert unknown.exit_code == 1 and "DOCUMENT#POSITION" in unknown.stderr
