"""Scopus CSV, in the layout with commas between authors and in the later one with semicolons."""

import re

from namesakes.etl.author_lists import split_authors
from namesakes.etl.cleaning import find_doi
from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.attribution import Byline
from namesakes.etl.readers.rows import Row, parallel

AFFILIATIONS = ("authorswithaffiliations",)

_WITH_ID = re.compile(r"(.*?) ?(?:\((\d+)\))?", re.DOTALL)
_SQUEEZE = str.maketrans("", "", ", ")


def recognises(keys: set[str]) -> bool:
    marked = not keys.isdisjoint({"eid", "authorsid", "authorswithaffiliations"})
    return marked and not keys.isdisjoint({"authors", "authorfullnames"})


def realigned(cells: list[str], keys: list[str]) -> list[str]:
    """An export has as many "Funding Text" columns as it needs, so the rows of joined ones differ."""
    if len(cells) == len(keys) or keys[-1] != "eid" or not cells[-1].startswith("2-s2.0-"):
        return cells
    funding = [index for index, key in enumerate(keys) if key.startswith("funding")]
    if not funding:
        return cells
    return cells[: funding[0]] + [""] * len(funding) + cells[funding[-1] + 1 - len(keys) :]


def draft(row: Row) -> Draft:
    short = split_authors(row.get("authors"))
    full = [
        found.groups("") for entry in row.entries("authorfullnames") if (found := _WITH_ID.fullmatch(entry))
    ]
    named = full if len(full) >= len(short) else []
    named = named or list(zip(short, parallel(row.entries("authorsid"), len(short)), strict=True))
    authors = [
        Author(name, vendor_id=f"scopus:{number}" if number.isdecimal() else "") for name, number in named
    ]
    _add_affiliations(authors, short, row.get("authorswithaffiliations"))
    if "@" in (address := row.get("correspondenceaddress")):
        byline = Byline(authors)
        byline.add_emails(address, byline.named(address.partition(";")[0]))
    return Draft(
        source_id=(eid := row.get("eid")) and f"scopus:{eid}",
        doi=row.get("doi"),
        pmid=row.get("pubmedid"),
        title=row.get("title", "documenttitle"),
        venue=row.get("sourcetitle"),
        year=row.get("year"),
        abstract=row.get("abstract").replace("[No abstract available]", ""),
        keywords=row.entries("authorkeywords", "indexkeywords"),
        references=[find_doi(entry) for entry in row.get("references").split("; ") if "10." in entry],
        mentions=authors,
        editors=split_authors(row.get("editors")),
    )


def _add_affiliations(authors: list[Author], names: list[str], text: str) -> None:
    """Each entry opens with the author's short name. One that does not continues the entry before it."""
    at = -1
    for entry in text.split("; ") if len(names) == len(authors) else []:
        parts = entry.split(", ")
        openings = {"".join(parts[:size]).translate(_SQUEEZE): size for size in (1, 2, 3)}
        for following in range(at + 1, min(at + 4, len(names))):
            if size := openings.get(names[following].translate(_SQUEEZE)):
                at = following
                authors[at].affiliation = ", ".join(parts[size:])
                break
        else:
            if at >= 0 and not re.match(r"[^,]*,? (?:\w\.-?)+(?:,|$)", entry):
                authors[at].affiliation += f"; {entry}"
