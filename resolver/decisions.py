"""What curators have said, taken together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import msgspec
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Row, Transaction
from namesakes.etl.decisions import Decision
from namesakes.resolver.identity import Wishes
from namesakes.resolver.rules import Sides
from namesakes.resolver.stored import Stored

if TYPE_CHECKING:
    from scipy.cluster.hierarchy import DisjointSet


@dataclass(frozen=True)
class Said:
    decisions: list[Decision]  # those that stand, oldest first

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self:
        rows = ({name: value for name, value in row.items() if value is not None} for row in rows)
        return cls(msgspec.convert(list(rows), list[Decision]))

    @classmethod
    def around(cls, transaction: Transaction, mentions: Iterable[str]) -> Self:
        """The decisions on these mentions, and on all that a decision makes one person with them."""
        wanted = set(mentions)
        while True:
            said = cls.of(transaction.run("curation/read_standing", mentions=list(wanted)))
            reached = {id for decision in said.decisions for id in decision.same}
            if reached <= wanted:
                return said
            wanted |= reached

    @cached_property
    def _sets(self) -> "DisjointSet":
        from scipy.cluster.hierarchy import DisjointSet  # slow to import, and most runs have no decisions

        sets = DisjointSet(id for decision in self.decisions for id in decision.same)
        for decision in self.decisions:
            for id in decision.same[1:]:
                sets.merge(decision.same[0], id)
        return sets

    def _root(self, mention: str) -> str:
        self._sets.add(mention)
        return self._sets[mention]

    @cached_property
    def _apart(self) -> dict[tuple[str, str], Decision]:
        return {
            (self._root(decision.same[0]), self._root(other)): decision
            for decision in self.decisions
            for other in decision.others
        }

    def joins(self, a: str, b: str) -> bool:
        return self._root(a) == self._root(b)

    def parts(self, ours: Iterable[str], theirs: Iterable[str]) -> bool:
        """Whether some mention of ours was said not to be some mention of theirs."""
        a, b = set(map(self._root, ours)), set(map(self._root, theirs))
        return any((x in a and y in b) or (x in b and y in a) for x, y in self._apart)

    def with_new(self, new: Decision) -> "Said":
        """Refuses a decision that cannot hold beside these."""
        after = Said([*self.decisions, new])
        for (one, other), denial in after._apart.items():
            if one == other and denial is new:
                denied = {id for id in new.others if after._root(id) == one}
                joining = (old for old in self.decisions if old.same[1:] and denied.intersection(old.same))
                raise contradiction(next(joining))
            if one == other and new.same and after._root(new.same[0]) == one:
                raise contradiction(denial)
        return after

    def sides(self, rows: Mapping[str, int]) -> list[Sides]:
        """For the mentions in `rows`. What follows from an absent mention holds without it."""
        groups: dict[str, list[int]] = defaultdict(list)
        for id in dict.fromkeys(id for each in self.decisions for id in (*each.same, *each.others)):
            if id in rows:
                groups[self._root(id)].append(rows[id])
        together: list[Sides] = [[sorted(group)] for group in groups.values() if len(group) > 1]
        apart = [(a, b) for a, b in self._apart if a != b and a in groups and b in groups]
        return together + [[groups[a][:1], groups[b][:1]] for a, b in apart]

    def wishes(self, people: Mapping[str, int]) -> dict[int, Wishes]:
        """A preferred name goes with most of its mentions; a name stays hidden wherever any of them goes."""
        wishes: dict[int, Wishes] = defaultdict(Wishes)
        for decision in self.decisions:
            holders = Counter(people[id] for id in decision.about if id in people)
            for rank, (person, _) in enumerate(holders.most_common()):
                wish = wishes[person]
                if decision.kind == "hide":
                    wish.hidden.append(decision)
                elif rank == 0:
                    wish.preferred = decision
        return dict(wishes)

    def rows(self, ids: pd.Series) -> dict[str, int]:
        """The place among `ids` of each mention that a decision names."""
        named = ids[ids.isin({id for decision in self.decisions for id in decision.mentions})]
        return dict(zip(named.tolist(), named.index.tolist(), strict=True))


def contradiction(earlier: Decision) -> NamesakesError:
    reason = f", because {earlier.reason!r}" if earlier.reason else ""
    return NamesakesError(
        f"That contradicts decision {earlier.id} ({earlier.summary}; by {earlier.who} on {earlier.when[:10]}"
        f"{reason}). To change it, first run: namesakes undo {earlier.id}"
    )


def stored_said(stored: Stored) -> Said:
    return Said.of([] if stored.bare else stored.graph.read("curation/read_standing", mentions=None))


def stored_sides(stored: Stored) -> list[Sides]:
    said = stored_said(stored)
    return said.sides(said.rows(stored.corpus.mentions["id"]))
