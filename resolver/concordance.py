"""How well ids keep to an authority's people, by the measures of Lerchenmueller and Sorenson (2016).

The input has a row for each mention that both know: `person` (the audited id), `authority`, `name`, `surname`
and `year`. An id's precision is the share of its mentions that its most frequent authority person has. An
authority person's recall is the share of their mentions that their most frequent id has.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

RESAMPLES = 2000
SURNAME_BINS = (1, 2, 3, 6, 11)  # where each begins
PRODUCTIVITY_BINS = (2, 3, 4, 6, 11, 21, 51)
SMALLEST_ORIGIN = 10  # a group of fewer people would say something about each of them


@dataclass(frozen=True)
class Estimate:
    """A mean over `count` ids or people, and its 95% bootstrap interval."""

    mean: float
    low: float
    high: float
    count: int


@dataclass(frozen=True)
class Group:
    name: str
    precision: Estimate | None
    recall: Estimate | None


@dataclass(frozen=True)
class Case:
    """An id or a person, and how many of its mentions each of its counterparts has."""

    id: str
    name: str
    mentions: int
    parts: dict[str, int]


def shares(matched: pd.DataFrame, unit: str, other: str) -> pd.DataFrame:
    """A row for each value of `unit`, with the `share` of its mentions that go with one value of `other`.

    >>> matched = pd.DataFrame({"person": "x", "authority": list("aaaaaaaaab"), "year": 2000})
    >>> shares(matched, "person", "authority")["share"].to_dict()
    {'x': 0.9}
    """
    cells = matched.groupby([unit, other]).size().sort_values(ascending=False, kind="stable")
    units = (
        cells.reset_index(name="size")
        .groupby(unit)
        .agg(
            main=(other, "first"),
            largest=("size", "first"),
            articles=("size", "sum"),
            partners=("size", "size"),
        )
    )
    return units.assign(share=units["largest"] / units["articles"], year=matched.groupby(unit)["year"].min())


def estimate(values: pd.Series) -> Estimate | None:
    if values.empty:
        return None
    # Resampling is drawing how often each distinct value comes up, of which there are few.
    distinct, counts = np.unique(values, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(len(values), counts / len(values), RESAMPLES)
    low, high = np.quantile(drawn @ distinct / len(values), [0.025, 0.975])
    return Estimate(float(values.mean()), float(low), float(high), len(values))


def groups(
    ids: pd.DataFrame, people: pd.DataFrame, surnames: pd.Series, origins: Mapping[str, str] | None
) -> dict[str, list[Group]]:
    """Precision and recall under each heading. `surnames` are the people's; an id has its main person's."""

    def divided(of_ids: pd.Series, of_people: pd.Series) -> list[Group]:
        return [
            Group(name, estimate(ids["share"][of_ids == name]), estimate(people["share"][of_people == name]))
            for name in of_people.cat.categories
            if (of_ids == name).any() or (of_people == name).any()
        ]

    def inherited(of_people: pd.Series) -> tuple[pd.Series, pd.Series]:
        return of_people.reindex(ids["main"]).set_axis(ids.index), of_people

    several_ids, several = ids["articles"] > 1, people["articles"] > 1
    result = {
        "overall": [
            Group("all", estimate(ids["share"]), estimate(people["share"])),
            Group(
                "two articles or more",
                estimate(ids["share"][several_ids]),
                estimate(people["share"][several]),
            ),
        ],
        "surname_frequency": divided(*inherited(binned(surnames.map(surnames.value_counts()), SURNAME_BINS))),
        "productivity": divided(*(binned(each["articles"], PRODUCTIVITY_BINS) for each in (ids, people))),
    }
    if len(years := pd.concat([ids["year"], people["year"]]).dropna().astype(int)):
        starts = range(years.min(), years.max() + 2, (years.max() - years.min()) // 12 + 1)
        result["first_year"] = divided(*(binned(each["year"], tuple(starts)) for each in (ids, people)))
    if origins is not None:
        origin = surnames.map(origins).astype("str")
        origin = origin.where(origin.map(origin[several].value_counts()) >= SMALLEST_ORIGIN).fillna(
            "unassigned"
        )
        of_ids, of_people = inherited(origin.astype("category"))
        result["name_origin"] = divided(of_ids.where(several_ids), of_people.where(several))
    return {heading: found for heading, found in result.items() if found}


def binned(values: pd.Series, starts: tuple[int, ...]) -> pd.Series:
    names = [f"{start}–{end - 1}" if end > start + 1 else str(start) for start, end in pairwise(starts)]
    return pd.cut(values.astype(float), [*starts, np.inf], right=False, labels=[*names, f"{starts[-1]}+"])


def worst(matched: pd.DataFrame, unit: str, other: str, limit: int = 10) -> list[Case]:
    """The values of `unit` with the most mentions outside their main counterpart."""
    units = shares(matched, unit, other)
    astray = (units["articles"] - units["largest"]).nlargest(limit)
    cases = []
    for id_ in astray.index[astray > 0]:
        rows = matched[matched[unit] == id_]
        names = " / ".join(rows["name"].dropna().value_counts().index[:3])
        cases.append(Case(id_, names, len(rows), rows[other].value_counts().to_dict()))
    return cases
