"""A user's own table, with a row for each document or for each mention."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from itertools import groupby

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.author_lists import split_authors
from namesakes.etl.cleaning import EMAIL, find_doi
from namesakes.etl.columns import header_key, match_columns
from namesakes.etl.drafts import Author, Draft, Item, Note, ReadOptions, Skipped
from namesakes.etl.files import Source
from namesakes.etl.readers.rows import Row, parallel
from namesakes.etl.sameness import is_telling, squeezed

_NUMBERED = re.compile(r"author(?:name)?\d{1,4}")  # Author 1, Author 2
_ABOUT_THE_PAPER = ("id", "doi", "pmid", "title", "venue", "year", "abstract", "text")


def recognises(keys: list[str], chosen: Mapping[str, str]) -> bool:
    fields = match_columns(keys, chosen).keys()
    chains = "text" in fields and fields <= {"id", "text", "kind"}
    return bool(fields & {"authors", "name", "family"}) or chains or any(map(_NUMBERED.fullmatch, keys))


def read(
    body: Iterable[Row | Skipped], header: list[str], source: Source, options: ReadOptions
) -> Iterator[Item]:
    keys = [header_key(name[:200]) for name in header]
    fields = match_columns(keys, options.columns)
    if {"title", "venue"} & fields.keys() and "text" not in options.columns:
        fields.pop("text", None)  # a paper's full text, not a chain's
    yield from (Note(source.name, 0, note) for note in _notes(fields, header, keys, options))
    if repeated := [field for field, key in fields.items() if keys.count(key) > 1 and field != "name"]:
        raise NamesakesError(f"{source.name} has two columns for the {repeated[0]}: rename or delete one.")
    columns = {field: keys.index(key) for field, key in fields.items()}
    wide = [at for at, key in enumerate(keys) if _NUMBERED.fullmatch(key) or key == fields.get("name")]
    if wide and "authors" not in columns and wide != [columns.get("name")]:
        columns["authors"] = len(keys)
    else:
        wide = []

    # A document's rows may lie anywhere, so they are gathered on disk, in SQLite's temporary database.
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE rows (document, line, cells)")
        failure = None
        try:
            for row in body:
                if isinstance(row, Skipped):
                    yield row
                    continue
                cells = row.cells[: len(keys)] + [""] * (len(keys) - len(row.cells))
                cells += [";".join(filter(str.strip, (cells[at] for at in wide))) + ";"] if wide else []
                row = Row(row.line, cells, columns)
                spool.execute(
                    "INSERT INTO rows VALUES (?, ?, ?)", (_document(row), row.line, json.dumps(cells))
                )
        except (NamesakesError, EOFError) as error:  # the rows before a break are still good
            failure = error
        ordered = spool.execute(
            "SELECT min(line) OVER (PARTITION BY document) AS first, line, cells FROM rows ORDER BY first, line"
        )
        for _, group in groupby(ordered, key=lambda found: found[0]):
            yield from _drafts([Row(line, json.loads(cells), columns) for _, line, cells in group])
        if failure:
            raise failure


def _notes(fields: dict[str, str], header: list[str], keys: list[str], options: ReadOptions) -> Iterator[str]:
    for field, name in options.columns.items():
        if header_key(name) not in keys:
            yield f"it has no column {name!r}, which --column names for the {field}"
    used = {"", *fields.values(), *filter(_NUMBERED.fullmatch, keys)}
    if unused := [name.strip()[:40] for name, key in zip(header, keys, strict=True) if key not in used]:
        yield f"columns not used (see --column): {', '.join(unused[:20])}"
    if "affiliation" not in fields and "text" not in fields:
        absent = "affiliations" if "orcid" in fields else "affiliations or author ids"
        yield f"it has no {absent}, which help to tell namesakes apart"


def _document(row: Row) -> str | int:
    """What the rows of one document have in common."""
    if identifier := row.get("id"):
        return ascii(("id", identifier))
    identifier = find_doi(row.get("doi")) or row.get("pmid")
    if "authors" in row.columns or not (identifier or row.get("title", "text")):
        return row.line
    return ascii(identifier or [row.get(field) for field in ("title", "year", "venue", "text")])


def _drafts(rows: list[Row]) -> Iterator[Draft]:
    """The rows under one id make one document, unless they have different titles or each a whole byline."""
    papers: dict[object, list[tuple[Row, list[Author]]]] = {}
    key: object = None
    title, run, last_line = next((row.get("title") for row in rows if row.get("title")), ""), 0, 0
    unsure = len(rows) > 1 and not (rows[0].get("id", "doi", "pmid") or is_telling(title))
    for row in rows:
        authors = _authors(row)
        title = row.get("title") or title  # often written on a document's first row only
        run += unsure and row.line > last_line + 1  # "Editorial" again, further down, is another one
        key = row.line if len(authors) > 1 and "authors" in row.columns else (squeezed(title), run)
        papers.setdefault(key, []).append((row, authors))
        last_line = row.line
    for paper in papers.values():
        yield from map(_draft, _by_position(paper))


def _by_position(paper: list[tuple[Row, list[Author]]]) -> Iterator[list[tuple[Row, list[Author]]]]:
    if all(row.get("position").removesuffix(".0").isdecimal() for row, _ in paper):
        paper = sorted(paper, key=lambda entry: float(entry[0].get("position")))
    yield paper


def _draft(paper: list[tuple[Row, list[Author]]]) -> Draft:
    rows = [row for row, _ in paper]
    values = {field: next(filter(None, (row.get(field) for row in rows)), "") for field in _ABOUT_THE_PAPER}
    kind = rows[0].get("kind").lower()
    return Draft(
        **values,  # type: ignore[arg-type]
        kind=kind if kind in ("paper", "chain") else "",
        keywords=[entry for row in rows for entry in _listed(row, "keywords")],
        references=[entry for row in rows for entry in row.entries("references")],
        editors=split_authors(rows[0].get("editors")),
        mentions=_byline(paper),
        line=min(row.line for row in rows),
        raw=rows[0].raw if not values["title"] else "",
    )


def _listed(row: Row, field: str) -> list[str]:
    entries = row.entries(field)
    return entries[0].split(",") if len(entries) == 1 else entries


def _byline(paper: list[tuple[Row, list[Author]]]) -> list[Author]:
    """Rows that repeat a name at one position give that author's further affiliations."""
    byline: list[Author] = []
    previous = None
    for row, authors in paper:
        place = row.get("position") and (row.get("position"), [(a.name, a.given, a.family) for a in authors])
        if place and place == previous and authors:
            places = dict.fromkeys([byline[-1].affiliation, authors[-1].affiliation])
            byline[-1].affiliation = "; ".join(filter(None, places))
        else:
            byline += authors
        previous = place
    return byline


