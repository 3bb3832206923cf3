"""MEDLINE's tagged text: PubMed's .nbib and "PubMed" formats, and PMC's."""

import re
from collections.abc import Iterator

from namesakes.etl.drafts import Author, Draft, Item, ReadOptions
from namesakes.etl.files import Source
from namesakes.etl.readers.tagged import Tagged, tagged_records

_TAG = re.compile(r"(?=.{4}-)([A-Z]{2,4}) *- ?(.*)")


def recognises(head: str) -> bool:
    return re.search(r"^(?:PMID|PMC )- ", head[:2000], re.MULTILINE) is not None


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    record = None
    for record in tagged_records(source, options, _TAG, opens={"PMID", "PMC"}):
        yield record.placed(_draft(record))
    if record and "\nSO  - " in head and not record.first("SO", "BTI", "PB"):  # an article's last field
        raise source.truncated(f"the last record, at line {record.line}, has no SO line")


def _draft(record: Tagged) -> Draft:
    dois = [value.removesuffix("[doi]") for value in record.all("LID", "AID") if value.endswith("[doi]")]
    return Draft(
        source_id=(pmc := record.first("PMC")) and f"pmc:{pmc}",
        pmid=record.first("PMID"),
        doi=dois[0] if dois else "",
        title=record.first("TI", "BTI", "TT"),
        venue=record.first("JT", "TA", "BTI"),
        year=record.first("DP"),
        abstract=record.first("AB"),
        keywords=[term.replace("*", "").partition("/")[0] for term in record.all("OT", "MH")],
        mentions=_authors(record),
        editors=record.all("FED", "FIR") or record.all("ED", "IR"),
    )


def _authors(record: Tagged) -> list[Author]:
    """FAU is the full form of the AU that follows it. AD and AUID belong to the name before them."""
    authors: list[Author] = []
    current, previous = None, ""
    for tag, lines in record.fields:
        value = " ".join(lines).strip()
        if tag in ("FAU", "CN") or (tag == "AU" and previous != "FAU"):
            authors.append(current := Author(value, organisation=tag == "CN"))
        elif tag == "AD" and current:
            current.affiliation = f"{current.affiliation}; {value}" if current.affiliation else value
        elif tag == "AD" and not authors:  # before 2014 the first author's alone, above the names
            authors.append(current := Author(affiliation=value))
        elif tag == "AUID" and current and value.upper().startswith("ORCID"):
            current.orcid = value
        elif tag != "AU":
            current = None
        previous = tag
    if authors and not authors[0].name:
        address = authors.pop(0).affiliation
        for first in authors[:1]:
            first.affiliation = first.affiliation or address
    return authors
