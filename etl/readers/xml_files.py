"""XML as a stream of records, in constant memory. No DTD or entity is ever fetched."""

from collections.abc import Iterator
from html.entities import name2codepoint

from lxml import etree

from namesakes.etl.files import Source
from namesakes.etl.readers.metering import Metered

Element = etree._Element

_ENTITIES = "".join(f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if code > 127)


class _Offline(etree.Resolver):
    """Answers every request for something external: with HTML's entities if it is a DTD, else with nothing."""

    def resolve(self, url: str, public_id: str, context: object) -> object:  # type: ignore[override]
        return self.resolve_string(_ENTITIES if (url or "").endswith(".dtd") else " ", context)


def elements(source: Source, tags: tuple[str, ...]) -> Iterator[Element]:
    """Each element with one of these tags, which is emptied once the next is asked for."""
    with source.bytes() as raw:
        stream = Metered(source, raw.read)
        parser = etree.iterparse(stream, tag=tags, load_dtd=True, no_network=True, resolve_entities=True)
        parser.resolvers.add(_Offline())
        try:
            for _, element in parser:
                yield element
                stream.next_record()
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise source.truncated(" ".join(error.msg.split())) from None


def text(element: Element | None) -> str:
    """All the text inside, through any <i> and <sub>."""
    if element is None:
        return ""
    return "".join(element.itertext()) if len(element) else element.text or ""
