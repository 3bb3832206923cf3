"""From a reader's draft to a record: names parsed, values cleaned, limits checked, an id chosen."""

import hashlib
import re
from collections.abc import Callable
from functools import lru_cache

import msgspec

from namesakes.etl import limits
from namesakes.etl.cleaning import EMAIL, find_doi, find_orcid, find_pmid, find_year, plain, storable, tidy
from namesakes.etl.drafts import Author, Draft, UnusableError
from namesakes.etl.names import parse_name
from namesakes.etl.nonpersons import EMPTY_VALUES
from namesakes.etl.records import Mention, Record

Warn = Callable[[str], None]

_ARABIC = re.compile("[\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc]")
_LATIN = re.compile("[A-Za-z]")
_ET_AL = re.compile(r"(?:^|[,;\s])(?:et\.? al(?:ii|\.)?|(?:and |^)others)$|^(?:\.\.\.|…)$", re.IGNORECASE)
_WHOLE_DOI = re.compile(r"(?:doi:? ?|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?10\.", re.IGNORECASE)

_label = lru_cache(maxsize=1 << 12)(plain)  # for the values that repeat


def finish(draft: Draft, warn: Warn) -> Record:
    """The record, or UnusableError. Its id is empty if the source has none: see `derived_id`."""
    if len(draft.mentions) > limits.AUTHORS:
        raise UnusableError(f"it has {len(draft.mentions):,} authors, and the limit is {limits.AUTHORS:,}")
    own_id = _bounded("id", storable(draft.id.strip()), limits.IDENTIFIER)
    doi = _bounded("DOI", find_doi(draft.doi), limits.IDENTIFIER)
    pmid = draft.pmid and find_pmid(draft.pmid)
    source_id = _bounded("id", tidy(draft.source_id), limits.IDENTIFIER)
    record = Record(
        id=own_id or doi or (pmid and f"pmid:{pmid}") or source_id,
        source_ids=(source_id,) if source_id else (),
        user_id=bool(own_id),
        doi=doi,
        pmid=pmid,
        title=plain(draft.title),
        venue=_bounded("venue", _label(draft.venue), limits.LABEL),
        year=_year(draft.year, warn),
        abstract=plain(draft.abstract),
        incomplete=draft.incomplete,
        version=draft.version,
        deleted=draft.deleted,
        line=draft.line,
    )
    for what, written, found in (("DOI", draft.doi, doi), ("PMID", draft.pmid, pmid)):
        if written and not found and written.strip() not in {"", "0", *EMPTY_VALUES}:
            warn(f"{tidy(written[:80])!r} is not a {what}, and is ignored")
    if draft.keywords:
        record.keywords = tuple(dict.fromkeys(filter(None, map(_label, draft.keywords))))
    if draft.references:
        record.references = tuple(dict.fromkeys(filter(None, map(_reference, draft.references))))
    if draft.editors:
        record.editors = tuple(filter(None, map(plain, draft.editors)))
    if _is_chain(draft):
        _add_chain(record, draft, warn)
    else:
        _add_byline(record, draft.mentions, warn)
    identified = doi or source_id or (pmid and not own_id)  # a table's row of totals has an id and a sum
    if not (record.mentions or record.title or record.text or record.organisations or identified):
        raise UnusableError("it has no authors, title or DOI")
    return record


def derived_id(record: Record) -> str:
    """An id that depends on all that the record says, and not on where it stands."""
    content = msgspec.json.encode(msgspec.structs.replace(record, id="", line=0))
    return "record:" + hashlib.blake2b(content, digest_size=8).hexdigest()


def _bounded(what: str, text: str, limit: int) -> str:
    if len(text) > limit:
        raise UnusableError(f"its {what} has {len(text):,} characters, and the limit is {limit:,}")
    return text


def _year(date: int | str | None, warn: Warn) -> int | None:
    if isinstance(date, int) and 0 < date <= 2100:
        return date
    text = str(date or "")
    year = find_year(text)
    if year is None and any(map(str.isdigit, text)):
        warn(f"the date {tidy(text[:80])!r} has no year of four digits, and is ignored")
    return year


