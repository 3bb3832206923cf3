"""Divides a few people anew, so that they keep the decisions and otherwise change as little as they can."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from msgspec.structs import astuple
from scipy.cluster.hierarchy import DisjointSet

from namesakes.cypher.graph import Row, Transaction
from namesakes.etl.decisions import Link
from namesakes.resolver.concerned import Concerned
from namesakes.resolver.decisions import Said
from namesakes.resolver.grouping import Grouping
from namesakes.resolver.identity import mint, portraits, succession
from namesakes.resolver.rules import Rules


@dataclass(frozen=True)
class Redrawing:
    concerned: Concerned
    said: Said
    wanted: Mapping[
        str, str
    ]  # mentions with one label stay together if they may; one with none follows its links
    restored: Collection[str] = ()  # labels that are former ids, and are to be people's ids again
    uncut: list[Link] = field(default_factory=list)  # links to make again

    @cached_property
    def _rules(self) -> Rules:
        concerned = self.concerned
        return Rules.believing(concerned.corpus, concerned.orcids, self.said.sides(concerned.rows))

    @cached_property
    def _offered(self) -> list[Link]:
        """Surest first. A curator's link goes when no decision is behind it any more."""
        rows = self.concerned.rows
        links = [
            link
            for link in (*self.uncut, *self.concerned.links)
            if link.mention in rows
            and link.antecedent in rows
            and (link.method != "curator" or self.said.joins(link.mention, link.antecedent))
        ]
        return sorted(links, key=lambda link: (-(link.probability or 0), link.mention, link.antecedent))

    @cached_property
    def people(self) -> np.ndarray:
        rows, grouping = self.concerned.rows, Grouping(self._rules)
        label = {id: self.wanted[id] for id in rows if id in self.wanted}
        for link in self._offered:
            if link.mention in label and label[link.mention] == label.get(link.antecedent):
                grouping.join(rows[link.mention], rows[link.antecedent])
        _gather(grouping, ((rows[id], own) for id, own in label.items()))

        # Each of the rest joins one labelled person, and is never a bridge between two.
        labelled = {grouping.group[rows[id]] for id in label}
        strays = [(rows[link.mention], rows[link.antecedent]) for link in self._offered]
        strays += [
            (rows[a], rows[b])
            for a, b in pairwise(sorted(rows, key=self.concerned.person.__getitem__))
            if self.concerned.person[a] == self.concerned.person[b]
        ]
        for first, second in strays:
            known = [grouping.group[end] in labelled for end in (first, second)]
            if not all(known) and grouping.join(first, second) and any(known):
                labelled.add(grouping.group[first])
        return grouping.labels()

    @cached_property
    def _links(self) -> list[Link]:
        """A tree for each person: the links that still hold, then a curator's, then whatever it takes."""
        rows, ids, people = self.concerned.rows, list(self.concerned.rows), self.people.tolist()
        curated = zip(*(self._rules.curated[end].tolist() for end in ("mention", "antecedent")), strict=True)
        first: dict[int, str] = {}
        offered = [
            *self._offered,
            *(Link(ids[mention], ids[antecedent], "curator", 1.0) for mention, antecedent in curated),
            *(Link(id, first.setdefault(people[row], id), "kept") for id, row in rows.items()),
        ]
        trees = DisjointSet(ids)
        return [
            link
            for link in offered
            if people[rows[link.mention]] == people[rows[link.antecedent]]
            and trees.merge(link.mention, link.antecedent)
        ]

    @property
    def cut(self) -> list[Link]:
        standing = set(self._links)
        return [link for link in self.concerned.links if link not in standing]

    def write(self, transaction: Transaction, *, stale: bool = False) -> list[Row]:
        """Returns the people as they now are, the largest first."""
        concerned, people = self.concerned, self.people
        ids, absorbed = self._succession(transaction)
        now = dict(zip(concerned.rows, people.tolist(), strict=True))
        drawn = portraits(
            concerned.corpus, np.arange(len(people)), people, concerned.orcids, self.said.wishes(now)
        )
        stale = stale or any(person.get("stale") for person in concerned.people.values())
        written = [drawn[person] | {"id": id, "stale": stale or None} for person, id in enumerate(ids)]
        transaction.run("curation/restore_people", ids=[id for id in ids if id in self.restored])
        transaction.run("pipeline/count_issued", count=len({*ids} - {*concerned.people, *self.restored}))
        best = self._confidences()
        transaction.run(
            "curation/redraw_people",
            people=written,
            moves=[
                [id, ids[person], best.get(id)]
                for id, person in now.items()
                if concerned.person[id] != ids[person]
            ],
            cut=[astuple(link) for link in self.cut],
            made=[astuple(link) for link in sorted(set(self._links) - set(concerned.links), key=repr)],
        )
        transaction.run("pipeline/retire_people", pairs=[[id, ids[heir]] for id, heir in absorbed.items()])
        return sorted(written, key=lambda person: -person["mentions"])

    def _succession(self, transaction: Transaction) -> tuple[list[str], dict[str, int]]:
        concerned = self.concerned
        current = np.array([concerned.person[id] for id in concerned.rows], object)
        wanted = np.array([self.wanted.get(id, "") for id in concerned.rows], object)
        claims = np.where(np.isin(wanted, [*concerned.people, *self.restored]), wanted, "")
        ids = succession(claims, self.people).ids
        for person, id in enumerate(succession(current, self.people).ids):
            if not ids[person] and id not in ids:
                ids[person] = id
        born = np.flatnonzero(ids == "")
        seeds = (
            concerned.corpus.mentions["id"].iloc[np.unique(self.people, return_index=True)[1][born]].tolist()
        )
        ids[born] = mint(
            seeds, lambda tried: transaction.run("pipeline/find_issued_ids", ids=tried)[0]["ids"]
        )
        lost = [id for id in concerned.people if id not in ids]
        return ids.tolist(), {id: int(np.bincount(self.people[current == id]).argmax()) for id in lost}

    def _confidences(self) -> dict[str, float]:
        best: dict[str, float] = {}
        for link in self._links:
            for end in (link.mention, link.antecedent) if link.probability is not None else ():
                best[end] = max(best.get(end, 0), round(link.probability or 0, 3))
        return best | {id: 1.0 for each in self.said.decisions for id in each.same}


def _gather(grouping: Grouping, labels: Iterable[tuple[int, str]]) -> None:
    """Joins each mention to the first part with its label that the rules let it join."""
    parts: dict[str, list[int]] = defaultdict(list)
    for row, label in labels:
        if not any(
            grouping.group[row] == grouping.group[part] or grouping.join(row, part) for part in parts[label]
        ):
            parts[label].append(row)
