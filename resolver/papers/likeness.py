"""How alike two mentions are, part by part, in terms that no encoder or corpus changes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from namesakes.resolver import bags
from namesakes.resolver.agreement import Agreement, Match
from namesakes.resolver.chain_vectors import surroundings
from namesakes.resolver.context import Context
from namesakes.resolver.overlap import dots

COMMON = 15  # about the rarity of a name that several authors share, to bring rarities near 1


def attributes(context: Context) -> dict[str, csr_array]:
    """Each mention's words and coauthors as unit rows, each weighted by how rare it is."""
    document = context.corpus.document
    words = {"title": context.title, "venue": context.venue_words[0]}
    found = {part: bags.weighted(bag, bags.rarity(bag))[document] for part, bag in words.items()}
    found["affiliation"] = bags.weighted(context.affiliation, bags.rarity(context.affiliation))
    found["coauthors"] = bags.weighted(context.coauthors, context.coauthor_rarity)
    return {part: bags.unit_rows(bag) for part, bag in found.items()}


@dataclass(frozen=True)
class Likeness:
    context: Context

    @cached_property
    def _bags(self) -> dict[str, csr_array]:
        context = self.context
        found = attributes(context) | {"coauthor names": bags.unit_rows(context.coauthor_names)}
        found["same venue"] = context.venue[context.corpus.document]
        if context.corpus.in_chain.any():
            return found | surroundings(context.corpus)
        return found | dict.fromkeys(("name", "teacher", "student"), csr_array((len(context.corpus), 1)))

    @cached_property
    def spelling(self) -> np.ndarray:
        return pd.factorize(self.context.corpus.mentions["name"])[0]

    def table(self, a: np.ndarray, b: np.ndarray) -> pd.DataFrame:
        """A row for each pair. A part that either mention lacks counts as nothing shared."""
        context, names, corpus = self.context, self.context.names, self.context.corpus
        cosines = {part: (bag[a] * bag[b]).sum(axis=1) for part, bag in self._bags.items()}
        columns = {part: np.sqrt(cosine) for part, cosine in cosines.items()}  # a little shared says much
        for part in ("affiliation", "coauthors"):
            has = np.diff(self._bags[part].indptr) > 0
            columns[f"both have {part}"] = has[a] & has[b]
        first, second = corpus.document[a], corpus.document[b]
        year = corpus.documents["year"].to_numpy()
        columns["topic"] = dots(context.topic, first, second)
        columns["years apart"] = np.log1p(np.nan_to_num(np.abs(year[first] - year[second]), nan=3)) / 2
        x, y = names.of[a], names.of[b]
        for part, match in zip(Agreement._fields, names.agreements[names.agreement(x, y)].T, strict=True):
            columns[f"{part} names clash"] = match == Match.CLASH
            columns[f"{part} names doubtful"] = (match > Match.CLASH) & (match < Match.ABSENT)
            columns[f"{part} names the same"] = match >= Match.SOUND
        columns["same form"] = x == y
        for part in ("family", "whole"):
            rarity = getattr(context.rarity, part)
            columns[f"{part} rarity"] = np.minimum(rarity[x], rarity[y]) / COMMON
        return pd.DataFrame(columns, dtype=np.float32)
