"""JSON in any wrapping: a record on each line, a list, one object, or an API's envelope around either."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import ijson
import msgspec

from namesakes.cypher.errors import NamesakesError
from namesakes.etl import limits
from namesakes.etl.drafts import Draft, Item, ReadOptions, Skipped, UnusableError
from namesakes.etl.files import Source
from namesakes.etl.readers import crossref, csl, native, openalex
from namesakes.etl.readers.metering import Metered

DIALECTS = [crossref, openalex, csl]  # what none of them recognises is taken as native

_ENVELOPES = ("message", "items", "results", "documents", "records", "data", "papers", "works")
_LISTS = {"", "message.items", *_ENVELOPES}
_OPENING = re.compile(r'\s*(?:\[\s*)*\{\s*["}]|\s*\[\s*\]\s*$')
_LINES = re.compile(r"\s*[\[{].*[\]}] *\n\s*[\[{]")  # one value ends its line, and another follows
_INDENTED = re.compile(r'\s*\{(?: *\n|.*[,\[{]\n *"|.*[\[{]\n +\{)')
_OBJECT_LINE = re.compile(r'^[ \t]*\{\s*".*\}[ \t]*,?[ \t]*$', re.MULTILINE)


def recognises(head: str) -> bool:
    """By its opening, or by a record on the second or third line, below a damaged one or a title."""
    return bool(_OPENING.match(head)) or any(map(_OBJECT_LINE.match, head.lstrip().split("\n", 3)[:3]))


def read(source: Source, options: ReadOptions, head: str) -> Iterator[Item]:
    path = None if _LINES.match(head) else _list_path(head)
    if path is None and not _INDENTED.match(head):
        return _read_lines(source, options)
    return _read_stream(source, options, path or "")


def _list_path(head: str) -> str | None:
    """Where the list of records lies, in ijson's notation, if the first value is or holds one."""
    with suppress(ijson.JSONError, UnicodeError):
        for path, event, _ in ijson.parse(head.encode(), buf_size=256):
            if event == "start_array" and path in _LISTS:
                return f"{path}.item".lstrip(".")
            if (event == "end_map" and not path) or path in ("id", "title", "DOI") or len(path) > 200:
                break
    return None


def _read_lines(source: Source, options: ReadOptions) -> Iterator[Item]:
    for number, line in enumerate(source.lines(options.encoding), 1):
        if not options.columns and (draft := native.clean_draft(line)):
            draft.line, draft.raw = number, line
            yield draft
        elif text := line.strip().strip("\ufeff\x1a,"):
            try:
                yield from items(_decode(text), source, options, number, text)
            except RecursionError:
                yield Skipped(source.name, number, "it is nested too deeply", text)
            except ValueError as error:
                if not line.endswith("\n") and text.startswith("{") and not text.endswith("}"):
                    raise source.truncated(f"line {number} stops inside a record") from None
                yield Skipped(source.name, number, f"it is not JSON ({getattr(error, 'msg', error)})", text)


def _decode(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.MsgspecError:
        return json.loads(text, strict=False)  # slower, but takes Python's NaN and lone surrogates


class _Shallow(Metered):
    """ijson's memory grows with the square of the depth, so brackets are counted before it sees them."""

    _depth = 0

    def read(self, size: int) -> bytes:
        chunk = super().read(size)
        self._depth += chunk.count(b"[") + chunk.count(b"{") - chunk.count(b"]") - chunk.count(b"}")
        if self._depth > limits.NESTING:
            raise NamesakesError(
                f"{self.source.name} is nested over {limits.NESTING:,} deep, the limit: is it damaged?"
            )
        return chunk

    def next_record(self) -> None:
        super().next_record()
        self._depth = 0


def _read_stream(source: Source, options: ReadOptions, path: str) -> Iterator[Item]:
    number = 0
    with source.text(options.encoding) as text:
        stream = _Shallow(source, lambda size: text.read(size).encode())
        values = ijson.items(stream, path, multiple_values=True, use_float=True, buf_size=1 << 13)
        try:
            for number, value in enumerate(values, 1):
                stream.next_record()
                yield from items(value, source, options, number, "")
        except (ijson.JSONError, RecursionError) as error:
            if re.search(r"[:,] *(?:NaN|-?Infinity)\b", str(error)):
                raise NamesakesError(
                    f"{source.name} has NaN or Infinity, which are not JSON: write null, or use JSON Lines."
                ) from None
            cause = str(error).partition("\n")[0].partition("\\n")[0]
            raise source.truncated(f"its JSON breaks off after {number:,} records: {cause}") from None


def items(value: object, source: Source, options: ReadOptions, line: int, raw: str) -> Iterator[Item]:
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        for item in value:
            yield from items(item, source, options, line, "")
    elif (inner := _contents(value)) is not None:
        if inner:
            yield from items(inner, source, options, line, "")
    else:
        try:
            draft = _draft(value, options)
            draft.line, draft.raw = line, raw
            yield draft
        except UnusableError as error:
            yield Skipped(
                source.name, line, str(error), raw or json.dumps(value, ensure_ascii=False, default=str)
            )


def _contents(value: object) -> object:
    """What an envelope holds; None for anything else."""
    if not isinstance(value, dict) or not value.keys().isdisjoint(("title", "mentions", "authors", "DOI")):
        return None
    return next((value[key] for key in _ENVELOPES if isinstance(value.get(key), list | dict)), None)


def _draft(value: object, options: ReadOptions) -> Draft:
    if not isinstance(value, dict):
        raise UnusableError("it is not a JSON object")
    for dialect in DIALECTS:
        if "mentions" not in value and dialect.recognises(value):
            return dialect.draft(value)
    return native.draft(value, options.columns)
