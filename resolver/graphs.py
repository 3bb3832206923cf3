"""Mentions' vectors, and the SIMILAR_TO edges between them."""

from pathlib import Path

import numpy as np
import pandas as pd

from namesakes.cypher.graph import Graph
from namesakes.resolver.chain_vectors import fitting, with_chains
from namesakes.resolver.comparisons import Comparisons, edges
from namesakes.resolver.context import Context
from namesakes.resolver.encoded import encoded
from namesakes.resolver.gds_knn import gds_nearest
from namesakes.resolver.neighbours import nearest
from namesakes.resolver.settings import STATIC, Embedding, Linking
from namesakes.resolver.vectors import Vectors, static_vectors


def mention_vectors(
    context: Context, embedding: Embedding, cache: Path, rows: np.ndarray | None = None
) -> Vectors:
    """With `rows`, an encoder reads only those mentions, and the others' vectors are zero."""
    corpus = context.corpus
    if embedding.encoder == STATIC:
        return with_chains(static_vectors(context), corpus)
    rows = np.arange(len(corpus)) if rows is None else rows
    found = encoded(corpus, embedding, cache, rows)
    dense = np.zeros((len(corpus), found.shape[1]), np.float32)
    dense[rows] = found
    return Vectors.of(dense)


def similar_mentions(
    context: Context,
    vectors: Vectors,
    rows: np.ndarray,
    linking: Linking,
    graph: Graph,
    among: np.ndarray | None = None,
) -> pd.DataFrame:
    """Edges from each of `rows`: a frame of `a`, `b` and their cosine `score`, rounded as it is stored.

    They lead to any mention on another document, or only to those `among` these rows.
    """
    corpus = context.corpus
    among = np.arange(len(corpus)) if among is None else among
    if linking.search == "gds":
        found = gds_nearest(graph, vectors, corpus.document, among, linking.k)
        found = found[found["a"].isin(rows)]
    elif linking.search == "radius":
        naming = None if linking.any_name else fitting(context)
        spelling = pd.factorize(corpus.mentions["name"])[0]
        comparisons = Comparisons(vectors, corpus.document, among, naming)
        found = comparisons.within_radius(rows, spelling, linking.m, linking.threshold)
    elif linking.any_name:
        found = Comparisons(vectors, corpus.document, among).nearest(rows, linking.k)
    else:
        found = nearest_fitting(context, vectors, rows, linking.k, among)
    found = found.assign(score=found["score"].to_numpy(float).round(4).astype(np.float32))
    return found[found["score"] >= linking.threshold]


def nearest_fitting(
    context: Context, vectors: Vectors, rows: np.ndarray, k: int, among: np.ndarray
) -> pd.DataFrame:
    """The k nearest whose names fit.

    A chain may be copied a thousand times, and its copies would be each other's only neighbours. So a
    narrator's copy leads to the original alone, and neighbours are sought among the originals.
    """
    corpus, (form, fits) = context.corpus, fitting(context)
    original = np.arange(len(corpus))
    if len(narrators := among[corpus.in_chain[among]]):
        original[narrators] = _originals(vectors, narrators, form)
    copies = rows[original[rows] != rows]
    if len(searched := among[original[among] == among]) < len(corpus):
        vectors = vectors[searched]
    asking = np.flatnonzero(np.isin(searched, rows))
    found = nearest(vectors, form[searched], fits, corpus.document[searched], k, asking)
    found = found.assign(a=searched[found["a"]], b=searched[found["b"]])
    copies = copies[corpus.document[copies] != corpus.document[original[copies]]]
    return pd.concat([found, edges(copies, original[copies], np.ones(len(copies)))], ignore_index=True)


def _originals(vectors: Vectors, rows: np.ndarray, form: np.ndarray) -> np.ndarray:
    """The first of `rows` with the same name and vector as each."""
    random = np.random.default_rng(0)
    mark = sum(part[rows] @ random.standard_normal(part.shape[1]) for part in (vectors.dense, vectors.sparse))
    return pd.Series(rows).groupby([form[rows], np.round(mark, 9)]).transform("first").to_numpy()
