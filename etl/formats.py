"""Which reader takes a file, judged by how it begins."""

import re
from collections.abc import Iterator

from namesakes.etl.drafts import Item, ReadOptions, UnrecognisedError
from namesakes.etl.files import Source
from namesakes.etl.readers import bibtex, dblp, json_files, medline, pubmed, ris, tables, wos

# Each has `recognises(head)` and `read(source, options, head)`. What none recognises is tried as a table.
READERS = [json_files, pubmed, dblp, ris, medline, wos, bibtex]

_HEAD = 1 << 16
_UNSUPPORTED = {
    r"\s*\Z": "it is empty",
    r"\s*%0 ": "it is in EndNote's tagged format: export it as RIS instead",
    r"\s*RT [A-Z]": "it is in RefWorks' tagged format: export it as RIS instead",
    r"(?is)\s*(<\?xml.{0,200}?)?<(!doctype )?html": "it is a web page: download the export again",
    r"\s*<[?!\w]": "it is XML, but neither PubMed's nor DBLP's: export it as RIS or CSV instead",
    r'(.*\n){1,3}[\[{]\s*\n\s*["{]': "it is JSON with text above it: delete all before its first bracket",
    "%PDF": "it is a PDF: export the records from their database instead",
    "(?s).{2,4}\x11.{1,3}\x1a": "it is an old or a locked Excel file: save it as XLSX, with no password",
    "(?s).{257}ustar|BZh.1AY|7z|.7zXZ|Rar!": "it is an archive other than zip or gzip: unpack it first",
    "(?s)(.\0){4}|(\0.){4}": "it is UTF-16 with no byte-order mark: add --encoding utf-16-le (or utf-16-be)",
}


def drafts(source: Source, options: ReadOptions) -> Iterator[Item]:
    head = _head(source, options)
    if head.startswith(("PK\x03\x04", "PAR1")):
        return tables.read(source, options, head)
    for reader in READERS:
        if reader.recognises(head):
            return reader.read(source, options, head)
    for pattern, cause in _UNSUPPORTED.items():
        if re.match(pattern, head):
            raise UnrecognisedError(cause)
    if head[:1000].count("\0") > 2:
        raise UnrecognisedError("it is not text, XLSX or Parquet: export the records as RIS or CSV")
    return tables.read(source, options, head)


def _head(source: Source, options: ReadOptions) -> str:
    pieces: list[str] = []
    with source.text(options.encoding, errors="replace") as text:
        try:
            pieces.extend(text.read(1 << 10) for _ in range(_HEAD >> 10))
        except EOFError:  # a truncated gzip file: its reader says so, after the records that are whole
            if not pieces:
                raise
    return "".join(pieces)
