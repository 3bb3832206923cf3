"""What surrounds each mention, as sparse bags and dense vectors. Each is made once, when first asked for."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from namesakes.resolver import bags
from namesakes.resolver.bags import Bag
from namesakes.resolver.blocking import Names
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.rarity import Rarity
from namesakes.resolver.static import Table


@dataclass(frozen=True)
class Context:
    corpus: Corpus

    @cached_property
    def names(self) -> Names:
        return Names.among(self.corpus.mentions)

    @cached_property
    def rarity(self) -> Rarity:
        return Rarity.of(self.names.parts)

    # A row for each mention

    @cached_property
    def byline(self) -> csr_array:
        """The mentions that CO_OCCURS leads to, in either direction."""
        a, b = self.corpus.co_occurs.astype(np.int32).T
        ends = np.concatenate([a, b]), np.concatenate([b, a])
        return csr_array((np.ones(2 * len(a), np.float32), ends), shape=(len(self.corpus),) * 2)

    @cached_property
    def key_of_form(self) -> np.ndarray:
        """A number for each family name and first initial."""
        return pd.factorize(self.names.parts["surname"] + " " + self.names.parts["first"].str[:1])[0]

    @cached_property
    def block(self) -> np.ndarray:
        """A number for each form's family name."""
        return pd.factorize(self.names.parts["surname"])[0]

    @cached_property
    def coauthors(self) -> csr_array:
        """By family name and first initial."""
        return self.byline @ bags.one_hot(self.key_of_form[self.names.of])

    @cached_property
    def coauthor_rarity(self) -> np.ndarray:
        weights = np.zeros(self.coauthors.shape[1], np.float32)
        weights[self.key_of_form] = self.rarity.family + self.rarity.initial
        return weights

    @cached_property
    def coauthor_names(self) -> csr_array:
        return self.byline @ bags.one_hot(self.names.of)

    @cached_property
    def byline_size(self) -> np.ndarray:
        return np.bincount(self.corpus.document)[self.corpus.document]

    @cached_property
    def seniority(self) -> np.ndarray:
        """From 0 for the first author to 1 for the last; a sole author stands in the middle."""
        document = self.corpus.document
        place = np.arange(len(document)) - np.searchsorted(document, document)
        return np.where(self.byline_size > 1, place / np.maximum(self.byline_size - 1, 1), 0.5)

    @cached_property
    def email(self) -> csr_array:
        return bags.labels(self.corpus.mentions["email"])

    @cached_property
    def affiliation(self) -> csr_array:
        return bags.words(self.corpus.mentions["affiliation"])[0]

    # A row for each document

    @cached_property
    def title_words(self) -> tuple[csr_array, list[str]]:
        return bags.words(self.corpus.documents["title"])

    @cached_property
    def venue_words(self) -> tuple[csr_array, list[str]]:
        return bags.words(self.corpus.documents["venue"])

    @cached_property
    def summary_words(self) -> tuple[csr_array, list[str]]:
        """Of the abstract and the keywords."""
        documents = self.corpus.documents
        return bags.words(documents["abstract"] + " " + documents["keywords"].map(" ".join).astype(str))

    @cached_property
    def title(self) -> csr_array:
        return bags.stems(*self.title_words)

    @cached_property
    def summary(self) -> csr_array:
        return bags.stems(*self.summary_words)

    @cached_property
    def venue(self) -> csr_array:
        return bags.labels(self.corpus.documents["venue"])

    @property
    def venue_name(self) -> csr_array:
        return self.venue_words[0]

    @cached_property
    def references(self) -> csr_array:
        """A document that is cited also holds itself, so that citing it counts like citing with it."""
        documents = self.corpus.documents
        lists = documents["references"].tolist()
        if cited := set(chain.from_iterable(lists)):
            lists = list(map(list, lists))
            known_as = documents[["id", "doi", "source_ids"]].assign(pmid="pmid:" + documents["pmid"])
            for references, (id, doi, source_ids, pmid) in zip(lists, known_as.to_numpy(), strict=True):
                if names := cited.intersection((id, doi, pmid, *source_ids)):
                    references += sorted(names)
        return bags.tokens(pa.array(lists, pa.list_(pa.large_string())))[0]

    @cached_property
    def field(self) -> np.ndarray:
        """What the venue's name is about."""
        return Table.load().embed(*self.venue_words)

    @cached_property
    def topic(self) -> np.ndarray:
        """What the document is about."""
        table = Table.load()
        return bags.unit(table.embed(*self.title_words) + table.embed(*self.summary_words) + 0.4 * self.field)

    @cached_property
    def year(self) -> np.ndarray:
        return self.corpus.documents["year"].to_numpy(np.float32)

    # What the features compare

    @cached_property
    def mention_bags(self) -> dict[str, Bag]:
        return {
            "spellings": Bag.even(bags.one_hot(self.names.of)),
            "coauthors": Bag(self.coauthors, self.coauthor_rarity),
            "coauthor_names": Bag(self.coauthor_names, self.rarity.whole),
            "affiliation": Bag.by_rarity(self.affiliation),
            "email": Bag.even(self.email),
        }

    @cached_property
    def document_bags(self) -> dict[str, Bag]:
        named = ("title", "summary", "venue", "venue_name", "references")
        return {name: Bag.by_rarity(getattr(self, name)) for name in named}

    @cached_property
    def name_facts(self) -> dict[str, np.ndarray]:
        """Of each form."""
        return {
            "syllabic": self.names.parts["syllabic"].to_numpy(),
            "fuller names": self.names.rivals,
            "family rarity": self.rarity.family,
            "first rarity": self.rarity.first,
            "rarity": self.rarity.whole,
            "rarity here": self.rarity.whole - np.log(len(self.names.forms)),
        }
