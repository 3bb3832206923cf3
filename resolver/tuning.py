"""Further masked-language-model training of an encoder on a corpus's names, after Muther and Smith."""

from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForMaskedLM

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.passages import passages, subwords
from namesakes.resolver.pretrained import Pretrained
from namesakes.resolver.settings import Text
from namesakes.resolver.training import UNLABELLED, Example, Progress, train


def tune(
    corpus: Corpus,
    encoder: str,
    output: Path,
    epochs: int = 3,
    *,
    text: Text = "names",
    rows: np.ndarray | None = None,
    sample: int | None = None,
    learning_rate: float = 5e-5,
    progress: Progress | None = None,
) -> None:
    """Teaches an encoder to tell each name in `rows`, or a `sample` of them, from the rest of its document.

    `output` becomes a Hugging Face folder. After a kill, the same call goes on from its last checkpoint.
    """
    rows = np.arange(len(corpus)) if rows is None else rows
    if not len(rows):
        raise NamesakesError("There are no names to tune the encoder on. Load some documents first.")
    if sample is not None and sample < len(rows):
        rows = np.sort(np.random.default_rng(0).choice(rows, sample, replace=False))
    torch.manual_seed(0)  # a sentence encoder comes without a language-model head, and is given a new one
    pretrained = Pretrained.load(encoder, AutoModelForMaskedLM, training=True)
    if pretrained.tokenizer.mask_token_id is None:
        raise NamesakesError(f"{encoder} has no mask token. Tune an encoder such as bert-base-cased.")
    train(pretrained, masked_names(pretrained, corpus, text, rows), output, epochs, learning_rate, progress)


def masked_names(pretrained: Pretrained, corpus: Corpus, text: Text, rows: np.ndarray) -> list[Example]:
    """One example for each mention, with a mask for each of its subwords."""
    examples = []
    for window, names in subwords(pretrained, passages(corpus, text, rows)):
        for name in names.values():
            tokens, labels = window.tokens.copy(), np.full_like(window.tokens, UNLABELLED)
            labels[name], tokens[name] = tokens[name], pretrained.tokenizer.mask_token_id
            examples.append(Example(tokens, labels))
    return examples
