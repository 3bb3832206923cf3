"""Which ORCID iDs to believe. An iD on the wrong author must not merge two people."""

import logging
from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from namesakes.resolver.agreement import agreement
from namesakes.resolver.blocking import Names
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.forms import Form

log = logging.getLogger(__name__)

SHOWN = 5


def believed_orcids(corpus: Corpus, names: Names) -> pd.Series:
    """The iD of each mention whose claim to it stands, by mention row."""
    claims = corpus.mentions.loc[corpus.mentions["orcid"] != "", "orcid"]
    spellings = pd.Series(names.of[claims.index], claims.index).groupby(claims).transform("nunique")
    disputed = defaultdict(list)
    for row, orcid in claims[spellings > 1].items():
        disputed[orcid].append(row)
    document = corpus.document
    return claims.drop([row for rows in disputed.values() for row in _odd_claims(rows, document, names)])


def report_odd_claims(corpus: Corpus, believed: pd.Series) -> None:
    odd = corpus.mentions.loc[corpus.mentions["orcid"] != "", ["id", "name", "orcid"]].drop(believed.index)
    for id, name, orcid in odd.head(SHOWN).to_numpy():
        log.warning(
            "%r: the ORCID iD %s is not used for %s, because another name has it too.", id, orcid, name
        )
    if len(odd) > SHOWN:
        log.warning("%s ORCID iDs in all are not used for that reason.", f"{len(odd):,}")


def _odd_claims(rows: list[int], document: np.ndarray, names: Names) -> list[int]:
    """The iD belongs to the name that claims it most. Another name may be that person's too, if it keeps
    a part of the name and is never seen beside it on a byline."""
    claimed = [names.forms[names.of[row]] for row in rows]
    counts = Counter(claimed)
    backing = {
        name: sum(count for other, count in counts.items() if agreement(name, other)) for name in counts
    }
    owner = max(sorted(counts), key=lambda name: (name.first[1:] != "", backing[name], name.fullness))
    others = [(row, name) for row, name in zip(rows, claimed, strict=True) if not agreement(name, owner)]
    if not others:
        return []
    bylines = [_byline(row, document, names) for row in rows]
    strangers = {
        name
        for _, name in others
        if not _related(name, owner) or any(_both(byline, name, owner) for byline in bylines)
    }
    if any(backing[name] >= backing[owner] for name in strangers):
        return rows
    return [row for row, name in others if name in strangers]


def _byline(row: int, document: np.ndarray, names: Names) -> list[Form]:
    start, end = np.searchsorted(document, [document[row], document[row] + 1])
    return [names.forms[name] for name in names.of[start:end]]


def _both(byline: list[Form], one: Form, other: Form) -> bool:
    return all(any(agreement(name, wanted) for name in byline) for wanted in (one, other))


def _related(a: Form, b: Form) -> bool:
    return any(len(word) > 1 for word in {a.first, *a.family} & {b.first, *b.family})
