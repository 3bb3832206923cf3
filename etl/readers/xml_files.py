"""XML as a stream of records, in constant memory. No DTD or external entity is ever loaded."""

import re
from collections.abc import Iterator
from functools import partial
from html.entities import name2codepoint
from typing import IO, TypeAlias

from lxml import etree

from namesakes.etl.files import Source
from namesakes.etl.readers.metering import Metered

Element: TypeAlias = etree._Element

# DBLP writes "&ouml;", which only its DTD defines. Such entities are put as numbers before parsing.
_NUMERIC = {f"&{name};".encode(): b"&#%d;" % code for name, code in name2codepoint.items()}
_ENTITY = re.compile(rb"&\w{2,8};")


def elements(source: Source, tags: tuple[str, ...]) -> Iterator[Element]:
    """Each element with one of these tags, which is emptied once the next is asked for."""
    with source.bytes() as raw:
        stream = Metered(source, partial(_read, raw))
        parser = etree.iterparse(
            stream, tag=tags, load_dtd=False, no_network=True, resolve_entities="internal"
        )
        try:
            for _, element in parser:
                yield element
                stream.next_record()
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise source.truncated(" ".join(error.msg.split())) from None


def text(element: Element | None) -> str:
    """All the text inside, through any <i> and <sub>."""
    if element is None:
        return ""
    return "".join(element.itertext()) if len(element) else element.text or ""


def _read(raw: IO[bytes], size: int) -> bytes:
    chunk = raw.read(size)
    for _ in range(9):  # to the end of an entity that the chunk would cut
        if re.search(rb"&\w*\Z", chunk[-9:]):
            chunk += raw.read(1)
    return _ENTITY.sub(lambda entity: _NUMERIC.get(entity[0], entity[0]), chunk)
