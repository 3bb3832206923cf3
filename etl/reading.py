"""Any supported file as a stream of records, recognised by its content."""

import csv
import gzip
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator

import msgspec

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.cleaning import storable
from namesakes.etl.drafts import Draft, Item, Note, ReadOptions, Skipped, UnrecognisedError, UnusableError
from namesakes.etl.files import Source, sources
from namesakes.etl.finishing import derived_id, finish
from namesakes.etl.formats import drafts
from namesakes.etl.records import Record
from namesakes.etl.sameness import is_telling

__all__ = ["Note", "ReadOptions", "Skipped", "Source", "read", "sources"]


def read(source: Source, options: ReadOptions | None = None) -> Iterator[Record | Skipped | Note]:
    """The file's records, what was skipped, and warnings.

    A file that is truncated, unrecognised or without a usable record raises NamesakesError, after what was
    good in it. An unrecognised file that merely lay in a folder or an archive is one Skipped, at line 0.
    """
    options = options or ReadOptions()
    usable = False
    first_skipped = None
    repeats: Counter[str] = Counter()
    warnings: list[str] = []
    try:
        for item in _drafts(source, options):
            result = _finished(item, source, options, warnings) if isinstance(item, Draft) else item
            if isinstance(result, Record):
                usable = True
                result.id = result.id or _new_id(result, repeats)
                yield from (Note(source.name, result.line, warning) for warning in warnings)
            elif isinstance(result, Skipped):
                result.raw = storable(result.raw)
                first_skipped = first_skipped or result
            warnings.clear()
            yield result
    except UnrecognisedError as error:
        if source.named:
            raise NamesakesError(f"{source.name}: {error}.") from None
        yield Skipped(source.name, 0, str(error))
        return
    if not usable:
        cause = f"at line {first_skipped.line}, {first_skipped.reason}" if first_skipped else "it lists none"
        advice = "" if ": " in cause else " Check the file or its export."  # or the cause names its remedy
        raise NamesakesError(f"{source.name} has no usable record ({cause}).{advice}")


def _finished(draft: Draft, source: Source, options: ReadOptions, warnings: list[str]) -> Record | Skipped:
    try:
        record = finish(draft, warnings.append)
        if options.needs_names and record.text and not record.mentions:
            raise UnusableError("it is a chain with text but no names: add --ner MODEL to find them")
        return record
    except UnusableError as error:
        return Skipped(source.name, draft.line, str(error), draft.raw or str(msgspec.to_builtins(draft)))


def _new_id(record: Record, repeats: Counter[str]) -> str:
    """Equal records with a telling title are one paper. Two "Editorial"s may not be, and are numbered."""
    derived = derived_id(record)
    if is_telling(record.title):
        return derived
    repeats[derived] += 1
    return derived if repeats[derived] == 1 else f"{derived}-{repeats[derived]}"


def _drafts(source: Source, options: ReadOptions) -> Iterator[Item]:
    """The reader's output, with the failures that all formats share put in the user's terms."""
    try:
        yield from drafts(source, options)
    except UnicodeError as error:
        if "end of data" in str(error) or "truncated" in str(error):
            raise source.truncated("it ends inside a character") from None
        raise NamesakesError(
            f"{source.name} is not {options.encoding or 'UTF-8'} text: name its encoding with --encoding "
            "(cp1252 for a file from Excel on Windows), or save it as UTF-8."
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, csv.Error) as error:
        raise source.truncated(str(error)) from None
    except NotImplementedError as error:  # zipfile's word for a compression that it lacks
        raise NamesakesError(f"Cannot read {source.name} ({error}): unpack it first.") from None
    except OSError as error:
        raise NamesakesError(f"Cannot read {source.name}: {error.strerror or error}.") from None
