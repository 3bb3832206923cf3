"""RIS, as Zotero, EndNote, Scopus, Embase and Ovid each write it."""

import re
from collections.abc import Iterator

from namesakes.etl.author_lists import split_list
from namesakes.etl.cleaning import EMAIL, find_doi
from namesakes.etl.drafts import Author, Draft, Item, Note, ReadOptions
from namesakes.etl.files import Source
from namesakes.etl.readers.attribution import Byline
from namesakes.etl.readers.tagged import Tagged, tagged_records

_TAG = re.compile(r"([A-Z][A-Z0-9]) {1,2}-(?: (.*))?$")
_EMBASE_ADDRESS = re.compile(r"\(([^()]*)\) (.*)")  # (Quill T.; Halvern M., mira@example.org) Dune Institute
_OVID_ADDRESS = re.compile(r"([^,:]+, [^,:]+)(?::|,(?= \S+@\S+$)) (.*)")  # Quill, Tomas: Dune Institute
_OVID_ORCID = re.compile(r"([^/;]+); ORCID: \S+/([\dX-]{19})")


def recognises(head: str) -> bool:
    return re.search(r"^TY {1,2}- ", head[:2000], re.MULTILINE) is not None


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    for record in tagged_records(source, options, _TAG, opens={"TY"}, closes="ER"):
        yield record.placed(_draft(record))
        if record.unclosed:  # some programs write it so
            yield Note(source.name, record.line, "the last record has no ER line: the file may be truncated")


def _draft(record: Tagged) -> Draft:
    def entries(*tags: str) -> list[str]:
        """EndNote repeats no tag, and gives each entry a line."""
        return [line for tag, lines in record.fields if tag in tags for line in lines if line]

    authors = [Author(name) for entry in entries("AU", "A1") for name in split_list(entry) if name]
    from_pubmed = re.search("NLM|PubMed|MEDLINE", " ".join(record.all("DP", "DB")), re.IGNORECASE)
    # PubMed's lone address was the first author's.
    _attribute(
        Byline(authors[:1] if from_pubmed and len(entries("AD")) == 1 else authors), record, entries("AD")
    )
    links = [link for link in record.all("UR", "L2", "L3", "M3") if re.search(r"^10\.|doi\.org/", link[:30])]
    cited = [line for tag, lines in record.fields if lines[0].startswith("References:") for line in lines]
    return Draft(
        doi=record.first("DO", "DI") or (find_doi(links[0]) if links else ""),
        pmid=record.first("AN") if from_pubmed else "",
        title=record.first("TI", "T1", "CT", "BT"),
        venue=record.first("JF", "T2", "JO", "JA", "J2", "BT"),
        year=record.first("PY", "Y1", "DA"),
        abstract=record.first("AB", "N2"),
        keywords=entries("KW"),
        references=[find_doi(line) for line in cited if "10." in line],
        mentions=authors,
        editors=entries("A2", "ED"),
    )


def _attribute(byline: Byline, record: Tagged, addresses: list[str]) -> None:
    for found in filter(None, map(_EMBASE_ADDRESS.fullmatch, record.all("M1"))):
        for entry in found[1].split(";"):
            name, _, email = entry.partition(",")
            byline.add_affiliation([name], found[2])
            byline.add_emails(email, byline.named(name))
    for line in record.all("AI"):
        for name, orcid in _OVID_ORCID.findall(line[:2000]):
            byline.add_orcid(name, orcid)
    places = []
    for address in addresses:
        if (own := _OVID_ADDRESS.fullmatch(address)) and byline.named(own[1]):
            byline.add_emails(own[2], byline.named(own[1]))
            byline.add_affiliation([own[1]], EMAIL.sub("", own[2]).strip(" ,"))
        else:
            places.append(address)
    if places and not any(author.affiliation for author in byline.authors):
        byline.add_common_affiliation(places)
