"""The questions whose answers matter most. Each asks whether two mentions are one person."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Row, Transaction
from namesakes.resolver import evidence
from namesakes.resolver.concerned import Concerned
from namesakes.resolver.corrections import Corrections
from namesakes.resolver.curation import Outcome
from namesakes.resolver.decisions import Said
from namesakes.resolver.doubts import stake
from namesakes.resolver.spellings import WITHHELD, reveals

SHOWN = 5  # of each sort of evidence
ODD = {"orcids": 0.5, "career": 0.9}  # how likely such a person is taken to be lumped, for ranking only


@dataclass(frozen=True)
class Side:
    """The mention asked about, and the commonest of what surrounds the mentions that go with it."""

    mention: str
    name: str
    title: str
    year: int | None
    person: str
    mentions: int
    names: list[str]
    years: list[int]  # the first and the last
    orcids: list[str]
    venues: list[str]
    affiliations: list[str]
    coauthors: list[str]
    titles: list[str]

    @classmethod
    def of(cls, concerned: Concerned, id: str, part: list[str]) -> Self:
        document, mention = concerned.find(id)
        found = list(map(concerned.find, part))
        years = [each.year for each, _ in found if each.year]
        return cls(
            mention=id,
            name=mention.name,
            title=document.title or document.text,
            year=document.year,
            person=concerned.person[id],
            mentions=len(part),
            names=_commonest(own.name for _, own in found),
            years=[min(years), max(years)] if years else [],
            orcids=_commonest(own.orcid for _, own in found),
            venues=_commonest(each.venue for each, _ in found),
            affiliations=_commonest(own.affiliation for _, own in found),
            coauthors=_commonest(
                other.name for each, own in found for other in each.mentions if other is not own
            ),
            titles=_commonest(each.title for each, _ in found if each is not document),
        )

    def without(self, hidden: list[str]) -> Self:
        """Names are quoted as they were printed, and a curator may have hidden some of those."""
        name, names, coauthors = (
            [shown for shown in printed if not any(reveals(shown, each) for each in hidden)]
            for printed in ([self.name], self.names, self.coauthors)
        )
        return replace(self, name=[*name, *names, WITHHELD.shown][0], names=names, coauthors=coauthors)


@dataclass(frozen=True)
class Question:
    id: str  # all that `answer` needs
    kind: str  # join, near miss, orcids or career
    stake: float  # the error that an answer is expected to remove, in mentions
    probability: float | None  # that they are one person, by the model
    evidence: dict[str, float]
    a: Side
    b: Side


def questions(transaction: Transaction, limit: int) -> list[Question]:
    """Looks further down the stored ranking until enough of its questions are still open."""
    reach, asked = max(limit, 1), []
    while True:
        reach *= 2
        rows = transaction.run("curation/read_doubts", limit=reach)
        odd = [row for row in rows if row["kind"] in ODD]
        links = sorted(
            (row for row in rows if row["kind"] not in ODD),
            key=lambda row: (-row["stake"], row["a"], row["b"]),
        )
        doubts = odd + links[:reach]
        concerned = Concerned.read(transaction, (row[end] for row in doubts for end in ("ours", "theirs")))
        said = Said.around(transaction, concerned.person)
        asked = list({each.id: each for row in doubts if (each := _question(row, concerned, said))}.values())
        if len(asked) >= limit or (len(links) < reach and len(odd) < reach):
            standing = Said.of(transaction.run("curation/read_standing", mentions=None)).decisions
            hidden = [decision.name for decision in standing if decision.kind == "hide"]
            asked = sorted(asked, key=lambda question: -question.stake)[:limit]
            return [replace(each, a=each.a.without(hidden), b=each.b.without(hidden)) for each in asked]


def answer(corrections: Corrections, question: Question | Mapping[str, Any] | str, same: bool) -> Outcome:
    kind, a, b = _asked(question)
    ours, theirs = corrections.people([a, b])
    if same:
        return corrections.curator.decide("same", f"{a} and {b} are one person", same=[a, b])
    if kind in ODD and ours == theirs:
        person, concerned = corrections.person(ours)
        for part in _odd_parts(kind, concerned, concerned.mentions_of(person)):
            if b in part and a not in part:
                return corrections.split(person, part)
    return corrections.curator.decide("different", f"{a} and {b} are two people", same=[a], others=[b])


def _asked(question: Question | Mapping[str, Any] | str) -> tuple[str, str, str]:
    try:
        id = (
            question
            if isinstance(question, str)
            else question.id
            if isinstance(question, Question)
            else question["id"]
        )
        match json.loads(id):
            case [str(kind), str(a), str(b)] if a != b and "#" in a and "#" in b:
                return kind, a, b
    except (ValueError, KeyError, TypeError):
        pass
    raise NamesakesError("That is not a question. Pass one that `questions` returned, or its id.")


def _question(row: Row, concerned: Concerned, said: Said) -> Question | None:
    kind, a, b, probability = row["kind"], row["a"], row["b"], row["probability"]
    ours, theirs = concerned.mentions_of(row["ours"]), concerned.mentions_of(row["theirs"])
    if kind in ODD:
        ours, theirs = _odd_parts(kind, concerned, ours)
        if not theirs:
            return None
        a, b, chance = ours[0], theirs[0], ODD[kind]
    elif kind == "join":
        ours, theirs = _either_side(concerned, ours, a, b)
        chance = 1 - probability
    else:
        chance = probability
    if not theirs or ours == theirs or said.joins(a, b) or said.parts(ours, theirs):
        return None
    at_stake = round(float(stake(np.array(chance), np.array(len(ours)), np.array(len(theirs)))), 3)
    sides = Side.of(concerned, a, ours), Side.of(concerned, b, theirs)
    return Question(
        json.dumps([kind, a, b]), kind, at_stake, probability, evidence.read(row["evidence"]), *sides
    )


def _either_side(concerned: Concerned, mentions: list[str], a: str, b: str) -> tuple[list[str], list[str]]:
    parts = DisjointSet(mentions)
    for link in concerned.links:
        if link.mention in parts and link.antecedent in parts and (link.mention, link.antecedent) != (a, b):
            parts.merge(link.mention, link.antecedent)
    ours = parts.subset(a)
    return [id for id in mentions if id in ours], [id for id in mentions if id not in ours]


def _odd_parts(kind: str, concerned: Concerned, mentions: list[str]) -> tuple[list[str], list[str]]:
    """Most of a person, and those with the rarest iD or beyond the longest silence. Telling ones lead."""
    if kind == "orcids":
        orcid = {id: concerned.find(id)[1].orcid for id in mentions}
        ranked = [each for each, _ in Counter(filter(None, orcid.values())).most_common()]
        odd = {id for id in mentions if ranked[1:] and orcid[id] == ranked[-1]}
        mentions = sorted(mentions, key=lambda id: not orcid[id])
    else:
        year = {id: year for id in mentions if (year := concerned.find(id)[0].year)}
        last, _ = max(pairwise(sorted(year.values())), key=lambda gap: gap[1] - gap[0], default=(0, 0))
        odd = min({id for id in year if year[id] <= last}, {id for id in year if year[id] > last}, key=len)
        mentions = sorted(mentions, key=lambda id: id not in year)
    return [id for id in mentions if id not in odd], [id for id in mentions if id in odd]


def _commonest(values: Iterable[str]) -> list[str]:
    return [value for value, _ in Counter(filter(None, values)).most_common(SHOWN)]
