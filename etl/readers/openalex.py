"""An OpenAlex work, from its API or its snapshot.

The raw name and the raw ORCID iD are the publisher's. `author.id` and `author.orcid` are OpenAlex's own
guesses at who that is, so the first is kept only as a vendor's id and the second not at all.
"""

from namesakes.etl.drafts import Author, Draft
from namesakes.etl.readers.values import Json, dig, listed, objects, string, strings


def recognises(work: Json) -> bool:
    return "authorships" in work


def draft(work: Json) -> Draft:
    return Draft(
        source_id=prefixed(string(work.get("id"))),
        doi=string(work.get("doi")),
        pmid=string(dig(work, "ids", "pmid")),
        title=string(work.get("title") or work.get("display_name")),
        venue=string(
            dig(work, "primary_location", "source", "display_name") or dig(work, "host_venue", "display_name")
        ),
        year=string(work.get("publication_year") or work.get("publication_date")),
        abstract=_abstract(work.get("abstract_inverted_index")),
        keywords=strings(work.get("keywords"), "display_name"),
        references=[prefixed(link) for link in strings(work.get("referenced_works"))],
        mentions=[_author(authorship) for authorship in objects(work["authorships"])],
        incomplete=work.get("is_authors_truncated") is True,
    )


def prefixed(link: str) -> str:
    return link and "openalex:" + link.rpartition("/")[2]


def _author(authorship: Json) -> Author:
    places = (
        strings(authorship.get("raw_affiliation_strings"))
        or strings(authorship.get("raw_affiliation_string"))
        or strings(authorship.get("institutions"), "display_name")
    )
    return Author(
        string(authorship.get("raw_author_name") or dig(authorship, "author", "display_name")),
        affiliation="; ".join(places),
        orcid=string(authorship.get("raw_orcid")),
        vendor_id=prefixed(string(dig(authorship, "author", "id"))),
    )


def _abstract(index: object) -> str:
    if not isinstance(index, dict):
        return ""
    placed = [(at, word) for word, places in index.items() for at in listed(places) if isinstance(at, int)]
    return " ".join(word for _, word in sorted(placed))
