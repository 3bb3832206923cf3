"""A table as an Excel workbook of one sheet. Text is stored as text, so no cell can be a formula."""

import zipfile
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.frames import arrow_table
from namesakes.etl.markup import DECLARATION, escaped, joined, write_rows

ROWS = 1_048_575  # Excel's limit, less the header
CHARACTERS = 32_767  # in one cell

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATED = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_LINK = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_RELATED}/{{}}" Target="{{}}"/></Relationships>'
)
_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/></Types>',
    "_rels/.rels": _LINK.format("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATED}">'
    '<sheets><sheet name="namesakes" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": _LINK.format("worksheet", "worksheets/sheet1.xml"),
}
_OPENING = (
    f'{DECLARATION}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
    '<sheetFormatPr defaultColWidth="18" defaultRowHeight="15"/><sheetData>'
)


def write_workbook(frame: pd.DataFrame, file: IO[bytes]) -> None:
    if len(frame) > ROWS:
        raise NamesakesError(
            f"Excel holds {ROWS:,} rows, and there are {len(frame):,}: use .csv or .parquet."
        )
    table = arrow_table(frame, flat=True)
    header = pa.table(
        [pa.array([name], pa.large_string()) for name in table.column_names], table.column_names
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, content in _PARTS.items():
            book.writestr(name, DECLARATION + content)
        with book.open("xl/worksheets/sheet1.xml", "w", force_zip64=table.nbytes > 1 << 29) as sheet:
            sheet.write(_OPENING.encode())
            write_rows(header, _rows, sheet)
            write_rows(table, _rows, sheet)
            sheet.write(b"</sheetData></worksheet>")


def _rows(batch: pa.RecordBatch) -> pa.Array:
    return joined("<row>", *(_cells(column).fill_null("<c/>") for column in batch.columns), "</row>")


def _cells(column: pa.Array) -> pa.Array:
    if pa.types.is_boolean(column.type):
        return joined('<c t="b"><v>', escaped(column.cast(pa.int8())), "</v></c>")
    if not pa.types.is_large_string(column.type):
        return joined("<c><v>", escaped(pc.if_else(pc.is_finite(column), column, None)), "</v></c>")
    if (longest := pc.max(pc.utf8_length(column)).as_py() or 0) > CHARACTERS:
        raise NamesakesError(
            f"A cell in Excel holds {CHARACTERS:,} characters, not {longest:,}: use .csv or .parquet."
        )
    return joined('<c t="inlineStr"><is><t xml:space="preserve">', escaped(column), "</t></is></c>")
