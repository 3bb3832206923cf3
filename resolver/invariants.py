"""The five things that hold under every method, and whether the graph keeps them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from namesakes.cypher.graph import Graph
from namesakes.resolver.decisions import Said
from namesakes.resolver.rules import components
from namesakes.resolver.spellings import reveals, same_name

SHOWN = 5


@dataclass(frozen=True)
class Invariant:
    number: int
    statement: str
    breaches: int
    examples: list[str]


@dataclass(frozen=True)
class Checked:
    mentions: int
    unresolved: int
    people: int
    invariants: list[Invariant]

    @property
    def ok(self) -> bool:
        return not any(invariant.breaches for invariant in self.invariants)


@dataclass(frozen=True)
class Facts:
    graph: Graph
    mentions: pd.DataFrame  # id, paper, orcid, due, references, and `person`: a row of `people`, or -1
    people: pd.DataFrame  # id, stale
    same_as: np.ndarray  # pairs of mention rows; -1 for any other node
    said: Said

    @classmethod
    def read(cls, graph: Graph, resolved: int) -> Self:
        """`resolved` is the last revision whose mentions should all have people."""
        (found,) = graph.read("curation/read_facts", resolved=resolved)
        mentions, people, references = (
            pd.DataFrame(found[part]) for part in ("mentions", "people", "references")
        )
        place = pd.Index(mentions["node"]).get_indexer
        references = references.assign(mention=place(references["mention"])).query("mention >= 0")
        person = np.full(len(mentions), -1)
        person[references["mention"]] = pd.Index(people["node"]).get_indexer(references["person"])
        counts = np.bincount(references["mention"], minlength=len(mentions))
        same_as = np.column_stack([place(found["links"][end]) for end in ("a", "b")])
        said = Said.of(graph.read("curation/read_standing", mentions=None))
        return cls(graph, mentions.assign(person=person, references=counts), people, same_as, said)

    @property
    def resolved(self) -> pd.DataFrame:
        return self.mentions[self.mentions["person"] >= 0]

    def name(self, person: int) -> str:
        return self.people["id"].iloc[person]


def one_person_each(facts: Facts) -> Iterator[str]:
    mentions = facts.mentions
    resolved = (
        mentions["due"].astype(bool)
        | (mentions["references"] > 0)
        | mentions.index.isin(facts.same_as.ravel())
    )
    wrong = mentions[resolved & ((mentions["references"] != 1) | (mentions["person"] < 0))]
    for id, count in zip(wrong["id"], wrong["references"], strict=True):
        yield f"{id} refers to {count if count > 1 else 'no'} people"


def one_component_each(facts: Facts) -> Iterator[str]:
    links = pd.DataFrame(facts.same_as[(facts.same_as >= 0).all(axis=1)], columns=["mention", "antecedent"])
    component = components(links, len(facts.mentions))[facts.resolved.index]
    parts = facts.resolved[["person"]].assign(component=component).drop_duplicates()
    counts = np.bincount(parts["person"], minlength=len(facts.people))
    for person in np.flatnonzero(counts != 1).tolist():
        yield f"{facts.name(person)} has {counts[person]} components"
    for _, people in parts[parts.duplicated("component", keep=False)].groupby("component")["person"]:
        yield f"SAME_AS joins {' and '.join(map(facts.name, people[:2]))}"


def two_people_on_a_paper(facts: Facts) -> Iterator[str]:
    """A stale person is excused: what joined the two may be on a document that has just changed."""
    mentions = facts.resolved
    twice = mentions[mentions.duplicated(["person", "paper"], keep=False)]
    twice = twice[~facts.people["stale"].to_numpy(bool)[twice["person"]]]
    ties = DisjointSet(twice["id"])
    identified = mentions[mentions["person"].isin(twice["person"]) & (mentions["orcid"] != "")]
    groups = [each.same for each in facts.said.decisions] + identified.groupby("orcid")["id"].agg(
        list
    ).tolist()
    for group in groups:
        for id in group:
            ties.add(id)
            ties.merge(id, group[0])
    for (person, _), ids in twice.groupby(["person", "paper"])["id"]:
        if len({ties[id] for id in ids}) > 1:
            yield f"{' and '.join(ids)} are both {facts.name(person)}"


def decisions_hold(facts: Facts) -> Iterator[str]:
    said, resolved = facts.said, facts.resolved
    person = {id: int(resolved.at[row, "person"]) for id, row in said.rows(resolved["id"]).items()}
    for decision in said.decisions:
        same, others = (
            {person[id] for id in ids if id in person} for ids in (decision.same, decision.others)
        )
        if len(same) > 1 or same & others:
            yield f"{decision.id}: {decision.summary}"
    wishes = {facts.name(person): wish for person, wish in said.wishes(person).items()}
    for row in facts.graph.read("curation/read_names", ids=list(wishes)):
        wish, names = wishes[row["id"]], [row["name"], *row["names"]]
        preferred = wish.preferred.name if wish.preferred else ""
        if any(same_name(preferred, hidden.name) for hidden in wish.hidden):
            preferred = ""
        elif wish.preferred and row["name"] != preferred and not row["stale"]:
            yield f"{wish.preferred.id}: {row['id']} is not shown under the preferred name"
        for hidden in wish.hidden:
            if any(name != preferred and reveals(name, hidden.name) for name in names):
                yield f"{hidden.id}: {row['id']} shows the hidden name"


def ids_last(facts: Facts) -> Iterator[str]:
    (found,) = facts.graph.read("curation/read_former_ids")
    ids = pd.Series([*facts.people["id"], *found["ids"]], dtype=object)
    for id in ids[ids.duplicated() | (ids == "")].unique():
        yield f"{id} was issued twice" if id else "a person has no id"
    for id in found["astray"]:
        yield f"{id} does not lead to one person"
    if found["issued"] > len(ids):
        yield f"{found['issued']:,} ids were issued, and only {len(ids):,} are known"


INVARIANTS: dict[str, Callable[[Facts], Iterable[str]]] = {
    "Each resolved mention refers to exactly one person.": one_person_each,
    "A person's mentions are exactly one component of SAME_AS.": one_component_each,
    "Two mentions on a paper are two people, but for an iD or a curator.": two_people_on_a_paper,
    "No curator's decision is contradicted.": decisions_hold,
    "An id names its person, leads to who absorbed them, or is retired.": ids_last,
}


def check(graph: Graph, resolved: int) -> Checked:
    facts, invariants = Facts.read(graph, resolved), []
    for number, (statement, breaches) in enumerate(INVARIANTS.items(), 1):
        found = list(breaches(facts))
        invariants.append(Invariant(number, statement, len(found), found[:SHOWN]))
    return Checked(
        len(facts.mentions), len(facts.mentions) - len(facts.resolved), len(facts.people), invariants
    )
