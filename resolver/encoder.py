"""Vectors from any Hugging Face encoder: of mentions in their context, and of whole texts."""

from collections.abc import Sequence

import numpy as np
from transformers import AutoModel

from namesakes.resolver.corpus import Corpus
from namesakes.resolver.passages import passages, subwords
from namesakes.resolver.pretrained import Pretrained
from namesakes.resolver.settings import Text


def contextual_vectors(
    corpus: Corpus, encoder: str, text: Text, rows: np.ndarray | None = None
) -> np.ndarray:
    """The mean of each mention's subwords in the last layer, for every mention or for those in `rows`.

    `text` says what stands before a paper's byline. A chain is read in its own words.
    """
    pretrained = Pretrained.load(encoder, AutoModel)
    distinct, order = np.unique(np.arange(len(corpus)) if rows is None else rows, return_inverse=True)
    held = subwords(pretrained, passages(corpus, text, distinct.astype(np.int64)))
    vectors = np.empty((len(distinct), pretrained.model.config.hidden_size), np.float32)
    for index, states in pretrained.read([window for window, _ in held], "last_hidden_state"):
        for row, tokens in held[index][1].items():
            vectors[distinct.searchsorted(row)] = states[tokens].mean(axis=0)
    return vectors if rows is None else vectors[order]


def text_vectors(texts: Sequence[str], encoder: str) -> np.ndarray:
    """The mean of each text's tokens in the last layer, at unit length. A repeated text is read once."""
    pretrained = Pretrained.load(encoder, AutoModel)
    distinct: dict[str, int] = {}
    order = [distinct.setdefault(text, len(distinct)) for text in texts]
    windows = pretrained.windows(list(distinct))
    vectors = np.zeros((len(distinct), pretrained.model.config.hidden_size), np.float32)
    for index, states in pretrained.read(windows, "last_hidden_state"):
        vectors[windows[index].text] += states.sum(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
    return vectors[order]
