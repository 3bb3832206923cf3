"""Which reader takes a file, judged by how it begins."""

from collections.abc import Iterator

from namesakes.etl.drafts import Item, ReadOptions, UnrecognisedError
from namesakes.etl.files import Source
from namesakes.etl.readers import json_files

READERS = [json_files]


def drafts(source: Source, options: ReadOptions) -> Iterator[Item]:
    with source.text(options.encoding, errors="replace") as text:
        head = text.read(1 << 18)
    for reader in READERS:
        if reader.recognises(head):
            return reader.read(source, options, head)
    raise UnrecognisedError("its format is not recognised")
