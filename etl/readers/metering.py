"""A stream for parsers that pull their own input, which refuses a record past the limit on size."""

from collections.abc import Callable

from namesakes.etl import limits
from namesakes.etl.files import Source


class Metered:
    def __init__(self, source: Source, read: Callable[[int], bytes]) -> None:
        self.source = source
        self._read = read
        self._taken = 0

    def read(self, size: int) -> bytes:
        chunk = self._read(size)
        self._taken += len(chunk)
        if self._taken > limits.RECORD:
            raise self.source.oversized()
        return chunk

    def next_record(self) -> None:
        self._taken = 0
