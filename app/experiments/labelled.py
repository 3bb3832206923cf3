"""A corpus with gold labels, and its division into parts for training, choosing and scoring."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.files import sources
from namesakes.etl.labels import FIELDS, read_table, tidy
from namesakes.etl.reading import Skipped, read
from namesakes.etl.records import Record
from namesakes.evaluation import aligned
from namesakes.resolver.context import Context
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.rules import Rules

log = logging.getLogger(__name__)

PARTS = ("train", "dev", "test")


def gold_rows(corpus: Corpus, labels: pd.DataFrame) -> pd.DataFrame:
    """The `person` and `block` of each labelled mention, by row."""
    own = pd.DataFrame(
        {
            "document_id": corpus.documents["id"].to_numpy()[corpus.document],
            "position": corpus.mentions["position"],
            "person": np.arange(len(corpus)),
            "alias": corpus.mentions["aliases"],
        }
    )
    others = own[own["alias"].astype(bool)].explode("alias")
    if len(others):
        parts = others["alias"].astype(str).str.rpartition("#")
        own = pd.concat([own, others.assign(document_id=parts[0], position=parts[2].astype(int))])
    own = own.drop(columns="alias").drop_duplicates(["document_id", "position"]).reset_index(drop=True)
    found = aligned(tidy(labels, "The gold table"), tidy(own, "The corpus")).dropna(subset="person")
    gold = found.filter(["block"]).assign(person=pd.factorize(found["authority"])[0])
    gold = gold.set_axis(found["person"].to_numpy(np.int64))
    return gold[~gold.index.duplicated()].sort_index()


def sides_of(people: pd.Series) -> list[list[int]]:
    """Gold people, by row, as one labelling."""
    return [rows.tolist() for rows in people.groupby(people).groups.values()]


@dataclass(frozen=True)
class Labelled:
    records: list[Record]
    labels: pd.DataFrame

    @cached_property
    def context(self) -> Context:
        """Without ORCID iDs, from which labels are often made."""
        corpus = Corpus.of(self.records)
        return Context(replace(corpus, mentions=corpus.mentions.assign(orcid="")))

    @cached_property
    def rules(self) -> Rules:
        return Rules.of(self.context.corpus, self.context.names)

    @cached_property
    def gold(self) -> pd.DataFrame:
        return gold_rows(self.context.corpus, self.labels)

    @property
    def rows(self) -> np.ndarray:
        return self.gold.index.to_numpy()

    @cached_property
    def people(self) -> np.ndarray:
        """Each mention's gold person, or -1."""
        return self.gold["person"].reindex(range(len(self.context.corpus)), fill_value=-1).to_numpy()

    def only(self, documents: Iterable[str]) -> Self:
        ids = set(documents)
        return replace(self, records=[record for record in self.records if record.id in ids])

    def abbreviated(self) -> Self:
        """With every given name cut to its initials."""
        records = []
        for record in self.records:
            mentions = []
            for mention in record.mentions:
                given = " ".join(f"{word[0]}." for word in mention.given.replace("-", " ").split())
                name = f"{given} {mention.family}".strip()
                mentions.append(msgspec.structs.replace(mention, name=name, given=given))
            records.append(msgspec.structs.replace(record, mentions=tuple(mentions)))
        return replace(self, records=records)

    def divided(self, splits: pd.Series | None = None) -> dict[str, Self]:
        """The documents that have labels, by `splits`, or else at random as 60, 20 and 20 per cent."""
        corpus = self.context.corpus
        ids = corpus.documents["id"].iloc[np.unique(corpus.document[self.rows])].to_numpy()
        if splits is None:
            fifths = np.random.default_rng(0).permutation(len(ids)) % 5
            splits = pd.Series(np.array(PARTS)[(fifths - 2).clip(0)], ids)
        part_of = splits.reindex(ids).to_numpy()
        if empty := [part for part in PARTS if part not in part_of]:
            raise NamesakesError(
                f"No labelled document is in the {empty[0]} part. Label at least five documents, "
                f"and give any splits as {', '.join(PARTS)}."
            )
        return {part: self.only(ids[part_of == part]) for part in PARTS}


def read_splits(path: Path) -> pd.Series:
    """The part of each document, from a table of document_id and split."""
    fields = {"document_id": FIELDS["document_id"], "split": ["split"]}
    table = pd.concat(read_table(source, fields, fields) for source in sources([path]))
    return table.drop_duplicates("document_id").set_index("document_id")["split"].str.lower()


def read_records(files: Iterable[str | Path]) -> list[Record]:
    """As they stand in the files, none merged with another. Of two with one id, the later is kept."""
    items = [item for source in sources(files) for item in read(source)]
    if skipped := [item for item in items if isinstance(item, Skipped)]:
        first = skipped[0]
        log.warning(f"Skipped {len(skipped):,} records, as at {first.source}:{first.line}: {first.reason}")
    return list({item.id: item for item in items if isinstance(item, Record)}.values())
