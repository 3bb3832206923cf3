"""What the classifier knows of a pair of profiles. A feature is one function and one line in FEATURES.

Missing data is NaN, never zero. Nothing here knows which corpus it is reading.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from namesakes.resolver import bags
from namesakes.resolver.agreement import Match
from namesakes.resolver.overlap import MEASURES, dots
from namesakes.resolver.profiles import Pairs

Columns = Sequence[np.ndarray] | np.ndarray

CLOSE_COLLABORATORS = 8
VARIANTS = (Match.TYPO, Match.PARTIAL, Match.SOUND)


def name(pairs: Pairs) -> Columns:
    names = pairs.scene.context.names
    forms = len(names.forms)
    spellings = pairs.overlap(bags.merged(pairs.members, names.of, forms), np.ones(forms))
    syllabic = names.parts["syllabic"].to_numpy()[pairs.profiles.name[pairs.frame["a"]]]
    return [*names.agreements[pairs.frame["agreement"]].T, spellings[0], syllabic]


def name_rarity(pairs: Pairs) -> Columns:
    """Of what the two names have in common, and of a part in which they differ: a rare one may be a slip."""
    context = pairs.scene.context
    rarity, (a, b) = context.rarity, pairs.both(pairs.profiles.name[pairs.rows])
    family, first, whole = (
        np.minimum(part[a], part[b]) for part in (rarity.family, rarity.first, rarity.whole)
    )
    agreement = context.names.agreements[pairs.frame["agreement"]].T
    variants = [
        np.where(np.isin(match, VARIANTS), np.maximum(part[a], part[b]), np.nan)
        for match, part in zip(agreement[:2], (rarity.family, rarity.first), strict=True)
    ]
    return [family, first, whole, whole - np.log(len(context.names.forms)), np.fmin(*variants)]


def rivals(pairs: Pairs) -> Columns:
    """How many others the names could stand for, and how much of the name the pair accounts for."""
    names, profiles = pairs.scene.context.names, pairs.profiles
    a, b = pairs.both(profiles.name[pairs.rows])
    size_a, size_b = pairs.both(pairs.sizes)
    count, mentions, within_reach, mentions_within_reach = profiles.census
    return [
        np.maximum(names.rivals[a], names.rivals[b]),
        np.minimum(names.rivals[a], names.rivals[b]),
        count[a],
        size_a / (mentions_within_reach[b] - size_b),
        size_a / mentions[a],
        within_reach[b] / mentions_within_reach[b],
    ]


def margin(pairs: Pairs) -> Columns:
    """How far the pair is ahead of each profile's best other candidate."""
    return [pairs.frame[column].to_numpy() for column in ("lead_a", "lead_b")]


def sizes(pairs: Pairs) -> Columns:
    context = pairs.scene.context
    larger, smaller = pairs.both(pairs.mean(context.byline_size))
    return [
        *pairs.both(pairs.sizes),
        smaller,
        np.abs(np.log(larger / smaller)),
        pairs.mean(context.seniority)[pairs.a],
    ]


def similarity(pairs: Pairs) -> Columns:
    edges = pairs.frame["edges"].to_numpy()
    return [
        pairs.frame["near"].to_numpy(),
        pairs.frame["closest"].to_numpy(),
        edges,
        edges / pairs.sizes[pairs.b],
    ]


def coauthors(pairs: Pairs) -> Columns:
    context = pairs.scene.context
    return pairs.overlap(pairs.members @ context.coauthors, context.coauthor_rarity)


def coauthor_names(pairs: Pairs) -> Columns:
    context = pairs.scene.context
    return pairs.overlap(pairs.members @ context.coauthor_names, context.rarity.whole)[1:3]


def collaborators(pairs: Pairs) -> Columns:
    """Coauthors as resolved so far."""
    return pairs.overlap(pairs.collaborators, pairs.profiles.selectiveness)[:2]


def circle(pairs: Pairs) -> Columns:
    """Coauthors, and their closest collaborators."""
    own = pairs.collaborators
    met = np.flatnonzero(np.bincount(own.indices, minlength=own.shape[1]))
    further = own[:, met] @ bags.strongest(pairs.profiles.collaborators(met), CLOSE_COLLABORATORS)
    return pairs.overlap(own + further, pairs.profiles.selectiveness)[:3]


def community(pairs: Pairs) -> Columns:
    return _shared_label(pairs, "community")


def team(pairs: Pairs) -> Columns:
    return _shared_label(pairs, "team")


def _shared_label(pairs: Pairs, column: str) -> Columns:
    label = pairs.scene.communities[column].to_numpy()
    sizes = np.bincount(label)
    return pairs.overlap(bags.merged(pairs.members, label, len(sizes)), 1 / np.log(sizes + 2))[[0, 2]]


def affiliation(pairs: Pairs) -> Columns:
    context = pairs.scene.context
    return pairs.overlap(pairs.members @ context.affiliation, context.weights["affiliation"])


def email(pairs: Pairs) -> Columns:
    bag = pairs.scene.context.email
    return pairs.overlap(pairs.members @ bag, np.ones(bag.shape[1]))[2:3]


def _in_documents(pairs: Pairs, bag: str) -> np.ndarray:
    context = pairs.scene.context
    return pairs.overlap(pairs.documents @ getattr(context, bag), context.weights[bag])


def title(pairs: Pairs) -> Columns:
    return _in_documents(pairs, "title")


def summary(pairs: Pairs) -> Columns:
    return _in_documents(pairs, "summary")[:1]


def venue(pairs: Pairs) -> Columns:
    return [*_in_documents(pairs, "venue")[[0, 2]], _in_documents(pairs, "venue_name")[0]]


def references(pairs: Pairs) -> Columns:
    return _in_documents(pairs, "references")[:2]


def topic(pairs: Pairs) -> Columns:
    """Also how narrow each profile is: a wide one is less surprised by a new topic."""
    cosine, typical, narrowness = _directions(pairs, pairs.scene.context.topic)
    return [cosine, typical, *pairs.both(narrowness)]


def field(pairs: Pairs) -> Columns:
    return _directions(pairs, pairs.scene.context.field)[:2]


def _directions(pairs: Pairs, vectors: np.ndarray) -> list[np.ndarray]:
    sums = pairs.documents @ vectors
    lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))
    lengths[lengths == 0] = np.nan
    product = dots(sums, pairs.a, pairs.b)
    return [
        product / np.multiply(*pairs.both(lengths)),
        product / np.multiply(*pairs.both(pairs.sizes)),
        lengths / pairs.sizes,
    ]


def years(pairs: Pairs) -> Columns:
    year = pairs.scene.corpus.documents["year"].to_numpy(np.float32)[pairs.documents.indices]
    starts = pairs.documents.indptr[:-1]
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
