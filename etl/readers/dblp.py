"""DBLP XML. Its person pages (<www>) are not publications, and are passed over."""

import re
from collections.abc import Iterator

from namesakes.etl.cleaning import find_doi
from namesakes.etl.drafts import Author, Draft, Item, ReadOptions
from namesakes.etl.files import Source
from namesakes.etl.readers.xml_files import Element, elements, text

_KINDS = (
    "article",
    "inproceedings",
    "proceedings",
    "book",
    "incollection",
    "phdthesis",
    "mastersthesis",
    "data",
)
_HOMONYM = re.compile(r" \d{4}$")


def recognises(head: str) -> bool:
    return head.lstrip().startswith("<") and re.search(r"<dblp(?:person)?[ >]", head) is not None


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    for element in elements(source, (*_KINDS, "www")):
        if element.tag != "www":
            yield _draft(element)


def _draft(entry: Element) -> Draft:
    links = (find_doi(text(link)) for link in entry.iterchildren("ee") if "doi." in text(link))
    return Draft(
        source_id=(key := entry.get("key", "")) and f"dblp:{key}",
        doi=next(links, ""),
        title=text(entry.find("title")),
        venue=text(next(entry.iterchildren("journal", "booktitle", "school"), None)),
        year=text(entry.find("year")),
        references=[f"dblp:{text(cited)}" for cited in entry.iterchildren("cite") if "/" in text(cited)],
        mentions=[_author(author) for author in entry.iterchildren("author")],
        editors=[_HOMONYM.sub("", text(editor)) for editor in entry.iterchildren("editor")],
        line=entry.sourceline,
    )


def _author(element: Element) -> Author:
    """The name with its number, "Jörg Halvern 0002", is DBLP's id for the person."""
    name = text(element).strip()
    return Author(_HOMONYM.sub("", name), orcid=element.get("orcid", ""), vendor_id=f"dblp:{name}")
