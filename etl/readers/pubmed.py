"""PubMed XML, from efetch or the baseline and update files: articles, books and deletions."""

import re
from collections.abc import Iterator

from namesakes.etl.drafts import Author, Draft, Item, ReadOptions
from namesakes.etl.files import Source
from namesakes.etl.readers.xml_files import Element, elements, text


def recognises(head: str) -> bool:
    return head.lstrip().startswith("<") and re.search(r"<Pubmed(?:Book)?Article", head) is not None


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    for element in elements(
        source, ("PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument")
    ):
        if element.tag.startswith("Delete"):
            for pmid in element.iter("PMID"):
                yield Draft(pmid=text(pmid), version=_version(pmid), deleted=True, line=pmid.sourceline)
        else:
            yield _draft(element)


def _version(pmid: Element | None) -> int:
    number = "" if pmid is None else pmid.get("Version", "")[:6]
    return int(number) if number.isdecimal() else 1


def _draft(entry: Element) -> Draft:
    def first(*paths: str) -> str:
        return next(filter(None, (text(entry.find(path)) for path in paths)), "")

    authors, editors = _people(entry)
    return Draft(
        pmid=first("*/PMID"),
        version=_version(entry.find("*/PMID")),
        doi=first("*/ArticleIdList/ArticleId[@IdType='doi']", "*/Article/ELocationID[@EIdType='doi']"),
        title=first(
            "*/Article/ArticleTitle", "*/ArticleTitle", "*/Book/BookTitle", "*/Article/VernacularTitle"
        ),
        venue=first("*/Article/Journal/Title", "*/Book/BookTitle"),
        year=first(
            "*/Article/Journal/JournalIssue/PubDate/Year",
            "*/Article/Journal/JournalIssue/PubDate/MedlineDate",
            "*/ContributionDate/Year",
            "*/Book/PubDate/Year",
        ),
        abstract=" ".join(
            text(part) for part in entry.iter("AbstractText") if part.getparent().tag == "Abstract"
        ),
        keywords=[text(term) for term in entry.iter("Keyword", "DescriptorName")],
        references=[_cited(reference) for reference in entry.iter("Reference")],
        mentions=[]
        if authors is None
        else [_author(one) for one in authors if one.get("ValidYN") != "N" and len(one)],
        incomplete=authors is not None and authors.get("CompleteYN") == "N",
        editors=[one.name or f"{one.given} {one.family}" for one in map(_author, editors)],
        line=entry.sourceline,
    )


def _people(entry: Element) -> tuple[Element | None, list[Element]]:
    """The list of authors, which is a chapter's own if it has one, and the editors and investigators."""
    authors, others = None, list(entry.iter("Investigator"))
    for people in entry.iter("AuthorList"):
        if people.get("Type") == "editors":
            others += people.findall("Author")
        else:
            authors = people
    return authors, others


def _author(element: Element) -> Author:
    author = Author()
    places: list[str] = []
    for part in element:
        match part.tag:
            case "LastName":
                author.family = text(part)
            case "ForeName" | "FirstName":
                author.given = text(part)
            case "Initials":
                author.given = author.given or " ".join(text(part))
            case "Suffix":
                author.suffix = text(part)
            case "CollectiveName":
                author.name, author.organisation = text(part), True
            case "Identifier" if part.get("Source", "").upper() == "ORCID":
                author.orcid = text(part)
            case "AffiliationInfo" | "Affiliation":
                places += map(text, part.iter("Affiliation"))
    author.affiliation = "; ".join(places)
    return author


def _cited(reference: Element) -> str:
    ids = {found.get("IdType"): text(found) for found in reference.iter("ArticleId")}
    return f"pmid:{ids['pubmed']}" if ids.get("pubmed") else ids.get("doi", "")
