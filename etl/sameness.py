"""Whether two records describe one paper. A comparison gives None where either side lacks the value."""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from namesakes.etl.alignment import align
from namesakes.etl.folding import letters
from namesakes.etl.records import Record

TELLING = 32  # letters; "Introduction to the special issue" has 29
_NUMBER = re.compile(r"\d+|\b[ivx]+\b")


def squeezed(text: str) -> str:
    return "".join(letters(text))


def is_telling(title: str) -> bool:
    """Whether a title is too long for an author to use it twice in a year, as one might "Editorial"."""
    return len(squeezed(title)) >= TELLING


def same_paper(a: Record, b: Record) -> bool:
    """One DOI or PMID, unless title and authors both disagree; else the title, the year and the authors.

    Under one id of the user's it takes less, since a corrected record is still the same paper.
    """
    if a.kind != b.kind:
        return False
    if a.kind == "chain":
        return a.id == b.id and (a.text == b.text if a.text and b.text else _names(a) == _names(b))
    titles, authors = _titles_agree(a, b), _authors_agree(a, b)
    if _share_an_identifier(a, b):
        return titles is not False or authors is not False
    if titles is False or authors is False:
        return False
    clash = _differ(squeezed(a.doi), squeezed(b.doi)) or _differ(a.pmid, b.pmid)
    if a.id != b.id:
        placed = is_telling(a.title) or _venues_agree(a, b) is not False
        credited = authors or (is_telling(a.title) and a.year is not None)
        return bool(titles and credited and placed and a.year == b.year and not clash)
    if titles and is_telling(a.title):
        return True
    if clash or _differ(a.year, b.year) or _venues_agree(a, b) is False:
        return False
    return bool(titles) or len(align(a.mentions, b.mentions)) == min(len(a.mentions), len(b.mentions))


def _names(record: Record) -> list[str]:
    return [mention.name for mention in record.mentions]


def _differ(a: object, b: object) -> bool:
    return bool(a and b and a != b)


def _share_an_identifier(a: Record, b: Record) -> bool:
    return not {a.doi, a.pmid, *a.source_ids}.isdisjoint({b.doi, b.pmid, *b.source_ids} - {""})


def _titles_agree(a: Record, b: Record) -> bool | None:
    """But for a typo or a subtitle. "Part I" and "Part II" do not."""
    short, long = sorted((" ".join(letters(a.title))[:500], " ".join(letters(b.title))[:500]), key=len)
    if not short:
        return None
    if short.replace(" ", "") == long.replace(" ", ""):
        return True
    if _NUMBER.findall(short) != _NUMBER.findall(long):
        return False
    typo = len(short) >= 20 and fuzz.ratio(short, long) >= 94
    return typo or (len(short) >= 20 and long.startswith(f"{short} "))


def _authors_agree(a: Record, b: Record) -> bool | None:
    """Half of the shorter byline is on the longer."""
    if not (a.mentions and b.mentions):
        return None
    return 2 * len(align(a.mentions, b.mentions)) >= min(len(a.mentions), len(b.mentions))


def _venues_agree(a: Record, b: Record) -> bool | None:
    """One may abbreviate the other: "Geogr Anal", "Geographical Analysis"."""
    short, long = sorted((squeezed(a.venue), squeezed(b.venue)), key=len)
    return LCSseq.similarity(short, long) >= 0.9 * len(short) if short else None
