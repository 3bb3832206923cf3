"""XML made a column at a time. Libraries that make it a cell at a time take minutes over a large export."""

from collections.abc import Callable
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_ENTITIES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "\r": "&#13;",
    "\n": "&#10;",
    "\t": "&#9;",
}
_FORBIDDEN = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"  # even as entities


def escaped(column: pa.Array) -> pa.Array:
    """The values as XML text, with null for the empty ones."""
    text = column.cast(pa.large_string())
    if pa.types.is_large_string(column.type):
        text = pc.replace_substring_regex(text, _FORBIDDEN, "\ufffd")
        for character, entity in _ENTITIES.items():
            text = pc.replace_substring(text, character, entity)
    return pc.if_else(pc.equal(text, ""), None, text)


def joined(*pieces: str | pa.Array) -> pa.Array:
    """Each row's pieces end to end; null where any of them is."""
    typed = [pa.scalar(each, pa.large_string()) if isinstance(each, str) else each for each in (*pieces, "")]
    return pc.binary_join_element_wise(*typed)


def write_rows(table: pa.Table, render: Callable[[pa.RecordBatch], pa.Array], file: IO[bytes]) -> None:
    for batch in table.to_batches(10_000):
        file.write("".join(render(batch).drop_null().to_pylist()).encode())
