"""Tables that say who is who: gold labels, exports and other people's ids, as CSV, XLSX or Parquet."""

import csv
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.columns import HEADERS, header_key
from namesakes.etl.drafts import UnrecognisedError
from namesakes.etl.files import Source, sources
from namesakes.etl.readers import grids

MENTION = ["document_id", "position"]
FIELDS = {
    "document_id": ["documentid", "docid", "paperid", "articleid", "doi", "pmid"],
    "position": HEADERS["position"],
    "person": ["person", "personid", "authorid", "clusterid", "cluster", "label"],
    "block": ["block"],
    **{field: HEADERS[field] for field in ("name", "given", "family", "year", "pmid")},
}
ABOVE = 50  # rows that may stand above the header


def read_labels(path: Path) -> pd.DataFrame:
    """document_id, position and person, with whichever of the other FIELDS the file has."""
    tables = [read_table(source, FIELDS, [*MENTION, "person"]) for source in sources([path])]
    return tidy(pd.concat(tables), str(path))


def tidy(labels: pd.DataFrame, origin: str) -> pd.DataFrame:
    """One row for each mention that has a person, with keys that compare equal across files."""
    if absent := [column for column in (*MENTION, "person") if column not in labels]:
        raise NamesakesError(f"{origin} lacks {absent[0]}: it needs document_id, position and person.")
    labels = labels[labels["person"].notna() & (labels["person"] != "")]
    position = pd.to_numeric(labels["position"], errors="coerce")
    if len(bad := labels[~((position >= 0) & (position % 1 == 0)) | labels["document_id"].isna()]):
        raise NamesakesError(
            f"{origin} has position '{bad['position'].iloc[0]}' in '{bad['document_id'].iloc[0]}': "
            "each row needs a document id, and a whole number counted from 0."
        )
    document = labels["document_id"].astype(str)
    document = document.mask(document.str.match(r"10\.\d{4,}/"), document.str.lower())  # DOIs have no case
    labels = labels.assign(document_id=document, position=position.astype("int64"))
    labels = labels.astype({"person": str}).drop_duplicates([*MENTION, "person"])
    if len(twice := labels[labels.duplicated(MENTION)]):
        mention = "#".join(map(str, twice[MENTION].iloc[0]))
        raise NamesakesError(f"{origin} gives the mention {mention} to two people: keep one of its rows.")
    return labels.reset_index(drop=True)


def read_table(
    source: Source,
    fields: Mapping[str, Sequence[str]],
    required: Collection[str],
    encoding: str | None = None,
) -> pd.DataFrame:
    """Those fields that the table has, as text. Each lists the `header_key`s of its headers, best first."""
    try:
        for rows in _readings(source, encoding):
            for _, header in islice(rows, ABOVE):
                keys = [header_key(cell[:200]) for cell in header]
                found = {field: [keys.index(key) for key in fields[field] if key in keys] for field in fields}
                if all(found[field] for field in required):
                    columns = {field: indexes[0] for field, indexes in found.items() if indexes}
                    cells = _cells(rows, header, list(columns.values()), source)
                    return pd.DataFrame(cells, columns=list(columns), dtype="str")
    except UnicodeError:
        raise NamesakesError(f"{source.name} is not UTF-8 text: save it as CSV UTF-8, or as XLSX.") from None
    except (EOFError, OSError, csv.Error, zipfile.BadZipFile, zlib.error, UnrecognisedError) as error:
        raise source.truncated(str(error)) from None
    raise NamesakesError(f"{source.name} needs a header row with the columns {', '.join(required)}.")


def _readings(source: Source, encoding: str | None) -> Iterator[grids.Rows]:
    """The ways in which the file may be a table: each sheet, or each separator from the most used."""
    with source.bytes() as stream:
        head = stream.read(1 << 12)
    if head.startswith(b"PK\x03\x04"):
        yield from (rows for _, rows in grids.sheets(source))
    elif head.startswith(b"PAR1"):
        names = next(grids.parquet(source), {})
        rows = (list(map(grids.cell, row.values())) for row in grids.parquet(source))
        yield enumerate(chain([list(names)], rows))
    else:
        for delimiter in sorted(grids.DELIMITERS, key=lambda each: -head.count(each.encode())):
            yield grids.delimited(source, encoding, delimiter, quoted=True)


def _cells(
    rows: grids.Rows, header: list[str], wanted: list[int], source: Source
) -> Iterator[list[str | None]]:
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise NamesakesError(
                f"{source.name} has too many cells at line {line}: is a separator not in quotes?"
            )
        if any(cells) and cells != header:
            yield [cells[index].strip() or None if index < len(cells) else None for index in wanted]
