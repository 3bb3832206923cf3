"""What the classifier knows of a pair of profiles. A feature is one function and one line in FEATURES.

Missing data is NaN, never zero. Nothing here knows which corpus it is reading.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from namesakes.resolver.agreement import Match
from namesakes.resolver.overlap import MEASURES, dots
from namesakes.resolver.pairs import Pairs

Columns = Sequence[np.ndarray] | np.ndarray

VARIANTS = (Match.TYPO, Match.PARTIAL, Match.SOUND)


def name(pairs: Pairs) -> Columns:
    return [*pairs.agreement, pairs.overlap("spellings")[0], pairs.both("syllabic")[0]]


def name_rarity(pairs: Pairs) -> Columns:
    """Of what the two names have in common, and of a part in which they differ: a rare one may be a slip."""
    parts = [pairs.both(part) for part in ("family rarity", "first rarity", "rarity", "rarity here")]
    variants = [
        np.where(np.isin(match, VARIANTS), np.maximum(*part), np.nan)
        for match, part in zip(pairs.agreement[:2], parts[:2], strict=True)
    ]
    return [*(np.minimum(*part) for part in parts), np.fmin(*variants)]


def rivals(pairs: Pairs) -> Columns:
    """How many others the names could stand for, and how much of the name the pair accounts for."""
    fuller, (size_a, size_b) = pairs.both("fuller names"), pairs.both("size")
    mentions_within_reach = pairs.both("mentions within reach")[1]
    return [
        np.maximum(*fuller),
        np.minimum(*fuller),
        pairs.both("namesakes")[0],
        size_a / (mentions_within_reach - size_b),
        size_a / pairs.both("namesakes' mentions")[0],
        pairs.both("within reach")[1] / mentions_within_reach,
    ]


def margin(pairs: Pairs) -> Columns:
    """How far the pair is ahead of each profile's best other candidate."""
    return [pairs.frame[column].to_numpy() for column in ("lead_a", "lead_b")]


def sizes(pairs: Pairs) -> Columns:
    larger, smaller = pairs.both("byline")
    return [*pairs.both("size"), smaller, np.abs(np.log(larger / smaller)), pairs.both("seniority")[0]]


def similarity(pairs: Pairs) -> Columns:
    near, closest, edges = (pairs.frame[column].to_numpy() for column in ("near", "closest", "edges"))
    return [near, closest, edges, edges / pairs.both("size")[1]]


def coauthors(pairs: Pairs) -> Columns:
    return pairs.overlap("coauthors")


def coauthor_names(pairs: Pairs) -> Columns:
    return pairs.overlap("coauthor_names")[1:3]


def collaborators(pairs: Pairs) -> Columns:
    """Coauthors as resolved so far."""
    return pairs.overlap("collaborators")[:2]


def circle(pairs: Pairs) -> Columns:
    """Coauthors, and their closest collaborators."""
    return pairs.overlap("circle")[:3]


def community(pairs: Pairs) -> Columns:
    return pairs.overlap("community")[[0, 2]]


def team(pairs: Pairs) -> Columns:
    return pairs.overlap("team")[[0, 2]]


def affiliation(pairs: Pairs) -> Columns:
    return pairs.overlap("affiliation")


def email(pairs: Pairs) -> Columns:
    return pairs.overlap("email")[2:3]


def title(pairs: Pairs) -> Columns:
    return pairs.overlap("title")


def summary(pairs: Pairs) -> Columns:
    return pairs.overlap("summary")[:1]


def venue(pairs: Pairs) -> Columns:
    return [*pairs.overlap("venue")[[0, 2]], pairs.overlap("venue_name")[0]]


def references(pairs: Pairs) -> Columns:
    return pairs.overlap("references")[:2]


def topic(pairs: Pairs) -> Columns:
    """Also how narrow each profile is: a wide one is less surprised by a new topic."""
    cosine, typical, narrowness = _directions(pairs, pairs.topic)
    return [cosine, typical, *pairs.both(narrowness)]


def field(pairs: Pairs) -> Columns:
    return _directions(pairs, pairs.field)[:2]


def _directions(pairs: Pairs, vectors: np.ndarray) -> list[np.ndarray]:
    sums = pairs.documents @ vectors
    lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))
    lengths[lengths == 0] = np.nan
    product = dots(sums, pairs.a, pairs.b)
    return [
        product / np.multiply(*pairs.both(lengths)),
        product / np.multiply(*pairs.both("size")),
        lengths / pairs.sizes,
    ]


def years(pairs: Pairs) -> Columns:
    year, starts = pairs.year[pairs.documents.indices], pairs.documents.indptr[:-1]
    first, last = pairs.both(np.fmin.reduceat(year, starts)), pairs.both(np.fmax.reduceat(year, starts))
    return [
        np.maximum(*first) - np.minimum(*last),
        np.maximum(*last) - np.minimum(*first),
        first[1] - first[0],
    ]


class Feature(NamedTuple):
    evidence: str  # the heading under which its weight is shown
    compute: Callable[[Pairs], Columns]
    columns: str  # + marks one that can only raise the probability, and - one that can only lower it


OVERLAP = " ".join(f"+{measure}" for measure in MEASURES)

FEATURES = (
    Feature("name", name, "family first middle +spellings syllabic"),
    Feature("name", name_rarity, "+family +first +whole +here +variant"),
    Feature("rivals", rivals, "-most -fewest profiles +share +own_share scatter"),
    Feature("rivals", margin, "+lead_a +lead_b"),
    Feature("career", sizes, "larger smaller byline -byline_ratio seniority"),
    Feature("career", years, "-gap span later"),
    Feature("similarity", similarity, "+near +closest +edges +edges_each"),
    Feature("coauthors", coauthors, OVERLAP),
    Feature("coauthors", coauthor_names, "+support +strongest"),
    Feature("network", collaborators, "+cosine +support"),
    Feature("network", circle, "+cosine +support +strongest"),
    Feature("community", community, "+cosine +strongest"),
    Feature("community", team, "+cosine +strongest"),
    Feature("affiliation", affiliation, OVERLAP),
    Feature("affiliation", email, "+same"),
    Feature("topic", title, OVERLAP),
    Feature("topic", summary, "+cosine"),
    Feature("topic", topic, "+cosine +typical narrow_a narrow_b"),
    Feature("venue", venue, "+cosine +strongest +words"),
    Feature("venue", field, "+cosine +typical"),
    Feature("references", references, "+cosine +support"),
)

_COLUMNS = [(feature, column) for feature in FEATURES for column in feature.columns.split()]
COLUMNS = tuple(f"{feature.compute.__name__}.{column.lstrip('+-')}" for feature, column in _COLUMNS)
DIRECTIONS = [{"+": 1, "-": -1}.get(column[0], 0) for _, column in _COLUMNS]
EVIDENCE = (*dict.fromkeys(feature.evidence for feature in FEATURES), "prior")
HEADING = np.array([EVIDENCE.index(feature.evidence) for feature, _ in _COLUMNS])


def describe(pairs: Pairs) -> np.ndarray:
    """A row for each of COLUMNS, and a column for each pair."""
    table = np.empty((len(COLUMNS), len(pairs.a)), np.float32)
    with np.errstate(divide="ignore", invalid="ignore"):
        columns = (column for feature in FEATURES for column in feature.compute(pairs))
        for row, column in zip(table, columns, strict=True):
            row[:] = column
    return table
