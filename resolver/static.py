"""A static table of word-piece vectors, distilled from a transformer and a thousand times cheaper."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_array
from tokenizers import BertWordPieceTokenizer

from namesakes.resolver import bags
from namesakes.resolver.forms import DATA


@dataclass(frozen=True)
class Table:
    pieces: list[str]
    vectors: np.ndarray

    @classmethod
    @cache
    def load(cls, folder: Path = DATA) -> Self:
        stored = load_file(folder / "table.safetensors")
        pieces = (folder / "table_pieces.txt").read_text("utf-8").split("\n")
        return cls(pieces, stored["vectors"] * stored["scales"][:, None])

    def save(self, folder: Path) -> None:
        scales = (np.abs(self.vectors).max(axis=1) / 127 + 1e-12).astype(np.float32)
        vectors = np.ascontiguousarray(np.rint(self.vectors / scales[:, None]), np.int8)
        save_file({"vectors": vectors, "scales": scales}, folder / "table.safetensors")
        (folder / "table_pieces.txt").write_text("\n".join(self.pieces), "utf-8")

    def pieces_of(self, vocabulary: list[str]) -> csr_array:
        """How often each piece occurs in each word."""
        tokenizer = BertWordPieceTokenizer({piece: row for row, piece in enumerate(self.pieces)})
        split = [word.ids for word in tokenizer.encode_batch(vocabulary, add_special_tokens=False)]
        rows = np.repeat(np.arange(len(split)), [len(ids) for ids in split])
        columns = np.array([piece for ids in split for piece in ids], np.int64)
        return csr_array(
            (np.ones(len(rows), np.float32), (rows, columns)), shape=(len(split), len(self.pieces))
        )

    def embed(self, bag: csr_array, vocabulary: list[str]) -> np.ndarray:
        """A unit vector for each row of a bag of words; zeros for an empty one."""
        return bags.unit(bag @ (self.pieces_of(vocabulary) @ self.vectors))
