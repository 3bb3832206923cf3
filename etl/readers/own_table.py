"""A user's own table, with a row for each document or for each mention."""

import re
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter

from namesakes.cypher.errors import NamesakesError
from namesakes.etl import limits
from namesakes.etl.author_lists import split_authors
from namesakes.etl.cleaning import find_doi, plain
from namesakes.etl.columns import NAME_FIELDS, header_key, match_columns
from namesakes.etl.drafts import Author, Draft, Item, Note, ReadOptions, Skipped
from namesakes.etl.files import Source
from namesakes.etl.readers.habits import Habits
from namesakes.etl.readers.rows import Row, parallel
from namesakes.etl.readers.spool import Spool
from namesakes.etl.sameness import is_telling, squeezed

PLAIN = ("id", "doi", "pmid", "title", "venue", "year", "abstract", "text")  # fields of one value

_NUMBERED = re.compile(r"author(?:name)?\d{1,4}")  # Author 1, Author 2
_EITHER = ("author", "creator", "autor", "auteur")  # headers of one name or of a whole byline
_ROW_IDS = (
    "rows of one paper have different ids, so each is a document without coauthors: "
    "if the ids are the rows' own, name the paper's column with --column id=HEADER"
)

_Entry = tuple[Row, list[Author]]


def recognises(keys: list[str], chosen: Mapping[str, str]) -> bool:
    fields = match_columns(keys, chosen).keys()
    chains = "text" in fields and fields <= {"id", "text", "kind"}
    return bool(fields & NAME_FIELDS) or chains or any(map(_NUMBERED.fullmatch, keys))


def read(
    body: Iterable[Row | Skipped], header: list[str], source: Source, options: ReadOptions
) -> Iterator[Item]:
    keys = list(map(header_key, header))
    fields = match_columns(keys, options.columns)
    if {"title", "venue"} & fields.keys() and "text" not in options.columns:
        fields.pop("text", None)  # a paper's full text, not a chain's
    if repeated := [field for field, key in fields.items() if keys.count(key) > 1 and field != "name"]:
        raise NamesakesError(f"{source.name} has two columns for the {repeated[0]}: rename or delete one.")
    yield from (Note(source.name, 0, note) for note in _notes(fields, header, options))

    columns = {field: keys.index(key) for field, key in fields.items()}
    spread = [at for at, key in enumerate(keys) if _NUMBERED.fullmatch(key) or key == fields.get("name")]
    if "authors" in columns or spread in ([], [columns.get("name")]):
        spread = []
    else:  # a column for each author: they are joined in a new first one
        columns = {field: at + 1 for field, at in columns.items()} | {"authors": 0}
    habits = Habits(one_name="authors" not in columns and fields.get("name") not in _EITHER)
    with Spool(columns) as spool:
        failure = None
        try:
            for row in body:
                if isinstance(row, Skipped):
                    yield row
                    continue
                if spread:
                    row.cells.insert(0, "".join(f"{row.cells[at]};" for at in spread if at < len(row.cells)))
                row.columns = columns
                habits.observe(row)
                spool.add(_document(row), row)
        except (NamesakesError, EOFError) as error:  # the rows before a break are still good
            failure = error
        for rows in spool.groups():
            yield from (_draft(paper, habits) for paper in _papers(rows, habits))
        if habits.has_row_ids:
            yield Note(source.name, 0, _ROW_IDS)
        if failure:
            raise failure


def _notes(fields: dict[str, str], header: list[str], options: ReadOptions) -> Iterator[str]:
    keys = list(map(header_key, header))
    for field, name in options.columns.items():
        if header_key(name) not in keys:
            yield f"it has no column {name!r}, which --column names for the {field}"
    used = {"", *fields.values(), *filter(_NUMBERED.fullmatch, keys)}
    if unused := [name.strip()[:40] for name in header if header_key(name) not in used]:
        yield f"columns not used (see --column): {', '.join(unused[:20])}"
    if "affiliation" not in fields and "text" not in fields:
        absent = "affiliations" if "orcid" in fields else "affiliations or author ids"
        yield f"it has no {absent}, which help to tell namesakes apart"


