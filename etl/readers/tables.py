"""Tables: find the header, and hand the rows to the reader that knows those columns."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from types import ModuleType

from msgspec.structs import replace

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.columns import NAME_FIELDS, header_key, match_columns
from namesakes.etl.drafts import Item, Note, ReadOptions, Skipped, UnrecognisedError
from namesakes.etl.files import Source
from namesakes.etl.readers import (
    dimensions,
    grids,
    json_files,
    lens,
    openalex_csv,
    own_table,
    scopus,
    wos_table,
    zotero,
)
from namesakes.etl.readers.rows import Row

VENDORS = [wos_table, dimensions, lens, zotero, openalex_csv, scopus]  # any other table is the user's own

_ABOVE = 50  # rows that may stand above the header
_MARKUP = re.compile(r"[#*:=\[{<]")
_UNDIVIDED = re.compile(
    r"(?:[,;\t][^\s,;][^,;\t]*){4}"
)  # a cell that is a whole row, under another separator


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    if head.startswith("PK\x03\x04"):
        return _read_workbook(source, options)
    if head.startswith("PAR1"):
        return _read_parquet(source, options)
    tries = {delimiter: _best_header(_sample(head, delimiter), options) for delimiter in grids.DELIMITERS}
    delimiter = max(tries, key=lambda delimiter: tries[delimiter][0])
    quoted = "PT\tAU\t" not in head[:1000].upper()  # Web of Science leaves quotation marks as they are
    return _read_rows(grids.delimited(source, options.encoding, delimiter, quoted), source, options)


def _sample(head: str, delimiter: str) -> list[list[str]]:
    return list(islice(csv.reader(io.StringIO(head[: 1 << 15]), delimiter=delimiter), _ABOVE))


def _read_workbook(source: Source, options: ReadOptions) -> Iterator[Item]:
    refusals = {}
    read_any = False
    for title, rows in grids.sheets(source):
        try:
            yield from _read_rows(rows, source, options)
            read_any = True
        except UnrecognisedError as error:
            refusals[title] = error
    if not read_any:
        raise next(iter(refusals.values()), UnrecognisedError("it has no sheets"))
    yield from (Note(source.name, 0, f"the sheet {title!r} has no column of authors") for title in refusals)


def _read_parquet(source: Source, options: ReadOptions) -> Iterator[Item]:
    """A table like any other, unless its cells hold objects, as a list of mentions does."""
    first = list(islice(rows := grids.parquet(source), 1000))
    lists = (value for row in first for value in row.values() if isinstance(value, list))
    numbered = enumerate(chain(first, rows), 1)
    if any(isinstance(item, dict) for value in lists for item in value):
        for number, row in numbered:
            yield from json_files.items(row, source, options, number, "")
    elif first:
        cells = ((number, list(map(grids.cell, row.values()))) for number, row in numbered)
        yield from _read_rows(chain([(0, list(first[0]))], cells), source, options)


def _vendor(keys: list[str], options: ReadOptions) -> ModuleType | None:
    if any(header_key(options.columns.get(field, "?")) in filter(None, keys) for field in NAME_FIELDS):
        return None
    return next((vendor for vendor in VENDORS if vendor.recognises(set(keys))), None)


def _best_header(rows: list[list[str]], options: ReadOptions) -> tuple[int, int]:
    """How many known columns the likeliest header has, and its index. A title row may have one or two."""
    scores = [0]
    for at, row in enumerate(rows):
        keys = [header_key(header) for header in row]
        known = len(match_columns(keys, options.columns))
        usable = own_table.recognises(keys, options.columns) and not _is_other_text(row, at)
        scores.append(len(keys) + 100 if _vendor(keys, options) else usable * (known + 1))
    return max(scores), scores.index(max(scores)) - 1


def _is_other_text(row: list[str], at: int) -> bool:
    """As the heading "## Authors" is in a README, and the line `"author": [` in JSON."""
    first, *others = filter(None, row) if any(row) else [""]
    alone = not others and at > 0 and (at > 3 or _MARKUP.search(first) is not None)
    return alone or any(map(_UNDIVIDED.search, row))


def _read_rows(rows: grids.Rows, source: Source, options: ReadOptions) -> Iterator[Item]:
    filled = ((line, cells) for line, cells in rows if any(cell.strip("\x1a \t\n\xa0") for cell in cells))
    top, rest = _peek(filled, _ABOVE)
    score, at = _best_header([cells for _, cells in top], options)
    if not score:
        raise UnrecognisedError(_no_header(top))
    header = top[at][1]
    keys = [header_key(name) for name in header]
    vendor = _vendor(keys, options)
    body = _body(chain(top[at + 1 :], rest), keys, source, vendor)
    yield from (
        _read_export(body, keys, vendor, source, options)
        if vendor
        else own_table.read(body, header, source, options)
    )


def _peek(rows: grids.Rows, count: int) -> tuple[list[tuple[int, list[str]]], grids.Rows]:
    """The first rows, and the rest. A break among the first is raised in its turn, after the good ones."""

    def failing(error: NamesakesError) -> grids.Rows:
        yield from ()
        raise error

    top: list[tuple[int, list[str]]] = []
    try:
        top.extend(islice(rows, count))
    except NamesakesError as error:
        if len(top) < 2:
            raise
        return top, failing(error)
    return top, rows


def _read_export(
    body: Iterator[Row | Skipped], keys: list[str], vendor: ModuleType, source: Source, options: ReadOptions
) -> Iterator[Item]:
    if vendor.AFFILIATIONS and set(vendor.AFFILIATIONS).isdisjoint(keys):
        yield Note(source.name, 0, "the export has no affiliations, which help to tell namesakes apart")
    added = {"id": "documentid" if "documentid" in keys or vendor in (wos_table, openalex_csv) else "id"}
    added |= {field: header_key(name) for field, name in options.columns.items() if field in own_table.PLAIN}
    for row in body:
        if isinstance(row, Skipped):
            yield row
        else:  # with the ids and the other columns that the user has added to the export
            own = {field: value for field, key in added.items() if (value := row.get(key))}
            yield replace(vendor.draft(row), line=row.line, **own)


def _body(
    rows: grids.Rows, keys: list[str], source: Source, vendor: ModuleType | None
) -> Iterator[Row | Skipped]:
    columns = {key: index for index, key in reversed(list(enumerate(keys)))}
    for line, cells in rows:
        if vendor is scopus:
            cells = scopus.realigned(cells, keys)
        row = Row(line, cells, columns)
        if any(map(str.strip, cells[len(keys) :])):
            reason = f"it has {len(cells)} cells and the header {len(keys)}: is a separator not in quotes?"
            yield Skipped(source.name, line, reason, row.raw)
        elif not all(header_key(cell) == key for cell, key in zip(cells, keys, strict=False)):
            yield row  # and not the header again, as where exports were joined


def _no_header(top: list[tuple[int, list[str]]]) -> str:
    widest = max((cells for _, cells in top[:5]), key=len, default=[])
    return (
        "it is no known export, nor a table with a column of authors "
        f"(it begins {', '.join(widest)[:100]!r}): if it is a table, name one with --column authors=HEADER"
    )
