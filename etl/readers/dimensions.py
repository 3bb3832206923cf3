"""Dimensions CSV and XLSX."""

from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.attribution import Byline
from namesakes.etl.readers.rows import Row

AFFILIATIONS = ("authorsrawaffiliation", "authorsaffiliations")


def recognises(keys: set[str]) -> bool:
    return {"publicationid", "authors", "pubyear"} <= keys


def draft(row: Row) -> Draft:
    byline = Byline([Author(name) for name in row.entries("authors") if name])
    for entry in _entries(row.get(*AFFILIATIONS)):
        name, _, place = entry.partition(" (")
        byline.add_affiliation([name], place.removesuffix(")"))
    return Draft(
        source_id=(own := row.get("publicationid")) and f"dimensions:{own}",
        doi=row.get("doi"),
        pmid=row.get("pmid"),
        title=row.get("title"),
        venue=row.get("sourcetitle", "sourcetitleanthologytitle", "anthologytitle"),
        year=row.get("pubyear"),
        abstract=row.get("abstract"),
        keywords=row.entries("meshterms"),
        mentions=byline.authors,
    )


def _entries(text: str) -> list[str]:
    """Each "Quill, Tomas (Dune Institute (DI); Port College)": the brackets nest."""
    entries: list[str] = []
    depth = 0
    for piece in text.split(";"):
        if depth > 0:
            entries[-1] += f";{piece}"
        else:
            entries.append(piece.strip())
        depth = max(0, depth + piece.count("(") - piece.count(")"))
    return entries
