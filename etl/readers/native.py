"""The native format: a JSON object for each document, with its `mentions`. A table's headers do as keys."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from namesakes.etl.author_lists import split_authors, split_list
from namesakes.etl.columns import header_key, match_columns
from namesakes.etl.drafts import Author, Draft, UnusableError
from namesakes.etl.readers.values import Json, dig, listed, string

_decode = msgspec.json.Decoder(Draft).decode


def clean_draft(line: str) -> Draft | None:
    """The quick way, for a line that has just the native keys and types."""
    try:
        draft = _decode(line)
    except (msgspec.MsgspecError, RecursionError):
        return None
    ours = draft.kind in ("", "paper", "chain") and draft.version == 1 and not draft.deleted
    return draft if ours and draft.mentions else None


def draft(document: Json, columns: Mapping[str, str]) -> Draft:
    fields = _fields(document, columns)
    if not fields.keys() & {"authors", "name", "title", "text", "doi"}:
        keys = ", ".join(map(ascii, list(document)[:8])) or "none"
        raise UnusableError(f'it has no "mentions", "title" or "text" (its keys: {keys})')
    byline = fields.get("authors", fields.get("name"))
    entries = split_authors(byline) if isinstance(byline, str) else listed(byline)
    kind = string(fields.get("kind")).strip().lower()
    return Draft(
        **{
            key: string(fields.get(key)) for key in ("id", "doi", "pmid", "title", "abstract", "text", "year")
        },  # type: ignore[arg-type]
        venue=_named(fields.get("venue")),
        kind=kind if kind in ("paper", "chain") else "",
        keywords=_entries(fields.get("keywords")),
        references=_entries(fields.get("references")),
        editors=_entries(fields.get("editors")),
        mentions=[_author(entry) for entry in entries],
        incomplete=document.get("incomplete") is True,
    )


def _fields(value: Json, columns: Mapping[str, str]) -> Json:
    present = tuple(key for key, item in value.items() if item is not None)
    return {field: value[key] for field, key in _matched(present, tuple(columns.items()))}


@lru_cache(maxsize=1 << 8)
def _matched(keys: tuple[str, ...], columns: tuple[tuple[str, str], ...]) -> list[tuple[str, str]]:
    spelt = {header_key(key): key for key in keys}
    return [(field, spelt[key]) for field, key in match_columns(spelt, dict(columns)).items()]


def _named(value: object) -> str:
    return string(value) or string(dig(value, "name"))


def _entries(value: object) -> list[str]:
    return split_list(value) if isinstance(value, str) else [_named(item) for item in listed(value)]


def _author(entry: Any) -> Author:
    if entry is None or isinstance(entry, str):
        return Author(entry or "")
    if not isinstance(entry, dict):
        raise UnusableError('a mention is neither a name nor an object such as {"name": "Mira Halvern"}')
    fields = _fields(entry, {})
    if entry and not fields and not any(value is None for value in entry.values()):
        raise UnusableError('a mention has no "name", "given" or "family"')
    start, end = (
        int(at) if (at := string(fields.get(key))[:9]).isdecimal() else None for key in ("start", "end")
    )
    return Author(
        name=string(fields.get("name")),
        given=f"{string(fields.get('given'))} {string(fields.get('middle'))}".strip(),
        family=string(fields.get("family")),
        suffix=string(fields.get("suffix")),
        affiliation="; ".join(filter(None, map(_named, listed(fields.get("affiliation"))))),
        email=string(fields.get("email")),
        orcid=string(fields.get("orcid")),
        vendor_id=string(entry.get("vendor_id")),
        start=start,
        end=end,
        organisation=entry.get("organisation") is True,
    )
