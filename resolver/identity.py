"""Who keeps which id when people are drawn anew, and what each person is called."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from namesakes.etl.decisions import Decision
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.doubts import oddities
from namesakes.resolver.spellings import Spelling, as_wished


class Succession(NamedTuple):
    ids: np.ndarray  # of each new person; "" for one who needs a new id
    absorbed: dict[str, int]  # each id that nobody keeps, and the new person it leads to


def succession(old: np.ndarray, new: np.ndarray) -> Succession:
    """The largest overlap between an old and a new person passes the id on, then the next largest.

    `old` is each mention's id so far, or "". In a merge or a split, then, the larger part keeps the id.
    """
    overlaps = pd.DataFrame({"old": old, "new": new})[old != ""].value_counts(sort=False).reset_index()
    overlaps = overlaps.sort_values(["count", "new", "old"], ascending=[False, True, True])
    ids = np.full(new.max(initial=-1) + 1, "", object)
    passed: set[str] = set()
    heir: dict[str, int] = {}
    for id, person in zip(overlaps["old"].tolist(), overlaps["new"].tolist(), strict=True):
        heir.setdefault(id, person)
        if id not in passed and not ids[person]:
            ids[person] = id
            passed.add(id)
    return Succession(ids, {id: person for id, person in heir.items() if id not in passed})


def mint(seeds: list[str], issued: Callable[[list[str]], Collection[str]]) -> list[str]:
    """An id for each seed that was never issued before. Like seeds give like ids, so runs repeat."""
    ids: dict[str, int] = {}
    waiting, attempt = range(len(seeds)), 0
    while waiting:
        tries = {_id(f"{seeds[place]} {attempt}"): place for place in waiting}
        taken = {*issued(list(tries)), *ids}
        ids |= {id: place for id, place in tries.items() if id not in taken}
        waiting, attempt = sorted(set(waiting).difference(ids.values())), attempt + 1  # type: ignore[assignment]
    return sorted(ids, key=ids.__getitem__)


def _id(seed: str) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return "p" + base64.b32encode(hashlib.blake2b(seed.encode(), digest_size=5).digest()).decode().lower()


@dataclass
class Wishes:
    """What curators have said of one person's name."""

    preferred: Decision | None = None
    hidden: list[Decision] = field(default_factory=list)


def portraits(
    corpus: Corpus, rows: np.ndarray, people: np.ndarray, orcids: pd.Series, wishes: Mapping[int, Wishes]
) -> dict[int, dict[str, Any]]:
    """The properties of each Person, from all of their mentions: `people` says whose each of `rows` is."""
    mentions = corpus.mentions[["given", "family", "suffix"]].iloc[rows].assign(chain=corpus.in_chain[rows])
    counted = mentions.assign(person=people).value_counts(sort=False).reset_index()
    spellings: dict[int, Counter[Spelling]] = defaultdict(Counter)
    spelling = cache(Spelling.of)
    for *parts, person, count in zip(*(counted[column].tolist() for column in counted), strict=True):
        spellings[person][spelling(*parts)] += count
    ids: dict[int, Counter[str]] = defaultdict(Counter)
    for row, orcid in pd.Series(orcids.reindex(rows).to_numpy(), people).dropna().items():
        ids[row][orcid] += 1
    odd = oddities(corpus, rows, people)
    return {
        person: _portrait(counts, ids.get(person), wishes.get(person)) | {"odd": odd.get(person)}
        for person, counts in spellings.items()
    }


def _portrait(counts: Counter[Spelling], ids: Counter[str] | None, wishes: Wishes | None) -> dict[str, Any]:
    ranked = sorted(
        counts,
        key=lambda name: (name.rank, counts[name], not name.shown.isascii(), len(name.shown), name.shown),
        reverse=True,
    )
    if wishes:
        preferred = wishes.preferred.name if wishes.preferred else ""
        ranked = as_wished(ranked, preferred, [decision.name for decision in wishes.hidden])
    return {
        "name": ranked[0].shown,
        "names": list(dict.fromkeys(name.shown for name in ranked)),
        "terms": " ".join(dict.fromkeys(term for name in ranked for term in name.terms)),
        "mentions": counts.total(),
        "orcid": ids.most_common(1)[0][0] if ids else None,
        "orcids": sorted(ids) if ids and len(ids) > 1 else None,
    }
