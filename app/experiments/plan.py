"""What an experiment is to try."""

from dataclasses import dataclass
from typing import Literal, get_args

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.settings import Search, Text, check_choice

Study = Literal["graphs", "hmrf"]


@dataclass(frozen=True)
class Plan:
    study: Study = "graphs"  # Muther and Smith's comparison, or Tang, Zhang, Zhang and Li's
    encoder: str | None = None  # to try beside the static vectors
    texts: tuple[Text, ...] = ("both",)
    epochs: int = 0  # of tuning the encoder on the training part, to try it both tuned and not
    sample: int | None = None  # of the names to tune on
    searches: tuple[Search, ...] = ("exact",)  # the graphs over the encoder's vectors
    singletons: bool = False  # whether the score that chooses settings counts people who are seen once

    def __post_init__(self) -> None:
        for what, values, kind in (
            ("study", [self.study], Study),
            ("text", self.texts, Text),
            ("search", self.searches, Search),
        ):
            for value in values:
                check_choice(what, value, get_args(kind))
        for_encoder = self.epochs or self.texts != Plan.texts or self.searches != Plan.searches
        if for_encoder and not self.encoder:
            raise NamesakesError("--text, --epochs and --search are for an encoder. Add --encoder.")
        if self.encoder and self.study == "hmrf":
            raise NamesakesError("The hmrf study uses no encoder. Drop --encoder.")
