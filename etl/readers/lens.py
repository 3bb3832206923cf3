"""Lens CSV. It writes `null` for a missing given name, which the name parser drops."""

from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.rows import Row

AFFILIATIONS = ()


def recognises(keys: set[str]) -> bool:
    return {"lensid", "authors"} <= keys


def draft(row: Row) -> Draft:
    return Draft(
        source_id=(own := row.get("lensid")) and f"lens:{own}",
        doi=row.get("doi"),
        pmid=row.get("pmid"),
        title=row.get("title"),
        venue=row.get("sourcetitle"),
        year=row.get("publicationyear", "datepublished"),
        abstract=row.get("abstract"),
        keywords=row.entries("keywords", "meshterms"),
        references=[f"lens:{cited}" for cited in row.entries("references") if cited],
        mentions=[Author(name) for name in row.entries("authors") if name],
    )
