"""Zotero CSV."""

import re

from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.rows import Row

AFFILIATIONS = ()


def recognises(keys: set[str]) -> bool:
    return {"key", "itemtype", "author"} <= keys


def draft(row: Row) -> Draft:
    extra = dict(re.findall(r"\b(DOI|PMID): *(\S+)", row.get("extra")))
    return Draft(
        source_id=(key := row.get("key")) and f"zotero:{key}",
        doi=row.get("doi") or extra.get("DOI", ""),
        pmid=extra.get("PMID", ""),
        title=row.get("title"),
        venue=row.get("publicationtitle", "conferencename"),
        year=row.get("publicationyear", "date"),
        abstract=row.get("abstractnote"),
        keywords=row.entries("manualtags") + row.entries("automatictags"),
        mentions=[Author(name, organisation=_is_acronym(name)) for name in row.entries("author") if name],
        editors=row.entries("editor"),
    )


def _is_acronym(name: str) -> bool:
    """Zotero writes a person as "Family, Given", so one word in capitals is a body such as UNESCO."""
    return name.isalpha() and name.isupper()
