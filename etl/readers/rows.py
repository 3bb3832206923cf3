"""One row of a table, whose cells are found by their headers."""

import csv
import io

from msgspec import Struct

from namesakes.etl.author_lists import split_list

# As R, Excel and pandas write it.
_MISSING = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"}


class Row(Struct):
    line: int
    cells: list[str]
    columns: dict[str, int]  # by `header_key`

    def cell(self, key: str) -> str:
        index = self.columns.get(key, len(self.cells))
        return self.cells[index].strip() if index < len(self.cells) else ""

    def get(self, *keys: str) -> str:
        """The first of these cells that has a value."""
        for key in keys:
            if (text := self.cell(key)) and text not in _MISSING:
                return text
        return ""

    def number(self, key: str) -> int | None:
        """A count, however a spreadsheet writes it: 2, 2.0, 2,00 or 2E+00."""
        if not (text := self.cell(key)):
            return None
        try:
            value = float(text.replace(",", "."))
        except ValueError:
            return None
        return int(value) if value.is_integer() and 0 <= value < 1e9 else None

    def entries(self, *keys: str) -> list[str]:
        return split_list(text) if (text := self.get(*keys)) else []

    @property
    def raw(self) -> str:
        csv.writer(text := io.StringIO(), lineterminator="").writerow(self.cells)
        return text.getvalue()


def parallel(values: list[str], size: int) -> list[str]:
    """One value for each of `size` authors. A list of another length cannot be matched, and gives none."""
    return values[:size] if len(values) >= size and not any(values[size:]) else [""] * size