def _authors(row: Row) -> list[Author]:
    given, family = f"{row.cell('given')} {row.get('middle')}".strip(), row.cell("family")
    if "authors" in row.columns and not (
        (given or family) and "id" in row.columns and not row.get("authors")
    ):
        names = split_authors(row.get("authors"))
    elif row.get("family") or (given and given != "NA"):
        names = [row.get("name")]
    else:
        names = split_authors(row.get("name"))
    if len(names) == 1:
        start, end = (int(at) if (at := row.get(key)[:9]).isdecimal() else None for key in ("start", "end"))
        if "authors" in row.columns and names[0]:
            given = family = ""
        details = (row.get(field) for field in ("suffix", "affiliation", "email", "orcid"))
        return [Author(names[0], given, family if row.get("family") else "", *details, start=start, end=end)]  # type: ignore[misc]
    places, orcids = (parallel(row.entries(field), len(names)) for field in ("affiliation", "orcid"))
    emails = parallel(row.entries("email") or EMAIL.findall(row.get("email")), len(names))
    if len(row.entries("affiliation")) == 1:
        places = [row.get("affiliation")] * len(names)
    return [
        Author(name, affiliation=place, email=email, orcid=orcid)
        for name, place, email, orcid in zip(names, places, emails, orcids, strict=True)
    ]
