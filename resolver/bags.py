"""Sparse counts of words and other tokens, a row for each text."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array


class Bag(NamedTuple):
    counts: csr_array
    weights: np.ndarray  # of each column

    @classmethod
    def even(cls, counts: csr_array) -> Self:
        return cls(counts, np.ones(counts.shape[1], np.float32))

    @classmethod
    def by_rarity(cls, counts: csr_array) -> Self:
        return cls(counts, rarity(counts))


def one_hot(columns: np.ndarray, width: int | None = None) -> csr_array:
    """A row for each value, with a one in that column. A negative value gives an empty row."""
    known = columns >= 0
    shape = len(columns), int(columns.max(initial=0)) + 1 if width is None else width
    starts = np.concatenate([[0], np.cumsum(known)]).astype(np.int32)
    return csr_array((np.ones(starts[-1], np.float32), columns[known].astype(np.int32), starts), shape=shape)


def moved(matrix: csr_array, column: np.ndarray, width: int) -> csr_array:
    """Moves each column to the `column` given for it. Cells that meet are not yet added up."""
    parts = matrix.data.copy(), column[matrix.indices].astype(np.int32), matrix.indptr.astype(np.int32)
    return csr_array(parts, shape=(matrix.shape[0], width))


def merged(matrix: csr_array, column: np.ndarray, width: int) -> csr_array:
    result = moved(matrix, column, width)
    result.sum_duplicates()
    return result


def labels(values: pd.Series) -> csr_array:
    """Each whole value, in any letter case, is one token."""
    return one_hot(pd.factorize(values.str.lower().replace("", None))[0])


def tokens(lists: pa.Array) -> tuple[csr_array, list[str]]:
    """Which tokens each list holds, and what the columns stand for."""
    coded = pc.dictionary_encode(pc.list_flatten(lists))
    cells = pc.list_parent_indices(lists).to_numpy().astype(np.int32), coded.indices.to_numpy()
    shape = len(lists), len(coded.dictionary)
    bag = csr_array((np.ones(len(coded), np.float32), cells), shape=shape)
    bag.data[:] = 1
    return bag, coded.dictionary.to_pylist()


def words(texts: pd.Series) -> tuple[csr_array, list[str]]:
    """Which words of two letters or more each text holds, without case or accents."""
    codes, distinct = pd.factorize(texts)
    chunks, vocabulary = tokens(pc.utf8_split_whitespace(pa.array(distinct.tolist(), pa.large_string())))
    # Only the distinct chunks go through the slow regular expressions.
    plain = pc.utf8_lower(pc.utf8_normalize(pa.array(vocabulary, pa.large_string()), "NFKD"))
    pieces, vocabulary = tokens(
        pc.split_pattern_regex(pc.replace_substring_regex(plain, r"\pM", ""), r"[^\pL\pN]+")
    )
    kept = [column for column, word in enumerate(vocabulary) if len(word) > 1]
    bag = chunks @ pieces[:, kept]
    bag.data[:] = 1
    return bag[codes], [vocabulary[column] for column in kept]


def stems(bag: csr_array, vocabulary: list[str]) -> csr_array:
    """Takes words that share their first six letters for one: a stemmer for any language."""
    stemmed = bag @ one_hot(pd.factorize(np.array([word[:6] for word in vocabulary], object))[0])
    stemmed.data[:] = 1
    return stemmed


def rarity(bag: csr_array) -> np.ndarray:
    """The inverse document frequency of each column, among the rows that hold anything."""
    rows = np.count_nonzero(np.diff(bag.indptr))
    return np.log((rows + 20) / (np.bincount(bag.indices, minlength=bag.shape[1]) + 1)).astype(np.float32)


def squared_lengths(matrix: csr_array) -> np.ndarray:
    """Of the rows. `matrix.power` would first sort each of them, in place."""
    return refilled(matrix, matrix.data**2).sum(axis=1)


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.maximum(np.sqrt(squared_lengths(matrix)), 1e-9)
    return refilled(matrix, (matrix.data / np.repeat(lengths, np.diff(matrix.indptr))).astype(np.float32))


def weighted(bag: csr_array, weights: np.ndarray) -> csr_array:
    return refilled(bag, bag.data * weights[bag.indices])


def refilled(matrix: csr_array, data: np.ndarray) -> csr_array:
    """With its own indices: scipy sorts them in place, which would scramble a matrix that shares them."""
    return csr_array((data, matrix.indices.copy(), matrix.indptr), shape=matrix.shape)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
