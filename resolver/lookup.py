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
    NEAR = 2  # as with one letter changed: suggested, but never given as the answer
    NONE = 3


class Found(NamedTuple):
    fit: Fit
    id: str
    name: str = ""
    mentions: int = 0


def find(graph: Graph, who: str) -> list[Found]:
    """At least one person. Those with the very name come first, then the most prolific."""
    who = who.encode(errors="replace").decode().strip()
    if identified := _identified(graph, who):
        return identified
    name = who[:LONGEST]
    found = sorted(_named(graph, name), key=_order)
    if people := {each.id: each for each in reversed(found) if each.fit < Fit.NEAR}:
        return sorted(people.values(), key=_order)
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


def _identified(graph: Graph, who: str) -> list[Found]:
    if " " in who and "#" not in who:  # only a mention's id can hold a space
        return []
    orcid = "-".join(parts.groups()).upper() if (parts := ORCID.fullmatch(who)) else ""
    (identified,) = graph.read("asking/find_by_id", id=who, orcid=orcid)
    if identified["former"] and not identified["people"]:
        raise NobodyError(f"The id {who} is retired: its works were removed. Search by name instead.")
    return [Found(Fit.SAME, id) for id in sorted(identified["people"])]


def _named(graph: Graph, name: str) -> Iterator[Found]:
    """The index narrows the search, and the resolver's own rules for names decide."""
    wanted, key = _form(name), name_key(name)
    family = sorted(filter(_is_word, {*wanted.family, "".join(letters(parse_name(name).family))}))
    initials = "".join({word[0] for given in wanted.given for word in (given, *FORMAL.get(given, ()))})
    (found,) = graph.read(
        "asking/find_by_terms",
        authors=" ".join(map(_loosely, family)),
        given=rf"(.* )?(?!({'|'.join(family)})\b)[{initials}].*" if initials else ".*",
        initials=list(initials.upper()),
        narrators=" ".join(f"+{word}" for word in key.split() if _is_word(word)),
    )
    for id, names, mentions in found["authors"]:
        yield Found(_fit(wanted, list(map(_form, names))), id, names[0], mentions)
    for id, names, mentions in found["narrators"]:
        yield Found(_fit_in_chains(key, list(map(name_key, names))), id, names[0], mentions)


def _is_word(text: str) -> bool:
    """Whether Lucene can take it for nothing else."""
    return text.isalnum() and text == text.lower()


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
    return min((_fit_one(wanted, name) for name in fullest), default=Fit.NONE)


def _fit_one(wanted: Form, name: Form) -> Fit:
    agreed = agreement(wanted, name)
    if not agreed or (wanted.given and not name.given):
        return Fit.NONE
    half = agreed.first == Match.MOVED and wanted.syllabic  # Wei is half of Jhih-Wei, and no middle name
    return Fit.NEAR if half or Match.TYPO in agreed else Fit.COMPATIBLE


def _cut_from(short: Form, full: Form) -> bool:
    return len(short.first) < 2 and abbreviates(short, full)


def _fit_in_chains(wanted: str, spellings: list[str]) -> Fit:
    """A narrator has no family name, and fits by having all the words asked for, in their order."""
    if wanted in spellings:
        return Fit.SAME
    return Fit.COMPATIBLE if any(_in_order(wanted.split(), each.split()) for each in spellings) else Fit.NONE


def _in_order(some: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in some)