def _document(row: Row) -> object:
    """What the rows of one document have in common; None for a row that continues the one above it."""
    if identifier := row.get("id"):
        return "id", identifier
    identifier = find_doi(row.get("doi")) or row.get("pmid")
    if "authors" in row.columns or row.columns.keys().isdisjoint(PLAIN):
        return row.line
    described = [row.get(field) for field in ("title", "year", "venue", "text")]
    if not (identifier or any(described)):  # merged cells, or values written on the first row only
        return None
    return identifier or (described if row.get("title", "text") else row.line)


def _papers(rows: list[Row], habits: Habits) -> Iterable[list[_Entry]]:
    """Rows that belong together make one document, unless they have different titles or each a byline."""
    if len(rows) == 1:
        return [[(rows[0], _authors(rows[0], habits.one_name, habits.inverted))]]
    papers: dict[object, list[_Entry]] = {}
    title, run, last_line = _first(rows, "title"), 0, 0
    places = {row.number("position") for row in rows} - {None}
    one_byline = len(places) == len(rows) and rows[0].get("id", "doi", "pmid")  # even if a title has a slip
    unsure = not (rows[0].get("id", "doi", "pmid") or is_telling(title))
    for row in rows:
        authors = _authors(row, habits.one_name, habits.inverted or "authors" not in row.columns)
        title = title if one_byline else row.get("title") or title
        run += unsure and row.line > last_line + 2  # "Editorial" again, further down, is another one
        key = row.line if len(authors) > 1 and "authors" in row.columns else (squeezed(plain(title)), run)
        papers.setdefault(key, []).append((row, authors))
        last_line = row.line
    return papers.values()


def _first(rows: list[Row], field: str) -> str:
    return next(filter(None, (row.get(field) for row in rows)), "") if field in rows[0].columns else ""


def _draft(paper: list[_Entry], habits: Habits) -> Draft:
    rows = [row for row, _ in paper]
    kind = rows[0].get("kind").lower()
    keywords = [entry for row in rows for entry in row.entries("keywords")]
    return Draft(
        **{field: _first(rows, field) for field in PLAIN},  # type: ignore[arg-type]
        kind=kind if kind in ("paper", "chain") else "",
        keywords=keywords[0].split(",") if len(set(keywords)) == 1 else keywords,
        references=[entry for row in rows for entry in row.entries("references")],
        editors=split_authors(_first(rows, "editors")),
        mentions=_byline(paper, habits.from_zero),
        line=rows[0].line,
        raw="" if rows[0].get("title") else rows[0].raw,
    )


def _byline(paper: list[_Entry], keep_gaps: bool) -> list[Author]:
    """In the order of the positions. A name repeated at one position gives a further affiliation."""
    positions = [at for row, _ in paper if (at := row.number("position")) is not None]
    if len(positions) < len(paper):
        return [author for _, authors in paper for author in authors]
    byline: list[Author] = []
    previous = None
    for position, (_, authors) in sorted(zip(positions, paper, strict=True), key=itemgetter(0)):
        place = position, [(author.name, author.given, author.family) for author in authors]
        if place == previous and authors:
            places = dict.fromkeys([byline[-1].affiliation, authors[-1].affiliation])
            byline[-1].affiliation = "; ".join(filter(None, places))
        else:
            gap = min(position, limits.AUTHORS) - len(byline) if keep_gaps else 0
            byline += [Author()] * gap + authors
        previous = place
    return byline


def _authors(row: Row, one_name: bool, inverted: bool) -> list[Author]:
    given = f"{row.cell('given')} {row.get('middle')}".strip()
    family = row.cell("family")  # as it stands, since Nan and Na are names
    if row.get("authors") or not (row.get("family", "given") or (one_name and ";" not in row.get("name"))):
        names, given, family = split_authors(row.get("authors", "name"), inverted), "", ""
    else:
        names = [row.get("name")] if row.get("name", "family", "given") else []
    if len(names) == 1:
        start, end = row.number("start"), row.number("end")
        suffix, place, email, orcid = map(row.get, ("suffix", "affiliation", "email", "orcid"))
        return [Author(names[0], given, family, suffix, place, email, orcid, start=start, end=end)]
    places, emails, orcids = (
        parallel(row.entries(key), len(names)) for key in ("affiliation", "email", "orcid")
    )
    if len(row.entries("affiliation")) == 1:
        places = [row.get("affiliation")] * len(names)
    return [
        Author(name, affiliation=place, email=email, orcid=orcid)
        for name, place, email, orcid in zip(names, places, emails, orcids, strict=True)
    ]
