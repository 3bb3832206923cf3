"""Several records of one paper as one document, with the fullest form of everything."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from namesakes.etl.alignment import align
from namesakes.etl.folding import is_cased
from namesakes.etl.records import Mention, Record


def combine(records: Sequence[Record]) -> Record:
    """The leading record keeps its id and its positions; the others add what it lacks."""
    lead, *others = records = sorted(records, key=_precedence)
    if not others:
        return lead
    doi, pmid = _first(record.doi for record in records), _first(record.pmid for record in records)
    source_ids = tuple(sorted(_union(record.source_ids for record in records)))
    derived = min(record.id for record in records)
    return replace(
        lead,
        id=lead.id if lead.user_id else _first([doi, pmid and f"pmid:{pmid}", *source_ids, derived]),
        doi=doi,
        pmid=pmid,
        source_ids=source_ids,
        title=max((record.title for record in records), key=lambda title: (is_cased(title), bool(title))),
        venue=max((record.venue for record in records), key=lambda venue: (is_cased(venue), len(venue))),
        year=next((record.year for record in records if record.year), None),
        abstract=max((record.abstract for record in records), key=len),
        keywords=_union(record.keywords for record in records),
        references=_union(record.references for record in records),
        mentions=_byline(lead, others),
        organisations=max((record.organisations for record in records), key=len),
        editors=max((record.editors for record in records), key=len),
        incomplete=all(record.incomplete or not record.mentions for record in records)
        and any(record.incomplete for record in records),
        text=_first(record.text for record in records),
    )


def _precedence(record: Record) -> tuple[object, ...]:
    """The user's own record, else the longest byline; the content settles a tie, whatever the order."""
    content = msgspec.json.encode(replace(record, line=0))
    return (
        not record.user_id,
        record.id if record.user_id else "",
        -record.version,
        -len(record.mentions),
        content,
        record.line,
    )


def _first(values: Iterable[str]) -> str:
    return next(filter(None, values), "")


def _union(lists: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for values in lists for value in values))


def _byline(lead: Record, others: list[Record]) -> tuple[Mention, ...]:
    mentions = list(lead.mentions)
    end = max(mentions[-1].position + 1, len(mentions) + len(lead.organisations)) if mentions else 0
    for other in others:
        pairs = _pairs(mentions, other.mentions)
        for index, mention in enumerate(other.mentions):
            if other.user_id and other.id != lead.id:
                mention = replace(mention, aliases=(*mention.aliases, f"{other.id}#{mention.position}"))
            if index in pairs:
                mentions[pairs[index]] = _fuller(mentions[pairs[index]], mention)
            else:
                mentions.append(replace(mention, position=max(end, mention.position)))
                end = mentions[-1].position + 1
    return _without_repeated_aliases(mentions)


def _pairs(ours: list[Mention], theirs: tuple[Mention, ...]) -> dict[int, int]:
    """On bylines of one length that mostly agree, the odd name out is its counterpart, garbled or changed."""
    pairs = align(ours, theirs)
    if len(ours) == len(theirs) and all(index == at for index, at in pairs.items()):
        odd = [index for index in range(len(ours)) if index not in pairs]
        pairs |= {index: index for index in odd if _share_a_letter(ours[index], theirs[index])}
    return pairs


def _share_a_letter(a: Mention, b: Mention) -> bool:
    return a.given[:1] == b.given[:1] or a.family[:3].lower() == b.family[:3].lower()


def _without_repeated_aliases(mentions: list[Mention]) -> tuple[Mention, ...]:
    """Two files may give one id, and differ in its byline. An alias still names one mention."""
    holder = {alias: mention.position for mention in reversed(mentions) for alias in mention.aliases}
    return tuple(
        replace(mention, aliases=tuple(sorted({a for a in mention.aliases if holder[a] == mention.position})))
        for mention in mentions
    )


def _fuller(ours: Mention, theirs: Mention) -> Mention:
    return replace(
        max(ours, theirs, key=_name_fullness),
        position=ours.position,
        suffix=ours.suffix or theirs.suffix,
        dates=ours.dates or theirs.dates,
        affiliation=max(ours.affiliation, theirs.affiliation, key=len),
        email=ours.email or theirs.email,
        orcid=ours.orcid or theirs.orcid,
        vendor_id=ours.vendor_id or theirs.vendor_id,
        aliases=ours.aliases + theirs.aliases,
    )


def _name_fullness(mention: Mention) -> tuple[int, bool, bool]:
    """More letters, then mixed case, then accents. Müller is no shorter than Mueller."""
    name = mention.given + mention.family
    size = sum(map(str.isalpha, name)) + sum(map(name.lower().count, "äöüøåß"))
    return size, is_cased(mention.family), not name.isascii()
