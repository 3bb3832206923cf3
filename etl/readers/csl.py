"""A CSL-JSON item, as Zotero, Mendeley and Pandoc write it. Its `id` is a citation key, and is not kept."""

import re

from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.values import Json, dig, listed, string


def recognises(item: Json) -> bool:
    if "mentions" in item or "authors" in item:
        return False
    typed = "type" in item and "year" not in item and not isinstance(item.get("author"), str)
    return typed or "issued" in item or "container-title" in item


def draft(item: Json) -> Draft:
    issued = item.get("issued")
    noted = re.search(r"PMID: *(\d+)", string(item.get("note")))
    return Draft(
        doi=string(item.get("DOI") or item.get("doi")),
        pmid=string(item.get("PMID")) or (noted[1] if noted else ""),
        title=string(item.get("title")),
        venue=string(item.get("container-title") or item.get("event-title") or item.get("event")),
        year=string(dig(issued, "date-parts") or dig(issued, "raw") or dig(issued, "literal") or issued),
        abstract=string(item.get("abstract")),
        keywords=re.split("[,;]", string(item.get("keyword"))),
        mentions=[_author(name) for name in listed(item.get("author"))],
        editors=[
            editor.name or f"{editor.given} {editor.family}"
            for editor in map(_author, listed(item.get("editor")))
        ],
    )


def _author(name: object) -> Author:
    """`literal` is meant for organisations, but as often holds a person, so the name parser judges."""
    if not isinstance(name, dict):
        return Author(string(name))
    family = (string(name.get(key)) for key in ("dropping-particle", "non-dropping-particle", "family"))
    return Author(
        string(name.get("literal") or name.get("name")),
        given=string(name.get("given")),
        family=" ".join(filter(None, family)),
        suffix=string(name.get("suffix")),
        orcid=string(name.get("ORCID") or name.get("orcid")),
    )
