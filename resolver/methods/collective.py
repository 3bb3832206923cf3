"""The default: an antecedent classifier, applied to mentions and then to the profiles that it has built."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver import evidence
from namesakes.resolver.candidates import asked, candidates, near, similar
from namesakes.resolver.chains import link_chains
from namesakes.resolver.features import COLUMNS, EVIDENCE, HEADING, describe
from namesakes.resolver.forms import DATA
from namesakes.resolver.links import links
from namesakes.resolver.pairs import Pairs
from namesakes.resolver.profiles import Profiles
from namesakes.resolver.rounds import HOPE, Judge, Round, rounds
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding
from namesakes.resolver.trees import Trees
from namesakes.resolver.vectors import static_vectors

MODEL = DATA / "collective.safetensors"


def link(scene: Scene) -> pd.DataFrame:
    trees = model(scene)
    judge = Judge(partial(classify, trees), HOPE, partial(trees.weights, group=HEADING))
    found, last = [_chains(scene)], None
    for last in rounds(on_static_vectors(scene), judge):
        found.append(_explained(last, last.joined))
    if last:
        order = np.argsort(-last.pairs["probability"].to_numpy(), kind="stable")
        found.append(_explained(last, order).assign(missed=True))
    return pd.concat(found, ignore_index=True)


def classify(trees: Trees, frame: pd.DataFrame, table: np.ndarray) -> np.ndarray:
    return trees.probabilities(table)


def weigh(scene: Scene, people: np.ndarray, first: int, second: int) -> tuple[float, str]:
    """The probability that the people of two mentions are one, and its evidence."""
    profiles = Profiles(on_static_vectors(scene), people)
    both = people[[first, second]]
    live = np.isin(np.arange(len(profiles)), both)
    frame = candidates(
        profiles, similar(profiles, live), near(profiles, live), asked(profiles, first, second)
    )
    table = describe(Pairs.of(profiles, frame[frame["a"].isin(both) & frame["b"].isin(both)]))
    trees = model(scene)
    return float(trees.probabilities(table)[0]), evidence.write(EVIDENCE, trees.weights(table, HEADING))[0]


def model(scene: Scene) -> Trees:
    trees = Trees.load(scene.resolving.model or MODEL)
    if trees.features != COLUMNS:
        raise NamesakesError(
            f"{scene.resolving.model} was trained on other features. Make it again with `namesakes train`."
        )
    return trees


def on_static_vectors(scene: Scene) -> Scene:
    """An encoder's neighbours are candidates, but the classifier knows only the default vectors' cosines."""
    if scene.static:
        return scene
    vectors = static_vectors(scene.context)
    scores = vectors.cosines(scene.similar["a"].to_numpy(), scene.similar["b"].to_numpy())
    return replace(scene, vectors=vectors, embedding=Embedding(), similar=scene.similar.assign(score=scores))


def _explained(round: Round, rows: np.ndarray) -> pd.DataFrame:
    pairs = round.pairs.iloc[rows]
    return links(pairs["first"], pairs["second"], pairs["probability"]).assign(
        evidence=evidence.write(EVIDENCE, round.notes[rows])
    )


def _chains(scene: Scene) -> pd.DataFrame:
    found = link_chains(scene.corpus)
    weights = pd.DataFrame(found["evidence"].tolist()).fillna(0)
    return found.assign(evidence=evidence.write(weights.columns, weights.to_numpy()))
