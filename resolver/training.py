"""The loop that teaches a transformer a label for each token. It can be killed, and started again."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from transformers import get_linear_schedule_with_warmup

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.pretrained import Pretrained

UNLABELLED = -100
BATCH = 16
PIECE_TOKENS = 1024  # that go through the model at once; a whole batch of long bylines takes gigabytes
CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 60
FINISHED = ".trained"  # holds the fingerprint of the data and settings

Progress = Callable[[int, int], None]  # told the steps done and the steps in all


class Example(NamedTuple):
    tokens: np.ndarray
    labels: np.ndarray


def train(
    pretrained: Pretrained,
    examples: Sequence[Example],
    output: Path,
    epochs: int,
    learning_rate: float,
    progress: Progress | None = None,
) -> None:
    """Trains the model and saves it in `output`, going on from the checkpoint there if there is one.

    Every step has its own seed, so on a CPU an interrupted run ends with the same weights as any other.
    A folder that holds the result of this very training is left as it is.
    """
    if epochs < 1:
        raise NamesakesError(f"Cannot train for {epochs} epochs. Ask for at least one.")
    model = pretrained.model.train()
    batches = [batch for epoch in range(epochs) for batch in _batches(examples, epoch)]
    optimiser = torch.optim.AdamW(model.parameters(), learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 20, len(batches))
    scaler = torch.amp.GradScaler(model.device.type, enabled=pretrained.half)  # or small gradients vanish
    parts = {"model": model, "optimiser": optimiser, "schedule": schedule}
    job = _fingerprint(examples, f"{model.name_or_path} {epochs} {learning_rate}")
    if (output / FINISHED).is_file() and (output / FINISHED).read_text() == job:
        return
    done, saved_at = _resume(output, job, parts), time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        torch.manual_seed(step)
        for piece, share in _pieces([examples[index] for index in batch]):
            with torch.autocast(model.device.type, torch.float16, enabled=pretrained.half):
                loss = share * _loss(pretrained, piece)
            scaler.scale(loss).backward()
        scaler.unscale_(optimiser)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        scaler.step(optimiser)
        scaler.update()
        schedule.step()
        optimiser.zero_grad()
        if step == len(batches) or time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            state = {name: part.state_dict() for name, part in parts.items()}
            partial = output / f"{CHECKPOINT}.partial"
            torch.save({"job": job, "step": step, **state}, partial)
            partial.replace(output / CHECKPOINT)
            saved_at = time.monotonic()
        if progress:
            progress(step, len(batches))
    model.save_pretrained(output)
    pretrained.tokenizer.save_pretrained(output)
    (output / FINISHED).write_text(job)
    (output / CHECKPOINT).unlink()


def _resume(output: Path, job: str, parts: dict) -> int:
    """Restores the parts from the folder's checkpoint, and says how many steps are done."""
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NamesakesError(
            f"Cannot make the folder {output} ({error.strerror}). Choose another."
        ) from error
    if not (output / CHECKPOINT).exists():
        if any(not path.name.startswith(CHECKPOINT) for path in output.iterdir()):
            raise NamesakesError(f"{output} already holds files. Choose a new or empty folder for the model.")
        return 0
    state = torch.load(output / CHECKPOINT, "cpu", weights_only=True)
    if state["job"] != job:
        raise NamesakesError(
            f"{output} holds unfinished training on other data or settings. "
            "Repeat those, or choose another folder."
        )
    for name, part in parts.items():
        part.load_state_dict(state[name])
    return state["step"]


def _fingerprint(examples: Sequence[Example], settings: str) -> str:
    digest = hashlib.sha256(settings.encode())
    for tokens, labels in examples:
        digest.update(tokens.tobytes() + labels.tobytes())
    return digest.hexdigest()


def _batches(examples: Sequence[Example], epoch: int) -> list[np.ndarray]:
    """The examples' indices in shuffled batches, each of similar lengths so that little is padding."""
    random = np.random.default_rng(epoch)
    lengths = np.array([len(example.tokens) for example in examples])
    order = np.argsort(lengths * random.uniform(0.8, 1.2, len(examples)))
    return [order[first : first + BATCH] for first in random.permutation(range(0, len(order), BATCH))]


def _pieces(batch: Sequence[Example]) -> Iterator[tuple[Sequence[Example], float]]:
    """Parts of a batch, each with its share of the labels, so that their gradients add up to the batch's."""
    size = max(PIECE_TOKENS // max(len(example.tokens) for example in batch), 1)
    labels = np.array([np.count_nonzero(example.labels != UNLABELLED) for example in batch])
    for first in range(0, len(batch), size):
        if count := labels[first : first + size].sum():
            yield batch[first : first + size], float(count / labels.sum())


def _loss(pretrained: Pretrained, batch: Sequence[Example]) -> torch.Tensor:
    labels = pretrained.padded([example.labels for example in batch], UNLABELLED)
    labelled = labels != UNLABELLED
    # Scoring the vocabulary at every position can cost more than the encoder: show the head only the masks.
    head = pretrained.model.get_output_embeddings()
    hook = head and head.register_forward_pre_hook(lambda _, states: states[0][labelled])
    logits = pretrained.model(**pretrained.inputs([example.tokens for example in batch])).logits
    if hook:
        hook.remove()
    return torch.nn.functional.cross_entropy(
        logits if logits.dim() == 2 else logits[labelled], labels[labelled]
    )
