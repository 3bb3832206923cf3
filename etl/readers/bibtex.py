"""BibTeX and BibLaTeX. An entry's key is not kept: it is often missing or repeated."""

import logging
import re
from collections.abc import Iterator

from bibtexparser import model
from bibtexparser.splitter import Splitter

from namesakes.etl import limits
from namesakes.etl.cleaning import find_doi
from namesakes.etl.drafts import Author, Draft, Item, ReadOptions, Skipped
from namesakes.etl.files import Source
from namesakes.etl.readers import wos
from namesakes.etl.readers.attribution import Byline
from namesakes.etl.readers.latex import from_latex

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # its failures are reported as Skipped

_OPENING = re.compile(r"^[ \t\ufeff]*@[A-Za-z]+[ \t]*[{(]", re.MULTILINE)
_PERSONAL = re.compile(r",|(?:^| )\w\. ")  # a comma or an initial
_WOS_ADDRESS = re.compile(r"((?:[^,;]+, [^,;]+; )*[^,;]+, [^,;]+), (.+)")


def recognises(head: str) -> bool:
    return _OPENING.search(head) is not None


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    macros: dict[str, str] = {}
    broken = None
    for line, chunk in _chunks(source, options):
        broken = None
        for block in Splitter(chunk).split().blocks:
            at = line + (block.start_line or 0)
            if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block  # a repeated key or field
            if isinstance(block, model.String):
                macros[block.key.lower()] = _value(block.value, macros)
            elif isinstance(block, model.Entry):
                fields = {field.key.lower(): _value(field.value, macros) for field in reversed(block.fields)}
                yield _draft(fields, at, block.raw or "")
            elif isinstance(block, model.ParsingFailedBlock):
                broken = at if chunk.count("{") > chunk.count("}") else None
                yield Skipped(
                    source.name, at, "a brace, a quotation mark or a comma is missing", block.raw or ""
                )
    if broken:
        raise source.truncated(f"the last entry, at line {broken}, is never closed")


def _chunks(source: Source, options: ReadOptions) -> Iterator[tuple[int, str]]:
    """An entry at a time, so that the file streams and a broken entry costs only itself."""
    lines: list[str] = []
    start, size = 1, 0
    for number, line in enumerate(source.lines(options.encoding), 1):
        if _OPENING.match(line):
            yield start, "".join(lines)
            lines, start, size = [], number, 0
        if not line.lstrip().startswith("%") or (line.count("{") != line.count("}") and "@" not in line):
            lines.append(line)
        size += len(line)
        if size > limits.RECORD:
            raise source.oversized()
    yield start, "".join(lines)


def _split(text: str, separator: str) -> list[str]:
    """At each separator that is outside braces and quotation marks."""
    parts, depth, start, quoted = [], 0, 0, False
    for found in re.finditer(rf'\\.|[{{}}"]|{separator}', text):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif found[0] == '"':
            quoted ^= depth == 0 and separator == "#"
        elif depth == 0 and not quoted and found[0][0] != "\\":
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:])]


def _value(text: str, macros: dict[str, str]) -> str:
    parts = _split(text, "#") if "#" in text else [text.strip()]
    value = "".join(
        part[1:-1] if part[:1] in '{"' else macros.get(part.lower(), part) for part in parts[:100]
    )
    return value[: limits.RECORD >> 4] if len(parts) > 1 else value


def _authors(text: str) -> list[Author]:
    """A name wholly in braces is not to be taken apart, which marks an organisation."""
    authors = []
    for name in filter(None, _split(" ".join(text.split()), r" (?:and|AND|And)(?= )")):
        printed = from_latex(name)
        braced = name[0] == "{" and name[1:2] != "\\" and len(_split(name, "[ ,]")) == 1 and name[-1] == "}"
        authors.append(Author(printed, organisation=braced and not _PERSONAL.search(printed)))
    return authors


def _draft(fields: dict[str, str], line: int, raw: str) -> Draft:
    def get(*keys: str) -> str:
        return from_latex(next(filter(None, map(fields.get, keys)), ""))

    authors = _authors(fields.get("author", ""))
    own = get("unique-id")
    if own.startswith(("WOS:", "ISI:")):
        _attribute(Byline(authors), get("affiliation"), get("author-email"), get("orcid-numbers"))
    return Draft(
        source_id=f"wos:{own[4:]}" if own.startswith(("WOS:", "ISI:")) else "",
        doi=get("doi") or (find_doi(get("url")) if "doi.org/" in fields.get("url", "") else ""),
        pmid=get("pmid"),
        title=get("title"),
        venue=get("journal", "journaltitle", "booktitle", "school"),
        year=get("year", "date"),
        abstract=get("abstract"),
        keywords=re.split("[,;]", get("keywords", "author_keywords")),
        references=[
            find_doi(cited).rstrip("]") for cited in get("cited-references").split("\n") if "10." in cited
        ],
        mentions=authors,
        editors=[editor.name for editor in _authors(fields.get("editor", ""))],
        line=line,
        raw=raw,
    )


def _attribute(byline: Byline, addresses: str, emails: str, orcids: str) -> None:
    """Web of Science's own fields, which have an entry on each line and no brackets round the names."""
    lines = [line.strip() for line in addresses.split("\n")]
    reprints = [line for line in lines if "author)," in line.lower()]
    named = filter(None, (_WOS_ADDRESS.fullmatch(line) for line in lines if line not in reprints))
    places = "; ".join(f"[{found[1]}] {found[2]}" for found in named)
    wos.attribute(
        byline, {"C1": places, "RP": "; ".join(reprints), "EM": emails, "OI": orcids.replace("\n", ";")}
    )
