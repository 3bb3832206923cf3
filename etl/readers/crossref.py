"""A work from Crossref's API or its public data file."""

from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.values import Json, dig, objects, string, strings

_MARKS = {"indexed", "deposited", "member", "reference-count", "is-referenced-by-count"}
_DATES = ("issued", "published", "published-print", "published-online", "created")


def recognises(work: Json) -> bool:
    """The API's `select` can leave any key out, so lists of titles and an author's `sequence` count too."""
    return "DOI" in work and (
        not _MARKS.isdisjoint(work)
        or isinstance(work.get("title"), list)
        or any("sequence" in author for author in objects(work.get("author")))
    )


def draft(work: Json) -> Draft:
    title, subtitle = string(work.get("title")), string(work.get("subtitle"))
    return Draft(
        doi=string(work["DOI"]),
        title=f"{title}: {subtitle}" if subtitle and subtitle not in title else title,
        venue=string(work.get("container-title")) or string(dig(work, "event", "name")),
        year=next((year for key in _DATES if (year := string(dig(work, key, "date-parts")))), None),
        abstract=string(work.get("abstract")),
        keywords=strings(work.get("subject")),
        references=strings(work.get("reference"), "DOI"),
        mentions=[_author(author) for author in objects(work.get("author"))],
        editors=[
            editor.name or f"{editor.given} {editor.family}"
            for editor in map(_author, objects(work.get("editor")))
        ],
    )


def _author(author: Json) -> Author:
    given, family = string(author.get("given")), string(author.get("family"))
    if not (given or family):
        return Author(string(author.get("name")), organisation=True)
    return Author(
        given=given,
        family=family,
        suffix=string(author.get("suffix")),
        affiliation="; ".join(strings(author.get("affiliation"), "name")),
        orcid=string(author.get("ORCID")),
    )
