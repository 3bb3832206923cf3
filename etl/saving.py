"""Writes a small file that is already in memory."""

from pathlib import Path

from namesakes.cypher.errors import NamesakesError


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise NamesakesError(f"Cannot write {path}: {error.strerror}. Try another place.") from None
