"""Writes people back to the graph: SAME_AS, Person and REFERS_TO together, whole people at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from namesakes.cypher.graph import Transaction
from namesakes.resolver.decisions import stored_said
from namesakes.resolver.doubts import join_stakes, miss_stakes
from namesakes.resolver.identity import Wishes, mint, portraits, succession
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.stored import BATCH, Stored


@dataclass(frozen=True)
class Replacement:
    """New people for old. Those who exchange mentions form a group, which is never written by halves."""

    stored: Stored
    resolution: Resolution
    old: np.ndarray  # each mention's person's id so far, or ""
    ids: np.ndarray  # each new person's
    born: np.ndarray  # whether that id is new
    absorbed: dict[str, int]

    @classmethod
    def of(cls, stored: Stored, resolution: Resolution, old: np.ndarray) -> Self:
        ids, absorbed = succession(old, resolution.people)
        born = ids == ""
        firsts = np.unique(resolution.people, return_index=True)[1][born]
        seeds = stored.corpus.mentions["id"].iloc[firsts].tolist()
        ids[born] = mint(seeds, stored.issued)
        return cls(stored, resolution, old, ids, born, absorbed)

    @cached_property
    def _referring(self) -> np.ndarray:
        """The mentions whose REFERS_TO is written."""
        return self.resolution.redone | (self.old != self.ids[self.resolution.people])

    @cached_property
    def _group(self) -> np.ndarray:
        people = self.resolution.people
        was = np.where(self.old == "", people, len(self.ids) + pd.factorize(self.old)[0])
        size = was.max(initial=0) + len(self.ids) + 1
        exchanges = coo_array((np.ones(len(was)), (people, was)), (size, size))
        return connected_components(exchanges, directed=False)[1][people]

    @cached_property
    def _changed(self) -> np.ndarray:
        wished = np.isin(self.resolution.people, list(self._wishes))  # a preferred name may change hands
        return np.isin(self._group, self._group[self._referring | wished])

    @cached_property
    def _wishes(self) -> dict[int, Wishes]:
        said, people = stored_said(self.stored), self.resolution.people
        rows = said.rows(self.stored.corpus.mentions["id"])
        return said.wishes({id: int(people[row]) for id, row in rows.items()})

    @cached_property
    def links(self) -> pd.DataFrame:
        links = self.resolution.links
        return _as_stored(links.assign(stake=join_stakes(links, self.resolution.people)))

    @cached_property
    def near_misses(self) -> pd.DataFrame:
        misses = self.resolution.near_misses.drop(columns="method")
        return _as_stored(misses.assign(stake=miss_stakes(misses, self.resolution.people)))

    def parts(self) -> Iterator[np.ndarray]:
        """The mention rows of the groups that change, in parts small enough for a transaction."""
        group, rows = self._group, np.flatnonzero(self._changed)
        rows = rows[np.argsort(group[rows], kind="stable")]
        cuts = np.unique(np.searchsorted(group[rows], group[rows[BATCH::BATCH]]))
        return (np.sort(part) for part in np.split(rows, cuts) if len(part))

    @cached_property
    def portraits(self) -> dict[int, dict[str, Any]]:
        """The properties of each person who is to be written."""
        people, rows = self.resolution.people, np.flatnonzero(self._changed)
        found = portraits(self.stored.corpus, rows, people[rows], self.resolution.orcids, self._wishes)
        return {person: portrait | {"id": self.ids[person]} for person, portrait in found.items()}

    def people(self, before: pd.DataFrame) -> pd.DataFrame:
        """What `Stored.people` gives once all is written, from what it gave before."""
        people = self.resolution.people
        names = pd.Series(
            {person: portrait["name"] for person, portrait in self.portraits.items()}, dtype=str
        )
        return before.assign(
            person=pd.Series(self.ids[people], dtype=str),
            person_name=before["person_name"].mask(self._changed, names.reindex(people).to_numpy()),
            confidence=before["confidence"].mask(self._referring, self.resolution.confidence.round(3)),
            stale=False,
        )

    def write(self, transaction: Transaction, rows: np.ndarray) -> None:
        nodes, resolution, people = self.stored.nodes, self.resolution, self.resolution.people
        if not self.born.all():
            relinked, moved = rows[resolution.redone[rows]], rows[self._referring[rows]]
            transaction.run(
                "pipeline/unlink_mentions", relinked=nodes[relinked].tolist(), moved=nodes[moved].tolist()
            )

        written: dict[int, list] = {
            person: [self.portraits[person], [], []] for person in np.unique(people[rows]).tolist()
        }
        own = rows[self._referring[rows]]
        for person, node, confidence in zip(
            people[own].tolist(),
            nodes[own].tolist(),
            _nullable(resolution.confidence[own].round(3)),
            strict=True,
        ):
            written[person][1].append(node)
            written[person][2].append(confidence)
        for query, born in (("create_people", True), ("update_people", False)):
            if chosen := [row for person, row in written.items() if self.born[person] == born]:
                transaction.run(f"pipeline/{query}", people=chosen)
        transaction.run("pipeline/count_issued", count=int(self.born[list(written)].sum()))
        if pairs := [[id, self.ids[heir]] for id, heir in self.absorbed.items() if heir in written]:
            transaction.run("pipeline/retire_people", pairs=pairs)
        self._write_links(transaction, "create_same_as", self.links[np.isin(self.links["mention"], rows)])

    def finish(self, transaction: Transaction) -> None:
        """Near misses come last, because they join groups: writing a group clears those that touch it."""
        if self.resolution.redone.all() and not self.born.all():
            transaction.run("pipeline/retire_empty")
        if len(self.near_misses):
            self._write_links(transaction, "create_near_misses", self.near_misses)

    def _write_links(self, transaction: Transaction, query: str, links: pd.DataFrame) -> None:
        ends = {end: self.stored.nodes[links[end]].tolist() for end in ("mention", "antecedent")}
        rest = {column: _nullable(links[column].to_numpy(object)) for column in links if column not in ends}
        transaction.run(f"pipeline/{query}", **ends, **rest)


def _as_stored(links: pd.DataFrame) -> pd.DataFrame:
    types = {"mention": int, "antecedent": int, "probability": float, "evidence": "str"}
    return links.astype(types).round(4).replace({"evidence": {"": None}})


def _nullable(values: np.ndarray) -> list:
    return np.where(pd.isna(values), None, values).tolist()  # type: ignore[call-overload]
