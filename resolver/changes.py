"""What has changed since an earlier export."""

from pathlib import Path

import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.files import sources
from namesakes.etl.labels import FIELDS, MENTION, read_table, tidy

KEPT = [*MENTION, "person", "person_name"]


def read_export(path: Path) -> pd.DataFrame:
    source = next(sources([path]))
    if path.suffix.lower() != ".jsonl":
        fields = {field: FIELDS.get(field, ["personname"]) for field in KEPT}
        return read_table(source, fields, [*MENTION, "person"])
    try:
        return pd.read_json(path, lines=True, dtype=False)
    except ValueError as error:
        raise NamesakesError(f"{path} is not JSON Lines. Name a file that `export` wrote.") from error


def changes(earlier: pd.DataFrame, now: pd.DataFrame) -> pd.DataFrame:
    """The rows of `now` that differ, and those that are gone, with their `change` and `former_person`.

    The earlier `person_name` is left out, since it may have been hidden since.
    """
    earlier = tidy(earlier.filter(KEPT), "The earlier export")
    current = tidy(now.assign(spelled=now["document_id"]), "The graph")
    both = current.merge(
        earlier.add_prefix("former_").rename(columns={f"former_{key}": key for key in MENTION}),
        "outer",
        on=MENTION,
    )
    person, former = both["person"], both["former_person"]
    kinds = {
        "removed": person.isna(),
        "added": former.isna(),
        "merged": ~former.isin(now["person"]),
        "moved": person != former,
        "renamed": both["person_name"] != both.get("former_person_name", both["person_name"]),
    }
    both = both.assign(
        document_id=both["spelled"].fillna(both["document_id"]),
        change=np.select(list(kinds.values()), list(kinds), ""),
    )
    columns = dict.fromkeys([*MENTION, "person", "change", "former_person", *now.columns])
    return both.loc[both["change"] != "", list(columns)].reset_index(drop=True)
