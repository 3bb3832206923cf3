"""The rows of a CSV, XLSX or Parquet file, as text, each with its line or row number."""

import csv
import datetime
import re
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator

from namesakes.etl import limits
from namesakes.etl.drafts import UnrecognisedError
from namesakes.etl.files import Source

Rows = Iterator[tuple[int, list[str]]]

DELIMITERS = "\t,;|"
FORMULA = r"'*(?:[\t\r]|\s*[-=+@])"  # how a cell begins that a spreadsheet would run, less any apostrophes

_GUARDED = re.compile(f"'{FORMULA}")

csv.field_size_limit(limits.RECORD)


def delimited(source: Source, encoding: str | None, delimiter: str, quoted: bool) -> Rows:
    """The line is the one on which the row starts. An apostrophe that only guards a formula is taken off."""
    taken, whole_line, ended, guarded = 0, True, False, False
    widths: deque[int] = deque(maxlen=3)  # of the latest rows

    def lines() -> Iterator[str]:
        nonlocal taken, whole_line, ended, guarded
        for line in source.lines(encoding):
            taken, whole_line = taken + len(line), line.endswith("\n")
            if taken > limits.RECORD:
                raise source.oversized()
            guarded = guarded or _GUARDED.search(line) is not None
            yield line
        ended = True

    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines(), delimiter=delimiter, quoting=quoting, skipinitialspace=True)  # type: ignore[arg-type]
    start = 1
    for row in reader:
        if ended:  # only an open quotation mark makes the reader ask for a line past the last
            raise source.truncated(f"the quotation mark opened in the row at line {start} is never closed")
        if not whole_line and len(widths) == 3 and 1 < len(row) < min(widths) - 1:
            raise source.truncated(f"its last row, at line {start}, stops short")
        widths.append(len(row))
        yield start, [text[bool(_GUARDED.match(text)) :] for text in row] if guarded else row
        start, taken, guarded = reader.line_num + 1, 0, False


def sheets(source: Source) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook  # slow to import

    with source.bytes() as stream:
        if not zipfile.is_zipfile(stream):
            raise source.truncated("the archive has no index at its end")
        try:
            book = load_workbook(stream, read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record too few
                yield sheet.title, _numbered(source, sheet.iter_rows(values_only=True))
        except (KeyError, OSError, SyntaxError, TypeError, ValueError):
            raise UnrecognisedError(
                "it is no sound Excel workbook: unpack it, or save it as XLSX or CSV"
            ) from None


def parquet(source: Source) -> Iterator[dict[str, object]]:
    import pyarrow.parquet  # slow to import

    with source.bytes() as stream:
        try:
            for batch in pyarrow.parquet.ParquetFile(stream).iter_batches(1000):
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, OSError) as error:
            raise source.truncated(str(error).partition("\n")[0]) from None


def cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(cell, value))
    if isinstance(value, float):
        return "" if value != value else repr(value).removesuffix(".0")
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else str(value)


def _numbered(source: Source, rows: Iterable[Iterable[object]]) -> Rows:
    try:
        for number, row in enumerate(rows, 1):
            yield number, list(map(cell, row))
    except (IndexError, SyntaxError, ValueError) as error:
        raise source.truncated(str(error)) from None
