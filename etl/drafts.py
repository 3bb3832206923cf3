"""What a reader hands over: a record's values as its source spells them. `finishing` makes it a Record."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.columns import match_columns


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None  # of text with no byte-order mark; UTF-8 unless given
    columns: Mapping[str, str] = field(default_factory=dict)  # field -> header, for a user's own table
    needs_names: bool = False  # a chain that has only text is skipped, since nothing will look for its names

    def __post_init__(self) -> None:
        match_columns((), self.columns)  # refuses an unknown field
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise NamesakesError(f"Unknown encoding {self.encoding!r}: try cp1252 or utf-16-le.") from None


class Skipped(Struct):
    """A record that could not be used."""

    source: str
    line: int  # the record's number where the format has no lines; 0 for a whole file
    reason: str
    raw: str = ""


class Note(Struct):
    """A warning that costs no record."""

    source: str
    line: int  # 0 for the whole file
    message: str


class UnusableError(Exception):
    """Why one record is skipped."""


class UnrecognisedError(Exception):
    """Why a whole file cannot be read, and the remedy."""


class Author(Struct, gc=False, forbid_unknown_fields=True):
    name: str = ""
    given: str = ""
    family: str = ""
    suffix: str = ""
    affiliation: str = ""
    email: str = ""
    orcid: str = ""
    vendor_id: str = ""
    start: int | None = None
    end: int | None = None
    organisation: bool = False  # the source says so


class Draft(Struct, forbid_unknown_fields=True):
    """Its fields are named as in the native format, so that a clean line is decoded straight into one."""

    id: str = ""  # only one that the user chose
    source_id: str = ""  # prefixed with the source: `wos:000123`
    kind: str = ""
    doi: str = ""
    pmid: str = ""
    title: str = ""
    venue: str = ""
    year: int | str | None = None  # or a date in any style
    abstract: str = ""
    keywords: list[str] = []
    references: list[str] = []
    mentions: list[Author] = []
    editors: list[str] = []
    incomplete: bool = False
    text: str = ""
    text_after: str = ""  # the rest of a chain, in which no names are marked; not kept
    version: int = 1
    deleted: bool = False
    line: int = 0
    raw: str = ""  # for the file of skipped records; the draft itself is written there if this is empty


Item = Draft | Skipped | Note
