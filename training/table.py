"""Distils the shipped table of word-piece vectors from a sentence encoder. Uses no name and no label.

    python training/table.py

The table is fitted by ridge regression so that the sum of a text's pieces points where the encoder's
vector of that text does. Each piece is also a text of its own, which places the pieces that no title has.
"""

import numpy as np
import pandas as pd
from scipy.sparse import diags_array, eye_array, vstack
from scipy.sparse.linalg import LinearOperator, cg
from sets import FULL_NAMES, records
from transformers import AutoTokenizer

from namesakes.resolver import bags
from namesakes.resolver.encoder import text_vectors
from namesakes.resolver.forms import DATA
from namesakes.resolver.static import Table

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS_PER_SET = 7000
DIMENSIONS = 128
PRIOR = 0.15  # the weight of a piece alone, beside a title


def sample() -> list[str]:
    texts: list[str] = []
    for name in [*FULL_NAMES, "pubmed-reviews", "pubmed-nih-neuro", "medline-pairs"]:
        found = pd.Series(
            sorted({text for record in records(name) for text in (record.title, record.venue) if text})
        )
        texts += found.sample(min(len(found), TEXTS_PER_SET), random_state=0).tolist()
    return texts


def main() -> None:
    vocabulary = AutoTokenizer.from_pretrained(ENCODER).get_vocab()
    pieces = sorted(
        piece
        for piece in vocabulary
        if piece.removeprefix("##").isalnum() or piece in ("[UNK]", "[CLS]", "[SEP]")
    )
    texts = sample()
    titles = text_vectors(texts, ENCODER)
    alone = text_vectors([piece.removeprefix("##") for piece in pieces], ENCODER)
    titles, alone = titles - titles.mean(axis=0), alone - alone.mean(axis=0)
    axes = np.linalg.eigh(titles.T @ titles).eigenvectors[:, ::-1][:, :DIMENSIONS]

    bag, words = bags.words(pd.Series(texts))
    counts = bag @ Table(pieces, np.empty(0)).pieces_of(words)
    inputs = vstack(
        [diags_array(np.maximum(counts.sum(axis=1), 1) ** -0.5) @ counts, PRIOR**0.5 * eye_array(len(pieces))]
    ).tocsr()
    targets = inputs.T @ np.vstack([titles @ axes, PRIOR**0.5 * alone @ axes])
    normal = LinearOperator((len(pieces),) * 2, lambda vector: inputs.T @ (inputs @ vector))
    scaling = diags_array(1 / inputs.power(2).sum(axis=0))
    table = Table(
        pieces, np.column_stack([cg(normal, target, rtol=1e-3, M=scaling)[0] for target in targets.T])
    )
    table.save(DATA)
    fit = (table.embed(bag, words) * bags.unit(titles @ axes)).sum(axis=1).mean()
    print(
        f"{len(texts):,} texts, {len(pieces):,} pieces; mean cosine to the encoder on those texts {fit:.3f}"
    )


if __name__ == "__main__":
    main()
