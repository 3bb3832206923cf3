"""An encoder's vectors, kept on disk so that only new or changed documents are read again."""

import hashlib
import logging
from pathlib import Path
from uuid import uuid4

import numpy as np
import pandas as pd
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from namesakes.resolver.corpus import Corpus
from namesakes.resolver.passages import passages
from namesakes.resolver.settings import Embedding

log = logging.getLogger(__name__)

PART = 20_000  # mentions to a file, which is the most that a kill can lose


def encoded(corpus: Corpus, embedding: Embedding, cache: Path, rows: np.ndarray) -> np.ndarray:
    """The vectors of the mentions in `rows`. Each is filed under its passage and its place in it."""
    folder = cache / f"{_digest(_version(embedding.encoder)) % 2**64:016x}"
    keys = np.zeros(len(corpus), np.int64)
    for passage in passages(corpus, embedding.text, rows):
        text = _digest(passage.text)
        for row, span in passage.spans.items():
            keys[row] = _digest(f"{text} {span}")
    parts = [part for path in sorted(folder.glob("*.safetensors")) if (part := _read(path, keys[rows]))]
    known = np.concatenate([keys[:0], *(part["keys"] for part in parts)])
    missing = rows[~np.isin(keys[rows], known) & ~pd.Index(keys[rows]).duplicated()]
    for first in range(0, len(missing), PART):
        from namesakes.resolver.encoder import contextual_vectors  # torch is slow to import

        log.info("Encoding: %s of %s mentions to go", f"{len(missing) - first:,}", f"{len(rows):,}")
        some = missing[first : first + PART]
        vectors = contextual_vectors(corpus, embedding.encoder, embedding.text, some)
        parts.append({"keys": keys[some], "vectors": vectors.astype(np.float16)})
        _write(parts[-1], folder)
    if not parts:
        return np.zeros((0, 1), np.float32)
    known, places = np.unique(np.concatenate([part["keys"] for part in parts]), return_index=True)
    vectors = np.concatenate([part["vectors"] for part in parts])
    return vectors[places[known.searchsorted(keys[rows])]].astype(np.float32)


def _version(encoder: str) -> str:
    """A folder that is trained again holds another encoder."""
    files = sorted(Path(encoder).glob("[!.]*")) if Path(encoder).is_dir() else []
    return repr([encoder, *((file.name, file.stat().st_mtime_ns) for file in files if file.is_file())])


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def _read(path: Path, keys: np.ndarray) -> dict[str, np.ndarray] | None:
    try:
        part = load_file(path)
    except SafetensorError:
        path.unlink()  # damaged, so its mentions are encoded again
        return None
    wanted = np.isin(part["keys"], keys)
    return {name: array[wanted] for name, array in part.items()}


def _write(part: dict[str, np.ndarray], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{uuid4().hex}.partial"
    save_file(part, partial)
    partial.replace(partial.with_suffix(".safetensors"))
