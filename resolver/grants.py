"""NIH investigators' mentions, by the three-step linkage of Lerchenmueller and Sorenson (2016)."""

import pandas as pd

from namesakes.etl.audit_files import surname_key

Step = dict[str, str | int]


def link_investigators(
    mentions: pd.DataFrame, investigators: pd.DataFrame, links: pd.DataFrame, *, every_grant: bool = False
) -> tuple[pd.DataFrame, list[Step]]:
    """The mentions (pmid, family, given, year) that are an investigator's, and what each step left.

    The mentions gain the column `authority`. `every_grant` keeps more than each investigator's first R01.
    """
    steps: list[Step] = []

    def counted(step: str, rows: pd.DataFrame) -> pd.DataFrame:
        articles = {"articles": rows["pmid"].nunique()} if "pmid" in rows else {}
        steps.append({"step": step, "people": rows["authority"].nunique(), **articles})
        return rows

    grants = investigators.sort_values(["award_year", "grant"]).drop_duplicates(["grant", "authority"])
    shared = grants["grant"][grants.duplicated("grant")]
    counted("Investigators in the project files", grants)
    if not every_grant:
        grants = counted(
            "1. with a first R01", grants[grants["grant"].str[:3] == "R01"].drop_duplicates("authority")
        )
    grants = counted("1. on a grant with no other investigator", grants[~grants["grant"].isin(shared)])

    articles = counted("2. with articles that cite the grant", grants.merge(links, on="grant"))
    articles = counted("2. that the audited ids cover", articles[articles["pmid"].isin(mentions["pmid"])])
    years = mentions.groupby("pmid")["year"].first()
    articles = articles.assign(year=articles["pmid"].map(years).fillna(articles["year"]))
    articles = counted("2. each given to the nearest award year", nearest_award(articles))

    return counted("3. with an author of that surname", by_surname(articles, mentions)), steps


def nearest_award(articles: pd.DataFrame) -> pd.DataFrame:
    """One investigator for each article. An article with two equally near is dropped."""
    gap = (articles["year"] - articles["award_year"]).abs().fillna(float("inf"))
    nearest = articles[gap == gap.groupby(articles["pmid"]).transform("min")]
    return nearest.drop_duplicates(["pmid", "authority"]).drop_duplicates("pmid", keep=False)


def by_surname(articles: pd.DataFrame, mentions: pd.DataFrame) -> pd.DataFrame:
    """Where two authors have the surname, the first initial decides, or else the article is dropped."""

    def keyed(rows: pd.DataFrame) -> pd.DataFrame:
        surname, given = (rows[part].fillna("").map(surname_key).astype(str) for part in ("family", "given"))
        return rows.assign(surname=surname, initial=given.str[:1])[surname != ""]

    authors = keyed(mentions[mentions["pmid"].isin(articles["pmid"])].drop(columns="year"))
    wanted = keyed(articles)[["pmid", "surname", "initial", "authority", "year"]]
    found = authors.merge(wanted, on=["pmid", "surname"], suffixes=("", "_wanted"))
    alone = ~found.duplicated("pmid", keep=False)
    return found[alone | (found["initial"] == found["initial_wanted"])].drop_duplicates("pmid", keep=False)
