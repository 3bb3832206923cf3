"""Writes people back to the graph: SAME_AS, Person and REFERS_TO together, whole people at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from namesakes.cypher.graph import Transaction
from namesakes.resolver.identity import mint, portraits, succession
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.stored import BATCH, Stored


@dataclass(frozen=True)
class Replacement:
    """New people for old. Those who exchange mentions form a group, and a group is never written by halves."""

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
        ids[born] = mint(seeds, lambda tried: stored.graph.read("pipeline/find_issued_ids", ids=tried)[0]["ids"])
        return cls(stored, resolution, old, ids, born, absorbed)

    def parts(self) -> Iterator[np.ndarray]:
        """The mention rows of the groups that change, in parts small enough for a transaction."""
        people = self.resolution.people
        was = np.where(self.old == "", people, len(self.ids) + pd.factorize(self.old)[0])
        size = was.max(initial=0) + len(self.ids) + 1
        group = connected_components(coo_array((np.ones(len(was)), (people, was)), (size, size)), directed=False)[1][people]
        rows = np.flatnonzero(np.isin(group, group[self.resolution.redone | (self.old != self.ids[people])]))
        rows = rows[np.argsort(group[rows], kind="stable")]
        cuts = np.unique(np.searchsorted(group[rows], group[rows[BATCH::BATCH]]))
        return (np.sort(part) for part in np.split(rows, cuts) if len(part))

    def write(self, transaction: Transaction, rows: np.ndarray) -> None:
        nodes, resolution, people = self.stored.nodes, self.resolution, self.resolution.people
        referring = resolution.redone | (self.old != self.ids[people])
        if len(known := rows[self.old[rows] != ""]):
            relinked, moved = (nodes[known[chosen[known]]].tolist() for chosen in (resolution.redone, referring))
            transaction.run("pipeline/unlink_mentions", relinked=relinked, moved=moved)

        rows = rows[np.argsort(people[rows], kind="stable")]
        present, starts = np.unique(people[rows], return_index=True)
        flat, ends = rows.tolist(), [*starts[1:].tolist(), len(rows)]
        members = [flat[start:end] for start, end in zip(starts.tolist(), ends, strict=True)]
        node, confidence, refers = nodes.tolist(), _nullable(resolution.confidence.round(3)), referring.tolist()
        written: dict[bool, list] = {True: [], False: []}
        for person, own, portrait in zip(present, members, portraits(self.stored.corpus, members, resolution.orcids), strict=True):
            own = [row for row in own if refers[row]]
            row = [portrait | {"id": self.ids[person]}, [node[row] for row in own], [confidence[row] for row in own]]
            written[bool(self.born[person])].append(row)
        transaction.run("pipeline/create_people", people=written[True])
        if written[False]:
            transaction.run("pipeline/update_people", people=written[False])
        here = set(present.tolist())
        if pairs := [[id, self.ids[heir]] for id, heir in self.absorbed.items() if heir in here]:
            transaction.run("pipeline/retire_people", pairs=pairs)
        self._write_links(transaction, "create_same_as", resolution.links[np.isin(resolution.links["mention"], rows)])

    def write_near_misses(self, transaction: Transaction) -> None:
        """Last, because they join groups: writing a group clears those that touch it."""
        if len(self.resolution.near_misses):
            self._write_links(transaction, "create_near_misses", self.resolution.near_misses)

    def _write_links(self, transaction: Transaction, query: str, links: pd.DataFrame) -> None:
        ends = {end: self.stored.nodes[links[end]].tolist() for end in ("mention", "antecedent")}
        texts = {column: _nullable(links[column].to_numpy(object)) for column in ("method", "evidence")}
        probability = _nullable(links["probability"].to_numpy(float).round(4))
        transaction.run(f"pipeline/{query}", **ends, **texts, probability=probability)


def _nullable(values: np.ndarray) -> list:
    return np.where(pd.isna(values), None, values).tolist()  # type: ignore[call-overload]
