"""The pairs from which the antecedent classifier learns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.comparisons import BARRED, NO_EDGES, Comparisons, best
from namesakes.resolver.lessons import Labels
from namesakes.resolver.papers.classifier import Classifier, Described
from namesakes.resolver.papers.likeness import Likeness
from namesakes.resolver.rules import Sides
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Inputs, Sampling

NEAREST = 20
POSITIVES = 100  # for a mention; all its antecedents, unless its person is very prolific
MOST_PAIRS = 200_000


def sample_pairs(
    scene: Scene, edges: pd.DataFrame, labellings: Sequence[Sides], sampling: Sampling
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of a labelled mention and an earlier one, and whether each is one person.

    graph            the earlier neighbours in `edges`, which are the pairs that inference will meet
    graph+positives  and the true antecedents, as the paper does for Crossref, where people are small
    nearest          the NEAREST earlier mentions of the same person and of others, as it does for isnads
    """
    labels = Labels.of(labellings, len(scene.corpus))
    found = [] if sampling == "nearest" else [edges]
    if sampling != "graph":
        rows = np.flatnonzero(np.diff(labels.person.indptr))
        for some, others, cosines in Comparisons(scene.vectors, scene.corpus.document, rows).blocks(rows):
            same, known = ((part[some] @ part[others].T).toarray() > 0 for part in labels)
            counts = (
                [(same, NEAREST), (known & ~same, NEAREST)] if sampling == "nearest" else [(same, POSITIVES)]
            )
            for kind, count in counts:
                allowed = kind & (others < some[:, None])
                found.append(best(some, others, np.where(allowed, cosines, BARRED), count))
    pairs = pd.concat([NO_EDGES, *found])[["a", "b"]].drop_duplicates().to_numpy()
    same, known = ((part[pairs[:, 0]] * part[pairs[:, 1]]).sum(axis=1) > 0 for part in labels)
    # Copies of one text would teach one pair again and again.
    text = scene.vectors.dense @ np.sin(np.arange(1, scene.vectors.dense.shape[1] + 1))
    text += scene.vectors.sparse @ np.sin(np.arange(1, scene.vectors.sparse.shape[1] + 1))
    kept = np.flatnonzero(known)
    kept = kept[~pd.DataFrame(text.round(9)[pairs[kept]]).assign(same=same[kept]).duplicated()]
    kept = np.sort(np.random.default_rng(0).permutation(kept)[:MOST_PAIRS])
    return pairs[kept], same[kept]


def teach_antecedent(
    scene: Scene,
    edges: pd.DataFrame,
    labellings: Sequence[Sides],
    embedding: Embedding,
    inputs: Inputs,
    sampling: Sampling,
) -> Classifier:
    pairs, same = sample_pairs(scene, edges, labellings, sampling)
    if same.all() or not same.any():
        lacking = "two people" if same.any() else "one person"
        raise NamesakesError(
            f"No labelled pair of neighbours is {lacking}, and the classifier must see both kinds. "
            "Label more mentions, or use --sampling nearest."
        )
    described = Described.of(Likeness(scene.context), scene.vectors, inputs, pairs)
    return Classifier.fit(described, same, inputs, embedding)
