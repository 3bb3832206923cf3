"""The papers' methods, `train`, `tune` and `experiment`, as a user runs them."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from namesakes.api import Namesakes
from namesakes.etl.records import Mention, Record
from namesakes.evaluation import evaluate
from namesakes.experiments.findings import scored
from namesakes.experiments.labelled import Labelled, read_records
from namesakes.experiments.scenes import Scenery
from namesakes.resolver import methods
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.settings import Resolving

PUBLISHED = ["nearest", "leiden", "label-propagation", "antecedent", "hmrf"]


def b_cubed(workspace, gold):
    with Namesakes(workspace) as namesakes:
        return evaluate(pd.read_csv(gold), namesakes.export()).scores["b_cubed"].f1


def succeeds(result):
    assert result.exit_code == 0, result.output
    return result


def test_each_method_parts_namesakes_and_writes_its_links(cli, graph, workspace, invented):
    succeeds(cli("load", invented[0]))
    for method in PUBLISHED:
        succeeds(cli("resolve", "--method", method))
        assert b_cubed(workspace, invented[1]) > 0.97, method
        query = "MATCH ()-[link:SAME_AS]->() RETURN DISTINCT link.method"
        assert graph.driver.execute_query(query, database_=graph.database).records == [(method,)]


def test_with_no_labels_each_beats_exact_names_on_arnetminer(shared, graph):
    folder = shared / "data" / "arnetminer"
    corpus = Labelled(read_records([folder / "documents.jsonl.gz"]), pd.read_csv(folder / "gold.csv"))
    scene, found = Scenery(graph, None).as_run(corpus), {}
    for method in ["exact-name", *PUBLISHED]:
        people = Resolution.of(methods.link(replace(scene, resolving=Resolving(method))), scene.rules).people
        found[method] = scored(corpus.gold, people)["pairwise_by_block"].f1
    assert min(found[method] for method in PUBLISHED) > found["exact-name"] + 0.1, found


@pytest.mark.parametrize(
    ("documents", "people"),
    [
        ([("paper", "Ada Okonkwo")], [0]),
        ([("paper", "Ada Okonkwo", "Ada Okonkwo")], [0, 1]),
        ([("chain", "Bishr b. Adi", "Zayd al-Warraq")] * 3 + [("paper", "Ada Okonkwo")], [0, 1] * 3 + [2]),
    ],
)
def test_each_method_takes_the_smallest_corpora(graph, documents, people):
    records = [
        Record(
            str(id),
            kind=kind,
            mentions=tuple(Mention(at, name, family=name) for at, name in enumerate(names)),
        )
        for id, (kind, *names) in enumerate(documents)
    ]
    labels = pd.DataFrame({"document_id": ["0"], "position": 0, "person": "x"})
    scene = Scenery(graph, None).as_run(Labelled(records, labels))
    for method in PUBLISHED:
        links = methods.link(replace(scene, resolving=Resolving(method)))
        assert Resolution.of(links, scene.rules).people.tolist() == people, method


def test_a_trained_model_follows_its_labels(cli, workspace, invented, tmp_path):
    gold, model = pd.read_csv(invented[1]), tmp_path / "model.safetensors"
    labels = tmp_path / "labels.csv"
    train = ["train", "--labels", labels, "--output", model, "--method"]
    succeeds(cli("run", invented[0], "--method", "antecedent"))

    gold.assign(person=gold["person"].str[:-2]).to_csv(labels, index=False)  # a name is one person
    assert "--sampling nearest" in cli(*train, "antecedent").output

    strangers = gold["person"].mask(gold["position"] == 0, gold["document_id"])  # no leader writes twice
    gold.assign(person=strangers).to_csv(labels, index=False)
    assert b_cubed(workspace, labels) < 0.85
    for method, options in (("antecedent", []), ("collective", ["--afresh"])):
        succeeds(cli(*train, method, *options))
        succeeds(cli("resolve", "--method", method, "--model", model))
        assert b_cubed(workspace, labels) > 0.97, method
    assert "is not a model" in cli("resolve", "--method", "antecedent", "--model", model).output


def test_train_learns_from_decisions_alone(cli, invented, tmp_path):
    succeeds(cli("run", invented[0], "--method", "exact-name"))
    succeeds(cli("split", *(f"p{number:03}#0" for number in range(1, 100, 4))))
    trained = succeeds(cli("train", "--output", model := tmp_path / "model.safetensors"))
    assert "Learned from 50 mentions" in trained.output
    succeeds(cli("resolve", "--method", "collective", "--model", model))


def test_tune_embed_train_and_resolve_as_in_the_paper(cli, workspace, invented, tiny_encoder, tmp_path):
    tuned, model = tmp_path / "tuned", tmp_path / "model.safetensors"
    succeeds(cli("load", invented[0]))
    for _ in range(2):  # the second finds it done
        succeeds(cli("tune", "--encoder", tiny_encoder, "--output", tuned, "--epochs", 1, "--sample", 64))
    succeeds(cli("embed", "--encoder", tuned))
    succeeds(cli("link", "--any-name", "--k", 15))
    paper = ["--method", "antecedent", "--inputs", "vectors", "--sampling", "graph+positives"]
    succeeds(cli("train", "--labels", invented[1], "--output", model, *paper))
    succeeds(cli("resolve", "--method", "antecedent", "--model", model))
    assert b_cubed(workspace, invented[1]) > 0.8
    succeeds(cli("embed", "--encoder", "static"))
    refused = cli("resolve", "--method", "antecedent", "--model", model)
    assert f"embed --encoder {tuned}" in refused.output


def test_experiment_reports_and_leaves_the_people_alone(cli, workspace, invented, tiny_encoder, tmp_path):
    succeeds(cli("run", invented[0], "--method", "exact-name", "--output", before := tmp_path / "before.csv"))
    experiment = ["experiment", invented[0], "--labels", invented[1], "--json", "--output"]
    rows = json.loads(
        succeeds(cli(*experiment, tmp_path / "a", "--encoder", tiny_encoder, "--search", "radius")).stdout
    )
    conll = {(row["vectors"], row["method"]): row["conll"] for row in rows}
    assert conll["static", "leiden"] > conll["static", "exact-name"]
    assert ("base, both", "antecedent, as published") in conll
    scores = pd.read_csv(tmp_path / "a" / "scores.csv")
    assert len(scores) == len(rows) * 2 * 5
    page = (tmp_path / "a" / "report.html").read_text()
    assert all(
        plot in page
        for plot in ("against m", "share of training", "linked to an antecedent", "People against")
    )

    rows = json.loads(succeeds(cli(*experiment, tmp_path / "b", "--study", "hmrf")).stdout)
    found = {row["method"]: row for row in rows if row["names"] == "full"}
    assert found["hmrf"]["people"] == found["hmrf"]["true"] == 16 > found["one person a name"]["people"]
    succeeds(cli("export", after := tmp_path / "after.csv"))
    assert after.read_text() == before.read_text()


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("train --output {folder}/m.safetensors", "Give --labels"),
        ("train --labels {gold} --output {gold}", "ends in .safetensors"),
        ("train --labels {gold} --output {folder}/no/m.safetensors", "a folder that exists"),
        ("train --labels {gold} --output {folder}/m.safetensors --inputs both", "--method antecedent"),
        ("train --spans {papers} --output {folder}/finder", "No chain has marked names"),
        ("experiment {papers} --labels {gold} --output {folder}", "holds other files"),
        ("experiment {papers} --labels {gold} --output {folder}/x --epochs 1", "Add --encoder"),
    ],
)
def test_a_slip_gets_its_remedy_and_loses_nothing(cli, invented, arguments, remedy):
    papers, gold = invented
    labels = gold.read_text()
    if "--labels" in remedy:
        succeeds(cli("load", papers))
    result = cli(*(word.format(papers=papers, gold=gold, folder=gold.parent) for word in arguments.split()))
    assert result.exit_code == 1
    assert remedy in result.output
    assert gold.read_text() == labels
    assert sorted(gold.parent.iterdir()) == [gold, papers]
