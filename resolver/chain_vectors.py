"""What stands in for static vectors and compatible names in chains, which have no topic or given names."""

import numpy as np
from scipy.sparse import block_diag, csr_array, hstack

from namesakes.resolver import bags
from namesakes.resolver.chain_names import ChainNames, beside
from namesakes.resolver.context import Context
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.vectors import Vectors

SHARES = {"name": 0.7, "teacher": 0.15, "student": 0.15}
CROWD = 100  # a key that more forms share than this says too little


def surroundings(corpus: Corpus) -> dict[str, csr_array]:
    """The words of each narrator's name, teacher's and student's, as unit rows. Authors' rows are empty."""
    names = ChainNames.of(corpus)
    words = hstack([names.parts[part] for part in ("kunya", "ism", "family")], "csr")
    words = bags.unit_rows(bags.weighted(words, bags.rarity(words)))
    forms = {
        "name": names.form,
        "teacher": beside(names.form, names.teacher),
        "student": beside(names.form, names.student),
    }
    return {
        side: bags.one_hot(_for_all(form, corpus), words.shape[0]) @ words for side, form in forms.items()
    }


def with_chains(vectors: Vectors, corpus: Corpus) -> Vectors:
    """Replaces the rows of narrators."""
    if not corpus.in_chain.any():
        return vectors
    author = (~corpus.in_chain).astype(np.float32)[:, None]
    parts = [part * np.float32(SHARES[side] ** 0.5) for side, part in surroundings(corpus).items()]
    sparse = hstack([vectors.sparse * author, *parts], "csr", np.float32)
    sparse.eliminate_zeros()
    return Vectors.of(vectors.dense * author, sparse)


def fitting(context: Context) -> tuple[np.ndarray, csr_array]:
    """Each mention's form of name, and which forms fit which. Narrators' fit if they share a telling part."""
    corpus, names = context.corpus, context.names
    if not corpus.in_chain.any():
        return names.of, names.fits
    chains = ChainNames.of(corpus)
    keys = chains.keys[:, chains.keys.sum(axis=0) <= CROWD]
    keys = hstack([keys, bags.one_hot(np.arange(keys.shape[0]))], "csr")
    form = np.where(corpus.in_chain, names.fits.shape[0] + _for_all(chains.form, corpus), names.of)
    return form, block_diag([names.fits > 0, keys @ keys.T > 0], "csr")


def _for_all(values: np.ndarray, corpus: Corpus) -> np.ndarray:
    spread = np.full(len(corpus), -1)
    spread[corpus.in_chain] = values
    return spread
