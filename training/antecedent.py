"""Rebuilds resolver/data/antecedent.safetensors: `python training/antecedent.py`. It needs no database.

No name that arnetminer labels is learned from, so that arnetminer can score the model.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import torch
from sets import SHARED, records

from namesakes.etl.labels import read_labels
from namesakes.experiments.labelled import Labelled, sides_of
from namesakes.experiments.scenes import Scenery
from namesakes.resolver.methods.antecedent import MODEL
from namesakes.resolver.papers.classifier import Classifier, Described
from namesakes.resolver.papers.likeness import Likeness
from namesakes.resolver.papers.network import network
from namesakes.resolver.papers.sampling import sample_pairs
from namesakes.resolver.settings import Embedding

SETS = ("pubmed-song", "pubmed-orcid-kim", "dblp-qian", "crossref-mra", "joss", "isnad", "ar-sanad")
PAIRS = 30_000  # from each
CHAINS = 600  # of each set of chains


def labelled(name: str) -> Labelled:
    documents = records(name)
    documents = documents[:CHAINS] if documents[0].kind == "chain" else documents
    return Labelled(documents, read_labels(SHARED / "data" / name / "gold.csv"))


def keys(corpus: Labelled) -> pd.Series:
    """The family name and first initial of each labelled mention."""
    names = corpus.context.names
    return pd.Series([names.forms[form].key for form in names.of[corpus.rows]], corpus.rows)


def examples(corpus: Labelled, held_out: set[str]) -> tuple[Described, np.ndarray]:
    people = corpus.gold["person"][~keys(corpus).isin(held_out)]
    scene = Scenery(None, Path()).embedded(corpus, Embedding())  # static vectors need no graph and no cache
    edges = network(scene, people.index.to_numpy())
    pairs, same = sample_pairs(scene, edges, [sides_of(people)], "graph")
    kept = np.random.default_rng(0).permutation(len(same))[:PAIRS]
    return Described.of(Likeness(corpus.context), scene.vectors, "features", pairs[kept]), same[kept]


def main() -> None:
    held_out = set(keys(labelled("arnetminer")))
    parts, same = [], []
    for name in SETS:
        part, answers = examples(labelled(name), held_out)
        print(f"{name}: {len(answers):,} pairs, {answers.mean():.0%} of them one person", flush=True)
        parts.append(part)
        same.append(answers)
    features = torch.cat([part.features for part in parts])
    described = Described(torch.zeros(1, 0), torch.zeros(len(features), 2).long(), features, parts[0].names)
    Classifier.fit(described, np.concatenate(same), "features", Embedding()).save(MODEL)


if __name__ == "__main__":
    main()
