"""Muther and Smith's comparison of vectors, graphs and methods.

Models learn from the training part, settings are chosen on the development part, and the test part is scored.
"""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from namesakes.cypher.errors import NamesakesError
from namesakes.experiments.findings import Findings
from namesakes.experiments.labelled import Labelled, sides_of
from namesakes.experiments.plan import Plan
from namesakes.experiments.scenes import Scenery
from namesakes.experiments.trials import Choice, Linker, Trial
from namesakes.resolver import methods
from namesakes.resolver.lessons import teach
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.settings import Embedding, Resolving, Search

log = logging.getLogger(__name__)

SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)  # of the training documents


def compare_graphs(scenery: Scenery, parts: dict[str, Labelled], plan: Plan, output: Path) -> Findings:
    sizes = ", ".join(f"{len(part.rows):,} in {name}" for name, part in parts.items())
    findings = Findings(
        f"Labelled mentions: {sizes}. Settings are chosen by CoNLL on dev, "
        f"{'with' if plan.singletons else 'without'} singletons. The other scores are of the test part."
    )
    test, best = parts["test"], dict[str, tuple[Trial, Choice]]()
    _plot_sizes(findings, "gold", test.people[test.rows])
    for method, people in _as_run(scenery, parts):
        _record(findings, {"vectors": "static", "graph": "as run", "method": method}, {}, test, people)
    for vectors, embedding, searches in _embeddings(parts["train"], plan, output):
        scenes = {name: scenery.embedded(part, embedding) for name, part in parts.items()}
        models: dict[str, Linker | None] = {}
        for search in searches:
            log.info("Trying the %s vectors, with the %s search", vectors, search)
            trial = Trial(scenery, parts, scenes, vectors, embedding, search, plan.singletons, models)
            for choice in trial.choices():
                name = {"vectors": vectors, "graph": search, "method": choice.method}
                _record(findings, name, trial.describe(choice), test, choice.people)
                if choice.method not in best or choice.dev > best[choice.method][1].dev:
                    best[choice.method] = trial, choice
                for size, score in choice.curve.items():
                    plot = f"CoNLL on dev against {trial.size}: {choice.method}"
                    findings.point(plot, trial.name, size, score)
            for linking in trial.sizes if not trial.static else ():
                plot = f"Share of mentions on dev linked to an antecedent against {trial.size}"
                findings.point(plot, trial.name, getattr(linking, trial.size), trial.linked_share(linking))
    for method, (trial, choice) in best.items():
        _plot_sizes(findings, f"{method} ({trial.name})", choice.people[test.rows])
        for share in SHARES if method.startswith("antecedent") else ():
            if (conll := trial.with_less_training(choice, share)) is not None:
                plot = "CoNLL on test against the share of training documents"
                findings.point(plot, f"{method} ({trial.name})", share, conll)
    return findings


def _as_run(scenery: Scenery, parts: dict[str, Labelled]) -> Iterator[tuple[str, np.ndarray]]:
    """The methods that have no settings. The shipped model may know these labels, so another is trained."""
    train, scene = parts["train"], scenery.as_run(parts["test"])
    with TemporaryDirectory() as folder:
        chosen = [Resolving("exact-name"), Resolving("hmrf"), Resolving("collective")]
        if not scene.corpus.in_chain.all():  # chains need no model
            chosen[-1] = Resolving("collective", model := Path(folder) / "model.safetensors")
            try:
                teach(scenery.as_run(train), [sides_of(train.gold["person"])]).save(model)
            except NamesakesError as error:
                log.warning("%s is left out. %s", chosen.pop().method, error)
        for resolving in chosen:
            links = methods.link(replace(scene, resolving=resolving))
            yield resolving.method, Resolution.of(links, scene.rules).people


def _embeddings(
    train: Labelled, plan: Plan, output: Path
) -> Iterator[tuple[str, Embedding, tuple[Search, ...]]]:
    yield "static", Embedding(), ("exact",)
    if not plan.encoder:
        return
    for text in plan.texts:
        yield f"base, {text}", Embedding(plan.encoder, text), plan.searches
        if plan.epochs:
            from namesakes.resolver.tuning import tune  # imports transformers

            folder = output / f"tuned-{text}"
            log.info("Tuning %s", folder)
            tune(train.context.corpus, plan.encoder, folder, plan.epochs, text=text, sample=plan.sample)
            yield f"tuned, {text}", Embedding(str(folder), text), plan.searches


def _record(
    findings: Findings, name: dict[str, str], settings: dict[str, Any], test: Labelled, people: np.ndarray
) -> None:
    found = findings.score(name, test.gold, people)
    conll = {"conll": found[True]["conll"].f1, "conll_no_singletons": found[False]["conll"].f1}
    findings.rows["summary"].append(name | {"settings": "", "dev": None, "linked": None} | settings | conll)


def _plot_sizes(findings: Findings, series: str, people: np.ndarray) -> None:
    doublings = np.log2(np.unique(people, return_counts=True)[1]).astype(int)
    for x, count in enumerate(np.bincount(doublings)):
        findings.point("People against their mentions, as a power of two", series, x, int(count))
