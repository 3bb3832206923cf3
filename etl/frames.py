"""Any pandas frame as an Arrow table to write, or as a source to load."""

import hashlib
from pathlib import Path

import pandas as pd
import pyarrow as pa

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.cleaning import storable
from namesakes.etl.files import Source
from namesakes.etl.readers.grids import cell


def arrow_table(frame: pd.DataFrame, *, flat: bool = False) -> pa.Table:
    """A column of mixed values becomes text. With `flat`, so does all that is no number or truth value."""
    frame = _with_index(frame)
    columns = [_column(values, flat) for _, values in frame.items()]
    return pa.table(columns, names=[storable(str(name)) for name in frame.columns])


def frame_source(frame: pd.DataFrame) -> Source:
    """It is named after its content: the same frame again is the same source, and any other is another."""
    if not isinstance(frame, pd.DataFrame):
        raise NamesakesError(
            f"Cannot load a {type(frame).__name__}: pass paths or pandas frames, one by one."
        )
    if frame.empty:
        raise NamesakesError("The frame is empty: it needs a row for each document or for each mention.")
    frame = _with_index(frame)
    objects = [values for _, values in frame.items() if values.dtype == object]
    if any(_lists_objects(value) for values in objects for value in values):
        text = frame.to_json(orient="records", lines=True, date_format="iso", default_handler=str)
    else:
        cells = pd.concat([_text(values) for _, values in frame.items()], axis=1)
        text = cells.to_csv(index=False, header=list(map(str, frame.columns)), lineterminator="\r\n")
    content = storable(text).encode()
    return Source(Path(f"frame:{hashlib.blake2b(content, digest_size=6).hexdigest()}"), content=content)


def _with_index(frame: pd.DataFrame) -> pd.DataFrame:
    """An index that has a name is a column like the others."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return frame.reset_index(named).reset_index(drop=True) if named else frame.reset_index(drop=True)


def _lists_objects(value: object) -> bool:
    return pd.api.types.is_list_like(value) and any(isinstance(item, dict) for item in value)  # type: ignore[attr-defined]


def _column(values: pd.Series, flat: bool) -> pa.Array:
    try:
        column = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeError):
        return pa.array(_text(values), pa.large_string())
    kinds = (pa.types.is_large_string, pa.types.is_integer, pa.types.is_floating, pa.types.is_boolean)
    if flat and not any(is_kind(column.type) for is_kind in kinds):
        return pa.array(_text(values), pa.large_string())
    return column


def _text(values: pd.Series) -> pd.Series:
    def text(value: object) -> str:
        return storable(cell(value.tolist() if hasattr(value, "tolist") else value))

    if isinstance(values.dtype, pd.StringDtype):
        return values
    return values.astype(object).map(text, na_action="ignore").astype("str")
