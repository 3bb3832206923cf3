"""What a user's table, as a whole, shows of how its cells are meant."""

from dataclasses import dataclass

from namesakes.etl.readers.rows import Row
from namesakes.etl.sameness import is_telling


@dataclass
class Habits:
    one_name: bool  # in each cell
    inverted: bool = False  # names are "Family, Given"
    from_zero: bool = False  # positions count as ours do, so they are kept, gaps and all
    has_row_ids: bool = False  # an id for each mention, where one for each document is expected
    _latest: tuple[str, str] = ("", "")  # id and title

    def observe(self, row: Row) -> None:
        names = row.get("authors", "name")
        _, joined, last = names.rpartition(" and ")
        self.inverted |= "," in names and (";" in names or bool(joined and "," in last))
        self.from_zero |= row.number("position") == 0
        if "authors" not in row.columns and (identifier := row.get("id")):
            title = row.get("title")
            self.has_row_ids |= (
                title == self._latest[1] and identifier != self._latest[0] and is_telling(title)
            )
            self._latest = identifier, title