def _reference(text: str) -> str:
    text = storable(text.strip())
    if len(text) > limits.IDENTIFIER:  # so it can name no document
        return ""
    return (_WHOLE_DOI.match(text) and find_doi(text)) or text


def _is_chain(draft: Draft) -> bool:
    if draft.kind or draft.text:
        return draft.kind != "paper"
    if draft.title or draft.venue or draft.doi or draft.year or draft.source_id or not draft.mentions:
        return False
    return all(_ARABIC.search(author.name) and not _LATIN.search(author.name) for author in draft.mentions)


def _add_chain(record: Record, draft: Draft, warn: Warn) -> None:
    record.kind, record.text = "chain", storable(draft.text)
    mentions = []
    for position, author in enumerate(draft.mentions):
        start, end = author.start, author.end
        if start is None or end is None or not 0 <= start < end <= len(record.text):
            start = end = None
        name = storable(author.name or f"{author.given} {author.family}".strip())
        name = _bounded("longest name", name or record.text[start : end or 0], limits.NAME)
        if start is not None and record.text[start:end] != name:
            warn(f"the text from {start} to {end} is not the name {name!r}, so that place is ignored")
            start = end = None
        if name.strip():
            mentions.append(Mention(position, name, family=name, start=start, end=end))
        else:
            warn(f"the name at position {position} is empty")
    record.mentions = tuple(mentions)


def _add_byline(record: Record, authors: list[Author], warn: Warn) -> None:
    mentions, others = [], []
    for position, author in enumerate(authors):
        name, given, family = author.name, author.given, author.family
        printed = plain(name or f"{given} {family} {author.suffix}")
        if position == len(authors) - 1 and (cut := _ET_AL.search(printed[-20:])):
            record.incomplete = True
            printed = name = printed[: -len(cut[0])].rstrip(" ,;")
            given = family = ""
            if not printed:
                break
        _bounded("longest name", max(printed, given, family, key=len), limits.LABEL)
        parsed = parse_name(name, given, family) if not author.organisation else None
        if parsed is None or parsed.kind != "person":
            others.append(printed)
            continue
        _bounded("longest name", printed, limits.NAME)
        mention = Mention(position, printed, parsed.given, parsed.family, parsed.suffix, parsed.dates)
        if author.suffix or author.affiliation or author.email or author.orcid or author.vendor_id:
            _add_details(mention, author, warn)
        mentions.append(mention)
    record.mentions, record.organisations = tuple(mentions), tuple(filter(None, others))
    if len({mention.name for mention in mentions}) < len(mentions):
        _flag_repeats(mentions, warn)


def _add_details(mention: Mention, author: Author, warn: Warn) -> None:
    if author.suffix:
        mention.suffix = parse_name(f"Family, Given, {author.suffix[:20]}").suffix
    mention.affiliation = _label(author.affiliation)
    mention.vendor_id = tidy(author.vendor_id)[: limits.IDENTIFIER]
    if found := EMAIL.search(author.email):
        mention.email = found[0].lower()[: limits.IDENTIFIER]
    elif "@" in mention.affiliation and len(found_all := EMAIL.findall(mention.affiliation)) == 1:
        mention.email = _own_address(found_all[0].lower(), mention)
    if author.orcid.strip() and author.orcid not in EMPTY_VALUES:
        mention.orcid = find_orcid(author.orcid)
        if not mention.orcid:
            warn(f"{tidy(author.orcid[:80])!r} is not a valid ORCID iD, and is ignored for {mention.name}")


def _own_address(address: str, mention: Mention) -> str:
    """An affiliation often gives every author the corresponding author's address."""
    family = mention.family.rpartition(" ")[2].lower()
    return address[: limits.IDENTIFIER] if len(family) > 4 and family in address.partition("@")[0] else ""


def _flag_repeats(mentions: list[Mention], warn: Warn) -> None:
    first: dict[str, Mention] = {}
    for mention in mentions:
        earlier = first.setdefault(mention.name, mention)
        if earlier is not mention and not (earlier.orcid and mention.orcid):
            warn(
                f"{mention.name} is on the byline twice (positions {earlier.position} and "
                f"{mention.position}) and is taken for two people"
            )
            return
