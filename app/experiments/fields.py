"""Tang, Zhang, Zhang and Li's comparison: hmrf against k-means and X-means, and what each relation adds.

Nothing is trained, so every labelled mention is scored.
"""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from namesakes.experiments.baselines import k_means, x_means
from namesakes.experiments.findings import Findings
from namesakes.experiments.labelled import Labelled
from namesakes.experiments.scenes import Scenery
from namesakes.resolver.links import links_within
from namesakes.resolver.papers.hmrf import divide
from namesakes.resolver.papers.relations import WEIGHTS, Relations, name_blocks, shared_names
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.rules import Rules, Sides
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Linking

log = logging.getLogger(__name__)

FEEDBACK = 5  # gold pairs for each name

Divider = Callable[[np.ndarray], np.ndarray]  # from a block's rows to their people


def compare_fields(scenery: Scenery, whole: Labelled) -> Findings:
    findings = Findings(
        f"All {len(whole.rows):,} labelled mentions are scored. Pairwise scores are means of blocks."
    )
    for names, corpus in (("full", whole), ("abbreviated", whole.abbreviated())):
        everyone = np.arange(len(corpus.people))
        scene = scenery.linked(scenery.embedded(corpus, Embedding()), Linking(), everyone)
        blocks = [rows for rows in shared_names(corpus.context) if (corpus.people[rows] >= 0).any()]
        gold = (
            corpus.gold
            if "block" in corpus.gold
            else corpus.gold.assign(block=name_blocks(corpus.context)[corpus.rows])
        )
        for method, rules, divider in _dividers(scene, corpus.people, blocks, ablate=names == "full"):
            log.info("Trying %s on %s names", method, names)
            people = everyone.copy()
            for rows in blocks:
                people[rows] = rows[divider(rows)]
            people = Resolution.of(links_within(rules.spread(people)), rules).people
            trial = {"names": names, "method": method}
            pairwise = findings.score(trial, gold, people)[True]["pairwise_by_block"]
            counts = gold.assign(found=people[gold.index]).groupby("block")[["person", "found"]].nunique()
            findings.rows["summary"].append(
                trial
                | vars(pairwise)
                | {"people": int(counts["found"].sum()), "true": int(counts["person"].sum())}
            )
            for true, found in counts.to_numpy().tolist() if method in ("hmrf", "x-means") else ():
                findings.point(
                    f"Estimated against true people, {names} names", method, true, found, joined=False
                )
    return findings


def _dividers(
    scene: Scene, gold: np.ndarray, blocks: list[np.ndarray], *, ablate: bool
) -> Iterator[tuple[str, Rules, Divider]]:
    relations, rules = Relations(scene), scene.rules

    def field(rows: np.ndarray, weights: dict[str, float] = WEIGHTS, passes: int = 2) -> np.ndarray:
        return divide(relations.block(rows, weights), passes)

    def told(rows: np.ndarray) -> np.ndarray:
        """The true number is known only among the labelled mentions, so it is given only those."""
        known, people = gold[rows] >= 0, np.arange(len(rows))
        found = k_means(_points(relations, rows[known]), len(set(gold[rows[known]])))
        people[known] = people[known][found]
        return people

    yield "one person a name", rules, np.zeros_like
    yield "k-means, told the number", rules, told
    yield "x-means", rules, lambda rows: x_means(_points(relations, rows))
    yield "hmrf", rules, field
    if not ablate:
        return
    none = dict.fromkeys(WEIGHTS, 0.0)
    yield "hmrf, fixed distance", rules, partial(field, passes=1)
    yield "hmrf, no relations", rules, partial(field, weights=none)
    for name in (name for name in WEIGHTS if name != "feedback"):
        yield f"hmrf, only {name}", rules, partial(field, weights=none | {name: WEIGHTS[name]})
    yield "hmrf, the paper's relations", rules, partial(field, weights=WEIGHTS | {"similar": 0})
    curated = Rules.of(scene.corpus, scene.context.names, _feedback(gold, blocks))
    advised = Relations(replace(scene, rules=curated))
    yield f"hmrf, {FEEDBACK} gold pairs a name", curated, lambda rows: divide(advised.block(rows))


def _points(relations: Relations, rows: np.ndarray) -> np.ndarray:
    """The same vectors as hmrf has, with an axis for what each paper alone holds."""
    features, private = relations.features(rows)
    return np.hstack([features, np.diag(np.sqrt(private))])


def _feedback(gold: np.ndarray, blocks: list[np.ndarray]) -> list[Sides]:
    random, decisions = np.random.default_rng(0), list[Sides]()
    for rows in blocks:
        known = random.permutation(rows[gold[rows] >= 0])[: 2 * FEEDBACK].tolist()
        for a, b in zip(known[::2], known[1::2], strict=False):
            decisions.append([[a, b]] if gold[a] == gold[b] else [[a], [b]])
    return decisions
