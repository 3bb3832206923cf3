"""The CSV of OpenAlex's website, in which bars part the authors."""

from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.openalex import prefixed
from namesakes.etl.readers.rows import Row, parallel

AFFILIATIONS = ("authorshipsrawaffiliationstrings",)

_NAMES = ("authorshipsrawauthorname", "authorshipsauthordisplayname")


def recognises(keys: set[str]) -> bool:
    return not keys.isdisjoint(_NAMES)


def draft(row: Row) -> Draft:
    names = text.split("|") if (text := row.get(*_NAMES)) else []

    def each(key: str) -> list[str]:
        return [value if value != "None" else "" for value in parallel(row.get(key).split("|"), len(names))]

    details = zip(
        names, each(*AFFILIATIONS), each("authorshipsraworcid"), each("authorshipsauthorid"), strict=True
    )
    return Draft(
        source_id=prefixed(row.get("id")),
        doi=row.get("doi"),
        pmid=row.get("idspmid"),
        title=row.get("title", "displayname"),
        venue=row.get("primarylocationsourcedisplayname"),
        year=row.get("publicationyear", "publicationdate"),
        abstract=row.get("abstract"),
        keywords=row.entries("keywordsdisplayname"),
        references=[prefixed(link) for link in row.entries("referencedworks")],
        mentions=[
            Author(name, affiliation=place, orcid=orcid, vendor_id=prefixed(link))
            for name, place, orcid, link in details
        ],
        incomplete=row.get("isauthorstruncated").lower() == "true",
    )
