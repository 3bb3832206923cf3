"""Writes a table of results in the format that the file's suffix names."""

import csv
import io
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import IO

import msgspec
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.frames import arrow_table
from namesakes.etl.graphml import write_graphml
from namesakes.etl.readers.grids import FORMULA
from namesakes.etl.workbook import write_workbook


def write_table(table: pd.DataFrame, path: Path) -> None:
    """The file appears whole or not at all, and until then an older one of that name stays."""
    check_destination(path)
    target = path.resolve()
    draft = target.with_name(f".{os.getpid()}{path.suffix}.partial")
    try:
        with draft.open("wb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            WRITERS[path.suffix.lower()](table, file)
        draft.replace(target)
    except OSError as error:
        raise NamesakesError(f"Cannot write {path}: {error.strerror or error}. Try another place.") from None
    finally:
        draft.unlink(missing_ok=True)


def check_destination(path: Path) -> None:
    target = path.resolve()
    if path.suffix.lower() not in WRITERS:
        raise NamesakesError(f"Cannot tell which format {path} is to have: end it in {', '.join(WRITERS)}.")
    if not target.parent.is_dir():
        raise NamesakesError(f"Cannot write {path}: there is no folder {target.parent}. Make it first.")
    if target.exists() and not target.is_file():
        raise NamesakesError(f"Cannot write {path}: it is a folder, a pipe or a device. Name a file.")
    if not all(os.access(place, os.W_OK) for place in (target, target.parent) if place.exists()):
        raise NamesakesError(f"Cannot write {path}: it or its folder is read-only. Try another place.")


def _write_csv(frame: pd.DataFrame, file: IO[bytes]) -> None:
    table = arrow_table(frame, flat=True)
    names = _inert(pa.array(table.column_names, pa.large_string())).to_pylist()
    csv.writer(header := io.StringIO(), lineterminator="\n").writerow(names)  # Arrow would quote every name
    file.write(header.getvalue().encode())
    cells = pa.table([_inert(column) for column in table.columns], names=names)
    pyarrow.csv.write_csv(cells, file, pyarrow.csv.WriteOptions(include_header=False))


def _inert(column: pa.Array) -> pa.Array:
    """With an apostrophe before any text that a spreadsheet would run. The CSV reader takes it off again."""
    if not pa.types.is_large_string(column.type):
        return column
    live = pc.match_substring_regex(column, f"^{FORMULA}")
    if not pc.any(live).as_py():
        return column
    number = pc.match_substring_regex(column, r"^[-+]\d+(\.\d+)?$")
    return pc.if_else(pc.and_not(live, number), pc.utf8_replace_slice(column, 0, 0, "'"), column)


def _write_parquet(frame: pd.DataFrame, file: IO[bytes]) -> None:
    pyarrow.parquet.write_table(arrow_table(frame), file)


def _write_json_lines(frame: pd.DataFrame, file: IO[bytes]) -> None:
    encoder = msgspec.json.Encoder(enc_hook=str)
    for batch in arrow_table(frame).to_batches(10_000):
        file.write(encoder.encode_lines(batch.to_pylist()))


WRITERS: dict[str, Callable[[pd.DataFrame, IO[bytes]], None]] = {
    ".csv": _write_csv,
    ".parquet": _write_parquet,
    ".xlsx": write_workbook,
    ".jsonl": _write_json_lines,
    ".graphml": write_graphml,
}
