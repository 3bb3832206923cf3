"""What every reader yields. A document in the graph is a record too: the merger of its sources."""

from typing import Literal

from msgspec import Struct


class Mention(Struct, omit_defaults=True, gc=False):
    """One person's name in one place on one document. Absent text is the empty string."""

    position: int  # from 0; organisations and placeholders take up positions too
    name: str  # as the source spells it
    given: str = ""
    family: str = ""  # with its particles; the whole of a mononym or of a name in a chain
    suffix: str = ""  # Jr, III
    dates: str = ""  # life dates from a catalogue: 1801-1866, 1922-
    affiliation: str = ""
    email: str = ""
    orcid: str = ""  # 0000-0002-1825-0097, with a valid checksum
    vendor_id: str = ""  # another system's guess at the person, as `scopus:7004212771`
    start: int | None = None  # where the name stands in a chain's text, in code points
    end: int | None = None
    aliases: tuple[str, ...] = ()  # `<id>#<position>` under the other ids that the user gave the document


class Record(Struct, omit_defaults=True, gc=False):
    """A paper or a chain of transmission, as one source describes it."""

    id: str  # the user's, else the DOI, else the source's own, else one derived from the content
    user_id: bool = False  # whether `id` is one that the user gave
    kind: Literal["paper", "chain"] = "paper"
    doi: str = ""  # bare and in lower case
    pmid: str = ""
    source_ids: tuple[str, ...] = ()  # as `wos:0001` or `openalex:W1`, which references may name
    title: str = ""
    venue: str = ""
    year: int | None = None
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    references: tuple[str, ...] = ()  # DOIs, `pmid:123`, or the ids of other documents
    mentions: tuple[Mention, ...] = ()
    organisations: tuple[str, ...] = ()  # with the placeholders, such as "[Anonymous]"
    editors: tuple[str, ...] = ()  # with the investigators
    incomplete: bool = False  # the byline was cut short, as by "et al."
    text: str = ""  # a chain's own words
    version: int = 1  # of two records with one id in one file, the later version wins
    deleted: bool = False  # the source withdraws the record with this PMID
    line: int = 0  # where it starts in its file, for messages; its number there if the format has no lines
