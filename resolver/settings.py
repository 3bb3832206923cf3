"""The choices that each stage takes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from namesakes.cypher.errors import NamesakesError

STATIC = "static"
METHODS = ("collective", "leiden", "label-propagation", "exact-name")  # each is a module of methods/


@dataclass(frozen=True)
class Embedding:
    encoder: str = STATIC  # or a Hugging Face model's name or folder
    text: Literal["names", "title", "venue", "both"] = "both"  # what an encoder reads before the byline


@dataclass(frozen=True)
class Linking:
    k: int = 3
    threshold: float = 0.0  # the least cosine
    any_name: bool = False  # whether names that clash may be neighbours


@dataclass(frozen=True)
class Resolving:
    method: str = "collective"
    model: Path | None = None  # in place of the shipped one

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise NamesakesError(f"There is no method {self.method!r}. Choose from {', '.join(METHODS)}.")
