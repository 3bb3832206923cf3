"""Hugging Face models: loading one, and cutting texts into windows and batches that it can read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from safetensors import SafetensorError
from transformers import AutoTokenizer
from transformers.utils import logging

from namesakes.cypher.errors import NamesakesError

LONGEST_WINDOW = 512  # attention is quadratic, and a name's context is near it
BATCH_TOKENS = 4096

logging.set_verbosity_error()  # an unused or a new head is expected, and not worth a table
logging.disable_progress_bar()


@dataclass(frozen=True)
class Window:
    """As much of one text as a model reads at once."""

    text: int  # the index of that text
    tokens: np.ndarray
    offsets: np.ndarray  # each token's start and end in the text; both are 0 for a special token

    def within(self, start: int, end: int) -> np.ndarray:
        """The indices of the tokens that overlap these characters."""
        return np.flatnonzero((self.offsets[:, 1] > start) & (self.offsets[:, 0] < end))


@dataclass(frozen=True)
class Pretrained:
    """A model with its tokenizer."""

    tokenizer: Any
    model: Any

    @classmethod
    def load(cls, name: str, architecture: Any, *, training: bool = False, **options: Any) -> Self:
        """Loads a model by name or folder. On a GPU its weights are halves, unless they are to be trained."""
        device = torch.accelerator.current_accelerator(check_available=True)
        dtype = torch.float16 if device and not training else torch.float32
        try:
            model = architecture.from_pretrained(name, dtype=dtype, **options)
            tokenizer = AutoTokenizer.from_pretrained(name)
            if len(tokenizer) <= len(tokenizer.all_special_tokens):  # transformers makes up an empty one
                raise ValueError("it has no tokenizer")
        except (OSError, ValueError, SafetensorError) as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise NamesakesError(
                f"Cannot load the model {name!r} ({cause}). "
                "Give the name of a Hugging Face model, or a folder that holds one with its tokenizer."
            ) from error
        return cls(tokenizer, (model.get_encoder() if model.config.is_encoder_decoder else model).to(device))

    @property
    def half(self) -> bool:
        """Whether to compute in half precision."""
        return self.model.device.type != "cpu"

    def windows(self, texts: Sequence[str]) -> list[Window]:
        """Every text in one window or, if it is too long, in several that overlap by a quarter."""
        positions = getattr(self.model.config, "max_position_embeddings", LONGEST_WINDOW)
        length = min(self.tokenizer.model_max_length, positions, LONGEST_WINDOW)
        windows = []
        for first in range(0, len(texts), 1024):  # the tokenizer's own output is bulky
            cut = self.tokenizer(
                list(texts[first : first + 1024]),
                truncation=True,
                max_length=length,
                stride=length // 4,
                return_overflowing_tokens=True,
                return_offsets_mapping=True,
            )
            parts = cut["overflow_to_sample_mapping"], cut["input_ids"], cut["offset_mapping"]
            windows += [
                Window(first + text, np.array(tokens, np.int32), np.array(offsets, np.int32).reshape(-1, 2))
                for text, tokens, offsets in zip(*parts, strict=True)
            ]
        return windows

    def inputs(self, sequences: Sequence[np.ndarray]) -> dict[str, torch.Tensor]:
        """One batch for the model."""
        return {
            "input_ids": self.padded(sequences, self.tokenizer.pad_token_id or 0),
            "attention_mask": self.padded([np.ones(len(tokens)) for tokens in sequences], 0),
        }

    def padded(self, sequences: Sequence[np.ndarray], filler: int) -> torch.Tensor:
        rows = [torch.as_tensor(sequence, dtype=torch.long) for sequence in sequences]
        return torch.nn.utils.rnn.pad_sequence(rows, True, filler).to(self.model.device)

    def read(self, windows: Sequence[Window], output: str) -> Iterator[tuple[int, np.ndarray]]:
        """Each window's index with the model's `output` for its tokens, longest window first."""
        waiting = np.argsort([-len(window.tokens) for window in windows], kind="stable")
        while len(waiting):
            size = BATCH_TOKENS // max(len(windows[waiting[0]].tokens), 1)
            batch, waiting = waiting[:size], waiting[size:]
            with torch.inference_mode():
                states = self.model(**self.inputs([windows[index].tokens for index in batch]))[output]
            for index, state in zip(batch, states.float().cpu().numpy(), strict=True):
                yield index, state[: len(windows[index].tokens)]
