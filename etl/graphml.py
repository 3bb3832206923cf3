"""A table of mentions as GraphML: a node for each row, tied to the document and the person that it names."""

from functools import partial
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa

from namesakes.etl.frames import arrow_table
from namesakes.etl.markup import DECLARATION, escaped, joined, write_rows

# The column that names a node: its kind, its edge from the mention, and its other columns, label first.
_ENDS = {
    "document_id": ("Document", "APPEARS_IN", ["title", "year", "doi", "pmid"]),
    "person": ("Person", "REFERS_TO", ["person_name"]),
}


def write_graphml(frame: pd.DataFrame, file: IO[bytes]) -> None:
    table = arrow_table(frame, flat=True)
    keys = {name: f"k{number}" for number, name in enumerate(table.column_names)}
    file.write(_opening(table).encode())
    ends = {key: _numbered(table[key]) for key in _ENDS if key in keys}
    for key, (_, first) in ends.items():
        kind, _, others = _ENDS[key]
        _write_nodes(
            kind, table.select([name for name in (*others, key) if name in keys]).take(first), keys, file
        )
    elsewhere = {name for key in ends for name in _ENDS[key][2]}
    own = sorted((name for name in keys if name not in elsewhere), key=lambda name: name != "name")
    _write_nodes("Mention", table.select(own), keys, file)
    for key, (numbers, _) in ends.items():
        edges = pa.table({"source": np.arange(len(table)), "target": pa.array(numbers, mask=numbers < 0)})
        write_rows(edges, partial(_edges, *_ENDS[key][:2]), file)
    file.write(b"</graph>\n</graphml>\n")


def _opening(table: pa.Table) -> str:
    types = {pa.types.is_integer: "long", pa.types.is_floating: "double", pa.types.is_boolean: "boolean"}
    names = escaped(pa.array(table.column_names, pa.large_string())).to_pylist()
    lines = [
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<key id="kind" for="node" attr.name="kind" attr.type="string"/>',
        '<key id="label" for="node" attr.name="label" attr.type="string"/>',
        '<key id="type" for="edge" attr.name="type" attr.type="string"/>',
    ]
    for number, (name, column) in enumerate(zip(names, table.columns, strict=True)):
        kind = next((kind for is_kind, kind in types.items() if is_kind(column.type)), "string")
        lines.append(f'<key id="k{number}" for="node" attr.name="{name}" attr.type="{kind}"/>')
    return DECLARATION + "\n".join([*lines, '<graph edgedefault="directed">\n'])


def _numbered(column: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's value as a number, -1 if it is empty, and the row where each value is first seen."""
    numbers, _ = pd.factorize(escaped(column).to_pandas())
    values, first = np.unique(numbers, return_index=True)
    return numbers, first[values >= 0]


def _write_nodes(kind: str, table: pa.Table, keys: dict[str, str], file: IO[bytes]) -> None:
    ids = ["label", *(keys[name] for name in table.column_names)]

    def nodes(batch: pa.RecordBatch) -> pa.Array:
        number, *values = map(escaped, batch.columns)
        data = (
            joined(f'<data key="{key}">', value, "</data>").fill_null("")
            for key, value in zip(ids, values[:1] + values, strict=False)
        )
        return joined(f'<node id="{kind}', number, f'"><data key="kind">{kind}</data>', *data, "</node>\n")

    write_rows(table.add_column(0, "", pa.array(np.arange(len(table)))), nodes, file)


def _edges(kind: str, edge: str, batch: pa.RecordBatch) -> pa.Array:
    source, target = map(escaped, batch.columns)
    closing = f'"><data key="type">{edge}</data></edge>\n'
    return joined('<edge source="Mention', source, f'" target="{kind}', target, closing)
