"""Finds the people whom a user means by a name, an id, an old id, a mention's id or an ORCID iD."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph
from namesakes.etl.folding import letters
from namesakes.etl.names import parse_name
from namesakes.resolver.agreement import Match, abbreviates, agreement
from namesakes.resolver.arabic import name_key
from namesakes.resolver.forms import FORMAL, Form, form, is_syllable

ORCID = re.compile(r"(?:.*orcid\.org/)?(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])/?", re.IGNORECASE)
LONGEST = 300  # characters of a name


class NobodyError(NamesakesError):
    def __init__(self, message: str, suggestions: list[str] | None = None) -> None:
        super().__init__(message)
        self.suggestions = suggestions or []


class Fit(IntEnum):
    """How a person's names fit the one asked for, from best to worst."""

    SAME = 0
    COMPATIBLE = 1
    NEAR = 2  # one letter apart: suggested, but never given as the answer
    NONE = 3


class Found(NamedTuple):
    fit: Fit
    id: str
    name: str = ""
    mentions: int = 0


def find(graph: Graph, who: str) -> list[Found]:
    """At least one person. Those with the very name come first, then the most prolific."""
    who = who.encode(errors="replace").decode().strip()
    orcid = "-".join(parts.groups()).upper() if (parts := ORCID.fullmatch(who)) else ""
    (identified,) = graph.read("asking/find_by_id", id=who, orcid=orcid)
    if identified["people"]:
        return [Found(Fit.SAME, id) for id in sorted(identified["people"])]
    if identified["former"]:
        raise NobodyError(f"The id {who} is retired: its works were removed. Search by name instead.")
    name = who[:LONGEST]
    found = sorted([*_authors(graph, name), *_narrators(graph, name)], key=_order)
    if people := [each for each in found if each.fit < Fit.NEAR]:
        return people
    near = list(dict.fromkeys(each.name for each in found if each.fit == Fit.NEAR))[:5]
    remedy = f"Did you mean {' or '.join(near)}?" if near else "Try the family name alone."
    raise NobodyError(f"Nobody in the graph matches {name!r}. {remedy}", near)


def find_one(graph: Graph, who: str) -> str:
    """The only person who fits, or the only one with the very name."""
    best, *others = found = find(graph, who)
    if others and others[0].fit == best.fit:
        some = ", ".join(f"{each.id} {each.name}".strip() for each in found[:5])
        raise NamesakesError(
            f"{len(found)} people match {who!r}: {some}. Give an id; `namesakes people` tells them apart."
        )
    return best.id


def _order(found: Found) -> tuple[Fit, int, str]:
    return found.fit, -found.mentions, found.id


def _authors(graph: Graph, name: str) -> Iterator[Found]:
    parsed = parse_name(name)
    wanted = form(parsed.given, parsed.family)
    if not (family := {word for word in (*wanted.family, "".join(letters(parsed.family))) if word.isalnum()}):
        return
    initials = {word[0] for given in wanted.given for word in (given, *FORMAL.get(given, ()))}
    (found,) = graph.read(
        "asking/find_by_terms",
        search=" ".join(map(_loosely, sorted(family))),
        family=sorted(family),
        initials=sorted(initials),
    )
    for id, names, mentions, narrator in found["people"]:
        if not narrator:
            yield Found(_fit(wanted, list(map(_form, names))), id, names[0], mentions)


def _loosely(word: str) -> str:
    """Lucene for a word and its other transliterations, as far as edits reach them."""
    return word if len(word) < 5 or is_syllable(word) else f"{word}~{1 if len(word) < 8 else 2}"


def _form(name: str) -> Form:
    parsed = parse_name(name)
    return form(parsed.given, parsed.family)


def _fit(wanted: Form, spellings: list[Form]) -> Fit:
    if wanted in spellings:
        return Fit.SAME
    # That William Wang once signed "W. Wang" does not make him a Wei Wang.
    fullest = (
        name
        for name in spellings
        if not any(other.fullness > name.fullness and _cut_from(name, other) for other in spellings)
    )
    agreed = (agreement(wanted, name) for name in fullest if name.given or not wanted.given)
    return min(
        (Fit.NEAR if Match.TYPO in each else Fit.COMPATIBLE for each in agreed if each), default=Fit.NONE
    )


def _cut_from(short: Form, full: Form) -> bool:
    return len(short.first) < 2 and abbreviates(short, full)


def _narrators(graph: Graph, name: str) -> Iterator[Found]:
    """A name in a chain has no family name. It fits when it has all the words asked for, in their order."""
    key = name_key(name)
    if not (words := [word for word in key.split() if word.isalnum() and word == word.lower()]):
        return
    search = " ".join(f"+{word}" for word in words)
    (found,) = graph.read("asking/find_by_terms", search=search, family=[], initials=[])
    for id, names, mentions, narrator in found["people"]:
        keys = list(map(name_key, names)) if narrator else []
        if any(_in_order(words, each.split()) for each in keys):
            yield Found(Fit.SAME if key in keys else Fit.COMPATIBLE, id, names[0], mentions)


def _in_order(some: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in some)
