"""Why two mentions are one person, or two: the link that decided it, and the values behind its weights."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph, Row
from namesakes.etl.names import fold
from namesakes.resolver import evidence
from namesakes.resolver.agreement import agreement
from namesakes.resolver.forms import form

SHOWN = 4  # values under one heading


class Link(NamedTuple):
    mention: str
    antecedent: str
    probability: float | None
    method: str | None
    evidence: str | None


@dataclass(frozen=True)
class Weighed:
    evidence: str
    weight: float  # in log-odds; the weights add up to the link's
    first: str = ""  # what each side has
    second: str = ""
    shared: str = ""


@dataclass(frozen=True)
class Reason:
    same: bool
    people: list[str]
    because: str
    probability: float | None = None
    sides: tuple[int, int] | None = None  # the numbers of mentions that were compared
    weights: list[Weighed] = field(default_factory=list)
    path: list[str] = field(default_factory=list)  # along SAME_AS, from one mention to the other


@dataclass(frozen=True)
class Case:
    """Two mentions, and all the mentions of their people."""

    a: str
    b: str
    mentions: dict[str, Row]

    @classmethod
    def read(cls, graph: Graph, a: str, b: str) -> "Case":
        mentions = {row["id"]: row for row in graph.read("why/read_people", ids=[a, b])}
        for id in (a, b):
            if id not in mentions:
                raise NamesakesError(
                    f"There is no resolved mention {id!r}. A mention's id is DOCUMENT#POSITION, "
                    "and `namesakes works NAME --json` lists them."
                )
        return cls(a, b, mentions)

    @property
    def people(self) -> list[str]:
        return [self.mentions[id]["person"] for id in (self.a, self.b)]

    def side(self, id: str) -> list[Row]:
        return [row for row in self.mentions.values() if row["person"] == self.mentions[id]["person"]]

    def links(self, *, made: bool) -> list[Link]:
        return [
            Link(id, *(link[name] for name in Link._fields[1:]))
            for id, row in self.mentions.items()
            for link in row["links"]
            if link["made"] == made and link["antecedent"] in self.mentions
        ]


def joined(case: Case) -> Reason:
    """A chain of links is as sure as its weakest, whose two sides are what would fall apart without it."""
    if case.a == case.b:
        return Reason(True, case.people, "They are the same mention.")
    links = {frozenset(link[:2]): link for link in case.links(made=True)}
    back = _reached(links, case.b)
    path = [case.a]
    while path[-1] != case.b:
        path.append(back[path[-1]])
    steps = list(pairwise(path))
    first, second = min(steps, key=lambda step: links[frozenset(step)].probability or 1)
    weakest = links.pop(frozenset((first, second)))
    because = {
        "curator": "A curator said so: see `namesakes decisions`.",
        "orcid": "They have one ORCID iD.",
        "vendor": "They have one vendor's id, and the run was told to trust those.",
        "kept": "They were one person when a document between them was changed.",
    }.get(weakest.method or "", f"The method {weakest.method} joined them.")
    if len(steps) > 1:
        because += f" That is the weakest of the {len(steps)} links between them, from {first} to {second}."
    ours, theirs = ([case.mentions[id] for id in _reached(links, end)] for end in (first, second))
    weights = _weighed(weakest.evidence, ours, theirs)
    return Reason(True, case.people, because, weakest.probability, (len(ours), len(theirs)), weights, path)


def apart(case: Case, curated: bool, weigh: Callable[[], tuple[float, str]]) -> Reason:
    """`weigh` gives a probability and its evidence afresh, for a pair that came nowhere near."""
    ours, theirs = (sorted(case.side(id), key=lambda row: row["id"] != id) for id in (case.a, case.b))
    rule = "A curator put them apart: see `namesakes decisions`." if curated else _rule(ours, theirs)
    misses = [
        (link.probability or 0, link.evidence or "")
        for link in case.links(made=False)
        if case.mentions[link.mention]["person"] != case.mentions[link.antecedent]["person"]
    ]
    if not misses and (rule or ours[0]["kind"] == "chain"):
        return Reason(False, case.people, rule or "Nothing in their names and neighbours joins them.")
    probability, weights = max(misses) if misses else weigh()
    doubt = (
        "The evidence is too weak."
        if probability < evidence.ENOUGH
        else "The evidence favours one person, but the last run did not join them."
    )
    return Reason(
        False,
        case.people,
        rule or doubt,
        probability,
        (len(ours), len(theirs)),
        _weighed(weights, ours, theirs),
    )


def _reached(links: Iterable[frozenset[str]], start: str) -> dict[str, str]:
    """Each mention that the links lead to from `start`, with the next one on the way back."""
    beside = defaultdict(list)
    for x, y in links:
        beside[x].append(y)
        beside[y].append(x)
    back, waiting = {start: start}, [start]
    for id in waiting:
        new = [other for other in beside[id] if other not in back]
        back |= dict.fromkeys(new, id)
        waiting += new
    return back


def _rule(ours: list[Row], theirs: list[Row]) -> str:
    if ours[0]["kind"] != theirs[0]["kind"]:
        return "One is an author and the other a narrator."
    if ours[0]["kind"] == "chain":
        return ""
    if shared := {row["document"] for row in ours} & {row["document"] for row in theirs}:
        return f"Both people are on the byline of {min(shared)}."
    for column, what in (("orcid", "ORCID iDs"), ("dates", "life dates"), ("suffix", "suffixes")):
        x, y = ({row[column] for row in side if row[column]} for side in (ours, theirs))
        if x and y and x.isdisjoint(y):
            return f"They have different {what}: {min(x)} and {min(y)}."
    names = [{form(row["given"], row["family"]): row["name"] for row in side} for side in (ours, theirs)]
    clashes = (
        (one, other) for x, one in names[0].items() for y, other in names[1].items() if not agreement(x, y)
    )
    return next((f"The names {one} and {other} clash." for one, other in clashes), "")


VALUES: dict[str, Callable[[Row], Iterable[object]]] = {
    "coauthors": lambda row: row["coauthors"],
    "affiliation": lambda row: [row["affiliation"], row["email"]],
    "topic": lambda row: re.findall(r"[^\W\d_]{6,}", fold(row["title"] or "")),
    "venue": lambda row: [row["venue"]],
    "community": lambda row: [row["community"]],
    "references": lambda row: row["references"] or (),
}


def _weighed(weights: str | None, ours: list[Row], theirs: list[Row]) -> list[Weighed]:
    found = (
        Weighed(heading, weight, *_values(heading, ours, theirs))
        for heading, weight in evidence.read(weights).items()
    )
    return sorted(found, key=lambda each: -abs(each.weight))


def _values(heading: str, *sides: list[Row]) -> list[str]:
    if heading == "name":
        return [side[0]["name"] for side in sides]
    if heading == "career":
        return [_career(side) for side in sides]
    if heading not in VALUES:
        return []
    ours, theirs = (
        Counter(str(value) for row in side for value in VALUES[heading](row) if value not in (None, ""))
        for side in sides
    )
    return [
        "; ".join(value for value, _ in counts.most_common(SHOWN)) for counts in (ours, theirs, ours & theirs)
    ]


def _career(side: list[Row]) -> str:
    years = sorted(row["year"] for row in side if row["year"])
    span = f", {years[0]}" + f" to {years[-1]}" * (years[0] != years[-1]) if years else ""
    return f"{len(side)} work{'s' * (len(side) > 1)}{span}"
