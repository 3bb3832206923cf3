"""What the classifier knows of a pair of profiles. A feature is one function and one line in FEATURES.

Missing data is NaN, never zero. Nothing here knows which corpus it is reading.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from namesakes.resolver import bags
from namesakes.resolver.overlap import MEASURES, dots
from namesakes.resolver.profiles import Pairs

Columns = Sequence[np.ndarray] | np.ndarray

CLOSE_COLLABORATORS = 8


def name(pairs: Pairs) -> Columns:
    names = pairs.scene.context.names
    spellings = pairs.overlap(pairs.members @ bags.one_hot(names.of), np.ones(len(names.forms)))
    return [*names.agreements[pairs.frame["agreement"]].T, spellings[0]]


def name_rarity(pairs: Pairs) -> Columns:
    """Of what the two names have in common, and the number of namesakes that this predicts here."""
    context = pairs.scene.context
    a, b = pairs.both(pairs.profiles.name[pairs.rows])
    family, first, whole = (
        np.minimum(part[a], part[b])
        for part in (context.rarity.family, context.rarity.first, context.rarity.whole)
    )
    return [
        family,
        first,
        whole,
        whole - np.log(len(context.names.forms)),
        np.maximum(context.rarity.whole[a], context.rarity.whole[b]),
    ]


def rivals(pairs: Pairs) -> Columns:
    """How many others the names could stand for, and how much of the name the pair accounts for."""
    names, profiles = pairs.scene.context.names, pairs.profiles
    reach = names.fits.astype(bool).astype(np.float32)
    a, b = pairs.both(profiles.name[pairs.rows])
    size_a, size_b = pairs.both(pairs.sizes)
    count = np.bincount(profiles.name, minlength=len(names.forms))
    mentions = np.bincount(profiles.name, profiles.sizes, len(names.forms))
    within_reach, mentions_within_reach = reach @ count, reach @ mentions
    fitting = np.diff(names.fits.indptr)
    return [
        np.maximum(names.rivals[a], names.rivals[b]),
        np.minimum(names.rivals[a], names.rivals[b]),
        np.maximum(fitting[a], fitting[b]),
        count[a],
        within_reach[b],
        size_a / (mentions_within_reach[b] - size_b),
        size_a / mentions[a],
        within_reach[b] / mentions_within_reach[b],
    ]


def margin(pairs: Pairs) -> Columns:
    """How far the pair is ahead of each profile's best other candidate."""
    return [pairs.frame[column].to_numpy() for column in ("lead_a", "lead_b", "earlier_a", "earlier_b")]


def sizes(pairs: Pairs) -> Columns:
    context = pairs.scene.context
    return [
        *pairs.both(pairs.sizes),
        *pairs.both(pairs.mean(context.byline_size)),
        *pairs.both(pairs.mean(context.seniority)),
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
    met = pairs.profiles.collaborators
    return pairs.overlap(met[pairs.rows], _selectiveness(met))[:2]


def circle(pairs: Pairs) -> Columns:
    """Coauthors, and their closest collaborators."""
    met = pairs.profiles.collaborators
    own = met[pairs.rows]
    return pairs.overlap(own + own @ bags.strongest(met, CLOSE_COLLABORATORS), _selectiveness(met))[:3]


def _selectiveness(met: csr_array) -> np.ndarray:
    return 1 / np.log(np.diff(met.indptr) + np.e)


def community(pairs: Pairs) -> Columns:
    return _shared_label(pairs, "community")


def team(pairs: Pairs) -> Columns:
    return _shared_label(pairs, "team")


def _shared_label(pairs: Pairs, column: str) -> Columns:
    label = pairs.scene.communities[column].to_numpy()
    return pairs.overlap(pairs.members @ bags.one_hot(label), 1 / np.log1p(np.bincount(label) + 1))[[0, 2]]


def affiliation(pairs: Pairs) -> Columns:
    bag = pairs.scene.context.affiliation
    return pairs.overlap(pairs.members @ bag, bags.rarity(bag))


def email(pairs: Pairs) -> Columns:
    bag = pairs.scene.context.email
    return pairs.overlap(pairs.members @ bag, np.ones(bag.shape[1]))[2:3]


def _in_documents(pairs: Pairs, bag: csr_array) -> np.ndarray:
    return pairs.overlap(pairs.documents @ bag, bags.rarity(bag))


def title(pairs: Pairs) -> Columns:
    return _in_documents(pairs, pairs.scene.context.title)


def summary(pairs: Pairs) -> Columns:
    return _in_documents(pairs, pairs.scene.context.summary)[:1]


def venue(pairs: Pairs) -> Columns:
    context = pairs.scene.context
    return [*_in_documents(pairs, context.venue)[[0, 2]], _in_documents(pairs, context.venue_words[0])[0]]


def references(pairs: Pairs) -> Columns:
    return _in_documents(pairs, pairs.scene.context.references)[:2]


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
    Feature("name", name, "family first middle +spellings"),
    Feature("name", name_rarity, "+family +first +whole +here fuller"),
    Feature("rivals", rivals, "-most -fewest fitting profiles within_reach +share +own_share scatter"),
    Feature("rivals", margin, "+lead_a +lead_b earlier_a earlier_b"),
    Feature("career", sizes, "larger smaller byline_a byline_b seniority_a seniority_b"),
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
