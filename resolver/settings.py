"""The choices that each stage takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, get_args

from namesakes.cypher.errors import NamesakesError

STATIC = "static"
METHODS = (  # each is a module of methods/
    "collective",
    "antecedent",
    "leiden",
    "label-propagation",
    "nearest",
    "hmrf",
    "exact-name",
)
TRAINED = ("collective", "antecedent")  # the methods that have a model

Text = Literal["names", "title", "venue", "both"]  # what an encoder reads before the byline
Search = Literal["exact", "gds", "radius"]
Inputs = Literal["features", "vectors", "both"]  # what the antecedent classifier sees of a pair
Sampling = Literal["graph", "graph+positives", "nearest"]  # where its training pairs come from


def check_choice(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise NamesakesError(f"There is no {what} {value!r}. Choose from {', '.join(choices)}.")


@dataclass(frozen=True)
class Embedding:
    encoder: str = STATIC  # or a Hugging Face model's name or folder
    text: Text = "both"

    def __post_init__(self) -> None:
        check_choice("text", self.text, get_args(Text))
        if self.encoder != STATIC and Path(self.encoder).is_dir():  # later commands may run elsewhere
            object.__setattr__(self, "encoder", str(Path(self.encoder).resolve()))


@dataclass(frozen=True)
class Linking:
    k: int = 3
    threshold: float = 0.0  # the least cosine
    any_name: bool = False  # whether names that clash may be neighbours
    search: Search = "exact"  # the k nearest, found here or by GDS; or all within a radius
    m: float = 1.0  # the radius, as a multiple of the distance to the furthest mention spelt alike

    def __post_init__(self) -> None:
        check_choice("search", self.search, get_args(Search))
        if not (self.k >= 1 and self.m > 0 and -1 <= self.threshold <= 1):
            raise NamesakesError("Give a k of at least 1, an m above 0, and a threshold from -1 to 1.")
        if self.search == "gds" and not self.any_name:
            raise NamesakesError("GDS's kNN knows nothing of names. Add --any-name, or use --search exact.")
        if self.search != "radius" and self.m != 1:
            raise NamesakesError("m multiplies a radius. Add --search radius.")


@dataclass(frozen=True)
class Resolving:
    method: str = "collective"
    model: Path | None = None  # in place of the shipped one
    vendor_ids: bool = False  # whether mentions with one id from Scopus, OpenAlex or DBLP are one person

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        if self.model and self.method not in TRAINED:
            raise NamesakesError(f"{self.method} has no model. Drop --model, or use {' or '.join(TRAINED)}.")

    @classmethod
    def of(cls, method: str, model: str | Path | None, vendor_ids: bool) -> Self:
        """The model's path is made absolute, for later commands may run in another folder."""
        return cls(method, Path(model).resolve() if model else None, vendor_ids)
