"""What RIS, MEDLINE and Web of Science's text share: a tag opens a field, and other lines continue it."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

from namesakes.etl import limits
from namesakes.etl.drafts import Draft, ReadOptions
from namesakes.etl.files import Source

_TYPESET = str.maketrans(
    "\xa0–—", " --"
)  # what a web page or a word processor makes of a tag's spaces and dash


class Tagged(Struct):
    line: int
    fields: list[tuple[str, list[str]]]  # each tag, in order, with its lines
    unclosed: bool = False  # the file ends, at the end of a line, before the closing tag

    def all(self, *tags: str) -> list[str]:
        return [" ".join(lines).strip() for tag, lines in self.fields if tag in tags]

    def first(self, *tags: str) -> str:
        """The value of the first of these tags that has one."""
        return next((value for tag in tags for value in self.all(tag) if value), "")

    def placed(self, draft: Draft) -> Draft:
        draft.line = self.line
        return draft


def tagged_records(
    source: Source, options: ReadOptions, field: re.Pattern[str], opens: Collection[str], closes: str = ""
) -> Iterator[Tagged]:
    """`field` matches a tag and its value. Where no tag `closes` a record, the next one's opening does."""
    record, size, after_blank, whole_line = None, 0, True, True
    for number, line in enumerate(source.lines(options.encoding), 1):
        whole_line = line.endswith("\n")
        line = line.rstrip().lstrip("\ufeff")  # joined exports keep their byte-order marks
        size += len(line)
        if size > limits.RECORD:
            raise source.oversized()
        if not line[:7].isascii():
            line = line[:7].translate(_TYPESET) + line[7:]
        if found := field.match(line):
            tag = found[1]
            if tag in opens and (closes or after_blank or (record and record.fields[0][0] == tag)):
                if record:
                    yield record
                record, size = Tagged(number, []), 0
            if record and tag == closes:
                yield record
                record = None
            elif record:
                record.fields.append((tag, [found[2] or ""]))
            elif tag in ("AU", "TI"):  # the opening tag is missing
                record = Tagged(number, [(tag, [found[2] or ""])])
        elif record and line:
            record.fields[-1][1].append(line.lstrip())
        after_blank = not line
    if record:
        record.unclosed = bool(closes)
        yield record
        if closes and not whole_line:
            raise source.truncated(f"the last record, at line {record.line}, has no {closes} line")
