"""The files behind the paths that a user names, opened whatever their packing."""

import codecs
import gzip
import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, cast

import webencodings

from namesakes.cypher.errors import NamesakesError
from namesakes.etl import limits
from namesakes.etl.cleaning import storable


@dataclass(frozen=True)
class Source:
    """A file, one member of a zip archive, or bytes that stand for a file."""

    path: Path
    member: str = ""
    named: bool = True  # by the user, and not merely found in a folder or an archive
    content: bytes | None = field(default=None, repr=False)  # with it, `path` is only a name

    @property
    def name(self) -> str:
        return storable(f"{self.path}/{self.member}" if self.member else str(self.path))

    @property
    def size(self) -> int:
        """Roughly, in bytes once unpacked. For a member, that of its whole archive."""
        packed = self.member or self.path.suffix.lower() == ".gz"
        return (self.path.stat().st_size if self.content is None else len(self.content)) * (
            6 if packed else 1
        )

    @contextmanager
    def bytes(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(
                self.path.open("rb") if self.content is None else io.BytesIO(self.content)
            )
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(stream))
                if archive.getinfo(self.member).flag_bits & 1:
                    raise NamesakesError(f"{self.name} is protected by a password: unpack it first.")
                stream = stack.enter_context(archive.open(self.member))
            gzipped = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            yield cast(IO[bytes], stack.enter_context(gzip.open(stream))) if gzipped else stream

    @contextmanager
    def text(self, encoding: str | None, errors: str = "strict") -> Iterator[IO[str]]:
        """The text, with every kind of line end as a newline. A byte-order mark overrules `encoding`."""
        codec = codecs.lookup(encoding or "utf-8")
        with self.bytes() as stream:
            _, found = webencodings.decode(stream.read(3), webencodings.Encoding(codec.name, codec))
            stream.seek(0)
            text = io.TextIOWrapper(stream, found.codec_info.name, errors)
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text

    def lines(self, encoding: str | None) -> Iterator[str]:
        with self.text(encoding) as text:
            while line := text.readline(limits.RECORD):
                if len(line) == limits.RECORD:
                    raise self.oversized()
                yield line

    def oversized(self) -> NamesakesError:
        return NamesakesError(
            f"{self.name} has a record of over {limits.RECORD >> 20} MB, the limit: is it damaged?"
        )

    def truncated(self, sign: str) -> NamesakesError:
        return NamesakesError(f"{self.name} is truncated or damaged ({sign}): download or export it again.")


def sources(paths: Iterable[str | os.PathLike[str] | Source]) -> Iterator[Source]:
    """Each file once, in the order given; those of a folder or an archive in the order of their names."""
    seen = set()
    for path in paths:
        try:
            found = [path] if isinstance(path, Source) else list(_sources(Path(path)))
        except OSError as error:
            raise NamesakesError(f"Cannot read {error.filename}: {error.strerror}. Check the path.") from None
        if not found:
            raise NamesakesError(f"{path} holds no files: name an export, or a folder of them.")
        for source in found:
            if source.name not in seen:
                seen.add(source.name)
                yield source


def _sources(path: Path) -> Iterator[Source]:
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if file.is_file() and not _is_clutter(file.relative_to(path)):
                yield from _members(Source(file.resolve(), named=False))
    elif path.exists() and not path.is_file():
        raise NamesakesError(f"{path} is a pipe or a device: save its contents to a file and name that.")
    else:
        yield from _members(Source(path.resolve()))


def _members(source: Source) -> Iterator[Source]:
    with source.path.open("rb") as stream:
        zipped = stream.read(2) == b"PK" and zipfile.is_zipfile(stream)
    if not zipped:
        yield source
        return
    try:
        with zipfile.ZipFile(source.path) as archive:
            names = archive.namelist()
    except zipfile.BadZipFile as error:
        raise source.truncated(str(error)) from None
    if "[Content_Types].xml" in names or "mimetype" in names:  # an office document
        yield source
        return
    members = sorted(name for name in names if not name.endswith("/") and not _is_clutter(Path(name)))
    yield from (Source(source.path, name, named=source.named and len(members) == 1) for name in members)


def _is_clutter(path: Path) -> bool:
    """Hidden files, Excel's locks, what macOS adds to an archive, and the DTD that lies beside dblp.xml."""
    return path.suffix == ".dtd" or any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
