"""The files of an audit, as they are downloaded: NIH ExPORTER, Author-ity and the US Census surname table."""

import re
from collections.abc import Container, Iterable
from pathlib import Path

import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.files import sources
from namesakes.etl.folding import letters
from namesakes.etl.labels import read_table

EXPORTER = {
    "grant": ["coreprojectnum", "projectnumber"],
    "pmid": ["pmid"],
    "ids": ["piids"],
    "names": ["pinames"],
    "fiscal_year": ["fy"],
    "support_year": ["supportyear"],
}
ORIGINS = {"White": "pctwhite", "Black": "pctblack", "Asian": "pctapi", "Hispanic": "pcthispanic"}
ORIGIN_PERCENT = 60


def surname_key(family: str) -> str:
    """The same for O'Néill and ONEILL."""
    return "".join(letters(family))


def read_exporter(paths: Iterable[Path]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Investigators (grant, authority, family, given, award_year) and links (grant, pmid, year)."""
    investigators, links = [], []
    for source in sources(paths):
        table = read_table(source, EXPORTER, ["grant"], encoding="latin-1")
        if {"ids", "names", "fiscal_year"} <= set(table):
            investigators.append(_investigators(table))
        elif "pmid" in table:
            year = re.search(r"PUBLNK_C_(\d{4})", source.name)  # NIH divides these by year of publication
            links.append(table[["grant", "pmid"]].assign(year=float(year[1] if year else "nan")))
    if not (investigators and links):
        absent = "link file (RePORTER_PUBLNK_C)" if investigators else "project file (RePORTER_PRJ_C)"
        raise NamesakesError(f"There is no ExPORTER {absent} among those named: add it with --nih.")
    return pd.concat(investigators, ignore_index=True), pd.concat(links, ignore_index=True).dropna(
        subset="pmid"
    )


def _investigators(projects: pd.DataFrame) -> pd.DataFrame:
    years = projects.reindex(columns=["fiscal_year", "support_year"]).apply(pd.to_numeric, errors="coerce")
    awarded = years["fiscal_year"] - years["support_year"].fillna(1) + 1
    lists = projects[["ids", "names"]].fillna("").replace(r"\(contact\)", "", regex=True)
    rows = []
    for grant, ids, names, year in zip(projects["grant"], lists["ids"], lists["names"], awarded, strict=True):
        for id_, name in zip(ids.split(";"), names.split(";") + [""] * ids.count(";"), strict=False):
            family, _, given = name.partition(",")
            if id_.strip():
                rows.append((grant, id_.strip(), family.strip(), given.strip(), year))
    columns = ["grant", "authority", "family", "given", "award_year"]
    return pd.DataFrame(rows, columns=columns).dropna(subset="grant").drop_duplicates()


def read_author_ity(path: Path, pmids: Container[str]) -> pd.DataFrame:
    """The authorships of those articles, from a file of the 2009 layout, which lists some 60 million."""
    rows = []
    for source in sources([path]):
        for number, line in enumerate(source.lines("latin-1"), 1):
            if not line.strip():
                continue
            cells = line.split("\t")
            if len(cells) < 19 or not (authorships := re.findall(r"(\d+)_([1-9]\d*)", cells[18])):
                raise NamesakesError(
                    f"{source.name} has no PMID_position list in column 19 of line {number}: "
                    "name a tab-separated Author-ity 2009 file, or any other table with --ids."
                )
            # A name such as ahuja_s opens the id, as the paper prints it, or else the line.
            name = re.match(r"([^\d|]+)_([^\d_|])", cells[3]) or re.match(r"([^\d|]+)_([^\d_|])", cells[0])
            family, initial = name.groups() if name else (None, None)
            rows += [
                (pmid, int(position) - 1, cells[3], family, initial, pmid)
                for pmid, position in authorships
                if pmid in pmids
            ]
    return pd.DataFrame(rows, columns=["document_id", "position", "person", "family", "given", "pmid"])


def read_origins(path: Path) -> dict[str, str]:
    """Each surname's group, where at least 60% of those who bear it named that group in the census."""
    fields = {"name": ["name", "surname"]} | {header: [header] for header in ORIGINS.values()}
    tables = [each for each in sources([path]) if each.named or each.name.lower().endswith(".csv")]
    if not tables:
        raise NamesakesError(f"{path} holds no CSV file: name the Census Bureau's surname table itself.")
    table = read_table(tables[0], fields, fields, encoding="latin-1").dropna(subset="name")
    return {
        surname_key(name): origin
        for origin, header in ORIGINS.items()
        for name in table["name"][pd.to_numeric(table[header], errors="coerce") >= ORIGIN_PERCENT]
    }
