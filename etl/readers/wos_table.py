"""Web of Science's tab-delimited text, headed by tags, and its Excel file, headed by their names."""

from namesakes.etl.drafts import Draft
from namesakes.etl.readers import wos
from namesakes.etl.readers.rows import Row

AFFILIATIONS = ("c1", "addresses")

_NAMES = {
    "AU": "authors",
    "AF": "authorfullnames",
    "CA": "groupauthors",
    "GP": "bookgroupauthors",
    "BE": "bookeditors",
    "TI": "articletitle",
    "SO": "sourcetitle",
    "DE": "authorkeywords",
    "ID": "keywordsplus",
    "AB": "abstract",
    "C1": "addresses",
    "RP": "reprintaddresses",
    "EM": "emailaddresses",
    "OI": "orcids",
    "CR": "citedreferences",
    "PY": "publicationyear",
    "EA": "earlyaccessdate",
    "DI": "doi",
    "PM": "pubmedid",
    "UT": "utuniquewosid",
}


def recognises(keys: set[str]) -> bool:
    return {"au", "ti"} <= keys or {"authors", "utuniquewosid"} <= keys


def draft(row: Row) -> Draft:
    return wos.draft({tag: row.get(tag.lower(), name) for tag, name in _NAMES.items()})
