"""`audit`: how good a set of author ids is, against an authority.

Ids are a frame of document_id, position and person. Names, years and PMIDs are used where it has them.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.audit_files import surname_key
from namesakes.etl.labels import tidy
from namesakes.etl.names import parse_name
from namesakes.evaluation import DETAILS, aligned
from namesakes.resolver.concordance import Case, Group, groups, shares, worst
from namesakes.resolver.grants import Step, link_investigators
from namesakes.resolver.metrics import Score, scores


@dataclass(frozen=True)
class Matches:
    ids: int
    unique_ids: int
    mis_integrated: int  # ids that hold several of the authority's people
    people: int
    unique_people: int
    mis_separated: int  # people who are spread over several ids


@dataclass(frozen=True)
class Audit:
    steps: list[Step]
    matches: Matches
    groups: dict[str, list[Group]]
    scores: dict[str, Score]
    lumped: list[Case]
    split: list[Case]
    subject: str = ""  # what was compared with what


def audit(ids: pd.DataFrame, authority: pd.DataFrame, *, origins: Mapping[str, str] | None = None) -> Audit:
    """Against another frame of ids, on the mentions that both have. `origins` is from `read_origins`."""
    labels = tidy(authority, "The authority")
    if labels.empty:
        raise NamesakesError("The authority names no person: check its person column.")
    rows = aligned(labels, tidy(ids, "The table of ids"))
    matched = rows[rows["person"].notna()]
    steps: list[Step] = [
        {"step": step, "people": left["authority"].nunique(), "articles": left["document_id"].nunique()}
        for step, left in (("Known to the authority", rows), ("and covered by the audited ids", matched))
    ]
    return measured(named(matched), steps, origins)


def audit_against_nih(
    ids: pd.DataFrame,
    investigators: pd.DataFrame,
    links: pd.DataFrame,
    *,
    every_grant: bool = False,
    origins: Mapping[str, str] | None = None,
) -> Audit:
    """Against the two frames of `read_exporter`. A document with no PMID is looked up by its id."""
    ids = tidy(ids, "The table of ids").reindex(columns=["document_id", "person", *DETAILS])
    ids = ids.assign(pmid=pmids(ids), year=pd.to_numeric(ids["year"], errors="coerce"))
    covered = named(ids[ids["pmid"].isin(links["pmid"])])
    matched, steps = link_investigators(covered, investigators, links, every_grant=every_grant)
    if matched.empty:
        emptied = next(step["step"] for step in steps if not step["people"])
        raise NamesakesError(
            f"No investigator is left at the step '{emptied}'. The ids need PMIDs and names, "
            "and the ExPORTER files must cover the years of the articles and their grants."
        )
    return measured(matched, steps, origins)


def ids_in(mentions: pd.DataFrame, column: str) -> pd.DataFrame:
    """An export's `orcid` or `vendor_id` as a frame of ids."""
    ids = tidy(mentions.assign(person=mentions[column]), "The graph")
    if ids.empty:
        raise NamesakesError(
            f"No mention in the graph has any {column}. Load records that do, "
            "or name a file of ids with --ids, or an authority with --against or --nih."
        )
    return ids


def pmids(mentions: pd.DataFrame) -> pd.Series:
    pmid = mentions.reindex(columns=["pmid"])["pmid"].astype("str").str.removesuffix(".0")
    return pmid.where(pmid.notna() & (pmid != ""), mentions["document_id"])


def named(rows: pd.DataFrame) -> pd.DataFrame:
    """With a whole name and its parts, from whichever of them each row has."""
    names = [
        parse_name(*parts) for parts in rows[["name", "given", "family"]].astype("str").fillna("").to_numpy()
    ]
    parts = pd.DataFrame(
        [(each.given, each.family) for each in names], rows.index, ["given", "family"], "str"
    )
    whole = (parts["given"] + " " + parts["family"]).str.strip()
    return rows.assign(**parts, name=rows["name"].astype("str").fillna(whole.mask(whole == "")))


def measured(matched: pd.DataFrame, steps: list[Step], origins: Mapping[str, str] | None) -> Audit:
    ids, people = shares(matched, "person", "authority"), shares(matched, "authority", "person")
    with_surname = matched[matched["family"] != ""]
    usual = with_surname.value_counts(["authority", "family"]).reset_index().drop_duplicates("authority")
    surnames = usual.set_index("authority")["family"].map(surname_key).reindex(people.index)
    lumped, split = (int((units["partners"] > 1).sum()) for units in (ids, people))
    return Audit(
        steps=steps,
        matches=Matches(len(ids), len(ids) - lumped, lumped, len(people), len(people) - split, split),
        groups=groups(ids, people, surnames, origins),
        scores=scores(matched["authority"], matched["person"]),
        lumped=worst(matched, "person", "authority"),
        split=worst(matched, "authority", "person"),
    )
