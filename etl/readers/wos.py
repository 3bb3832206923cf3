"""Web of Science's plain text. Its tables and its BibTeX have the same fields, and come here too."""

import re
from collections.abc import Iterator, Mapping

from namesakes.etl.author_lists import split_list
from namesakes.etl.cleaning import find_doi
from namesakes.etl.drafts import Author, Draft, Item, ReadOptions
from namesakes.etl.files import Source
from namesakes.etl.readers.attribution import Byline, split_addresses
from namesakes.etl.readers.tagged import Tagged, tagged_records

_TAG = re.compile(r"([A-Z][A-Z0-9])(?: (.*))?$")
_LISTS = {"AU", "AF", "CA", "GP", "BE", "C1", "CR"}  # one entry on each line; other fields wrap
_CORRESPONDING = re.compile(r"([^()]*)\((?:reprint|corresponding) author\),? *(.*)", re.IGNORECASE)


def recognises(head: str) -> bool:
    return re.search(r"^PT [A-Z] *\n+[A-Z][A-Z0-9] ", head[:2000], re.MULTILINE) is not None


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    for record in tagged_records(source, options, _TAG, opens={"PT"}, closes="ER"):
        yield record.placed(draft(_fields(record)))
        if record.unclosed:
            raise source.truncated(f"the last record, at line {record.line}, has no ER line")


def _fields(record: Tagged) -> dict[str, str]:
    return {tag: ("; " if tag in _LISTS else " ").join(lines) for tag, lines in record.fields}


def draft(fields: Mapping[str, str]) -> Draft:
    """From the fields by their two-letter tags, with semicolons between the entries of a list."""

    def get(*tags: str) -> str:
        return next(filter(None, map(fields.get, tags)), "")

    authors = [Author(name) for name in split_list(get("AF", "AU")) if name]
    attribute(Byline(authors), fields)
    groups = [Author(name, organisation=True) for name in split_list(get("CA", "GP")) if name]
    return Draft(
        source_id=get("UT") and "wos:" + get("UT").removeprefix("WOS:").removeprefix("ISI:"),
        doi=get("DI"),
        pmid=get("PM"),
        title=get("TI"),
        venue=get("SO"),
        year=get("PY", "EA"),
        abstract=get("AB"),
        keywords=split_list(get("DE", "ID")),
        references=[find_doi(entry).rstrip("]") for entry in get("CR").split("; ") if "10." in entry],
        mentions=authors + groups,
        editors=split_list(get("BE")),
    )


def attribute(byline: Byline, fields: Mapping[str, str]) -> None:
    """Addresses (C1, RP), e-mails (EM) and ORCID iDs (OI) are listed for some authors only, by name."""
    unnamed = []
    for address in split_addresses(fields.get("C1", "")):
        names, bracket, place = address.removeprefix("[").partition("]")
        if bracket and address.startswith("["):
            byline.add_affiliation(names.split(";"), place.strip())
        else:
            unnamed.append(address)
    corresponding = None
    reprints = [
        found for entry in split_addresses(fields.get("RP", "")) if (found := _CORRESPONDING.match(entry))
    ]
    for found in reprints:
        if (corresponding := byline.named(found[1])) and not corresponding.affiliation:
            corresponding.affiliation = found[2]
    if unnamed:
        byline.add_common_affiliation(unnamed)
    byline.add_emails(fields.get("EM", ""), corresponding if len(reprints) == 1 else None)
    for entry in fields.get("OI", "").split(";"):
        name, _, orcid = entry.rpartition("/")
        if name.strip():
            byline.add_orcid(name, orcid)
