"""The fields of a user's own table or JSON, and the headers that people usually give them."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources import files

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.folding import fold

HEADERS: dict[str, list[str]] = {
    field: headers.split()
    for field, headers in tomllib.loads(
        files("namesakes.etl").joinpath("data/columns.toml").read_text("utf-8")
    ).items()
}

NAME_FIELDS = {"authors", "name", "family"}  # a table needs one of them


@lru_cache(maxsize=1 << 10)
def header_key(header: str) -> str:
    """A header without its case, accents, spaces and punctuation: "Author(s) ID" is "authorsid"."""
    return re.sub("[^a-z0-9]", "", fold(header[:200]))


def match_columns(keys: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Each field's header key, among `keys`: the one that the user chose, else the most usual."""
    if unknown := chosen.keys() - HEADERS.keys():
        raise NamesakesError(f"--column knows no field {min(unknown)!r}: use one of {', '.join(HEADERS)}.")
    present = set(keys)
    own = {field: header_key(header) for field, header in chosen.items() if header_key(header) in present}
    free = present - set(own.values())
    if own.keys() & NAME_FIELDS:  # the user has said where the names are
        free -= {*HEADERS["authors"], *HEADERS["name"]}
    usual = {field: next((key for key in HEADERS[field] if key in free), "") for field in HEADERS}
    return {field: key for field, key in usual.items() if key} | own
