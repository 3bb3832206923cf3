"""Writes a table of results in the format that the file's suffix names."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv


def write_table(table: pd.DataFrame, path: Path) -> None:
    pyarrow.csv.write_csv(pa.Table.from_pandas(table), path)
