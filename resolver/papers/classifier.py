"""Muther and Smith's antecedent classifier: three layers that tell whether two mentions are one person."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import nn

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.papers.likeness import Likeness
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Inputs
from namesakes.resolver.vectors import Vectors

HIDDEN = 150
DROPOUT = 0.5
BATCH = 256
EPOCHS = 10
STEPS = (300, 3000)  # the fewest and the most, whatever the epochs come to
CHUNK = 20_000  # pairs that are described at once


class Card(msgspec.Struct, frozen=True):
    """What a model must be shown, as its file records it."""

    inputs: Inputs
    embedding: Embedding  # which matters only to a model that sees vectors
    features: tuple[str, ...]
    width: int  # of a vector, or 0


@dataclass(frozen=True)
class Described:
    """Pairs of mentions as the network takes them. A vector is stored once, however many pairs it is in."""

    vectors: torch.Tensor
    pairs: torch.Tensor  # rows of `vectors`: the mention's, then the antecedent's
    features: torch.Tensor
    names: tuple[str, ...]

    @classmethod
    def of(cls, likeness: Likeness, vectors: Vectors, inputs: Inputs, pairs: np.ndarray) -> Self:
        """The paper's inputs are `vectors`: both mentions', and whether the two are spelt alike."""
        a, b = pairs.T
        features = {"spelt alike": likeness.spelling[a] == likeness.spelling[b]}
        if inputs != "vectors":
            features |= dict(likeness.table(a, b))
        if inputs == "both":
            features["cosine"] = vectors.cosines(a, b)
        rows, places = np.unique(pairs, return_inverse=True)
        dense = vectors.dense[rows, : 0 if inputs == "features" else None]
        return cls(
            torch.from_numpy(dense),
            torch.from_numpy(places.reshape(-1, 2)),
            torch.from_numpy(np.column_stack(list(features.values())).astype(np.float32)),
            tuple(features),
        )


class Network(nn.Module):
    def __init__(self, card: Card) -> None:
        super().__init__()
        # Dropout would hide a lone feature half of the time, so it is for the vectors and the hidden layers.
        self.blur = nn.Dropout(DROPOUT)
        self.layers = nn.Sequential(
            *(nn.Linear(2 * card.width + len(card.features), HIDDEN), nn.ReLU(), nn.Dropout(DROPOUT)),
            *(nn.Linear(HIDDEN, HIDDEN), nn.ReLU(), nn.Dropout(DROPOUT)),
            nn.Linear(HIDDEN, 1),
        )

    def forward(self, described: Described, rows: torch.Tensor | slice) -> torch.Tensor:
        vectors = described.vectors[described.pairs[rows]].flatten(1)
        return self.layers(torch.hstack([self.blur(vectors), described.features[rows]]))[:, 0]


@dataclass(frozen=True)
class Classifier:
    card: Card
    network: Network

    @classmethod
    def fit(cls, described: Described, same: np.ndarray, inputs: Inputs, embedding: Embedding) -> Self:
        card = Card(inputs, embedding, described.names, described.vectors.shape[1])
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            network, target = Network(card), torch.as_tensor(same, dtype=torch.float32)
            steps = int(np.clip(EPOCHS * len(same) // BATCH, *STEPS))
            optimiser = torch.optim.Adam(network.parameters(), 3e-3, fused=True)
            schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
            for batch in torch.randint(len(same), (steps, BATCH)):
                optimiser.zero_grad()
                loss = nn.functional.binary_cross_entropy_with_logits(
                    network(described, batch), target[batch]
                )
                loss.backward()
                optimiser.step()
                schedule.step()
        return cls(card, network.eval())

    def probabilities(self, scene: Scene, pairs: np.ndarray) -> np.ndarray:
        """That each pair of rows, a mention and an earlier one, is one person."""
        card, likeness = self.card, Likeness(scene.context)
        # A model's folder may have moved, but not changed its name.
        ours, theirs = ((Path(each.encoder).name, each.text) for each in (scene.embedding, card.embedding))
        if card.width and (ours != theirs or card.width != scene.vectors.dense.shape[1]):
            raise NamesakesError(
                "The model was trained on other vectors. First run: "
                f"namesakes embed --encoder {card.embedding.encoder} --text {card.embedding.text}"
            )
        found = np.zeros(len(pairs))
        for first in range(0, len(pairs), CHUNK):
            described = Described.of(likeness, scene.vectors, card.inputs, pairs[first : first + CHUNK])
            if described.names != card.features:
                raise NamesakesError("The model knows other features. Make it again with `namesakes train`.")
            with torch.inference_mode():
                found[first : first + CHUNK] = self.network(described, slice(None)).sigmoid().numpy()
        return found

    def save(self, path: Path) -> None:
        save_file(self.network.state_dict(), path, {"antecedent": msgspec.json.encode(self.card).decode()})

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safe_open(path, "torch") as file:
                card = msgspec.json.decode(file.metadata()["antecedent"], type=Card)
                network = Network(card)
                network.load_state_dict({name: file.get_tensor(name) for name in network.state_dict()})
        except (OSError, SafetensorError, KeyError, TypeError, RuntimeError, msgspec.DecodeError) as error:
            raise NamesakesError(
                f"{path} is not a model that `namesakes train --method antecedent` wrote."
            ) from error
        return cls(card, network.eval())
