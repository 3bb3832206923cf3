"""Records that are read before their turn."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from namesakes.etl.loading import Item

MOST = 200_000  # records that are read while the database starts


class Waiting:
    """Yields what `items` would, and fails where it would."""

    def __init__(self, items: Iterator[Item]) -> None:
        self._items = items
        self.held: deque[Item] = deque()
        self.failure: Exception | None = None

    def __iter__(self) -> Iterator[Item]:
        while self.held:
            yield self.held.popleft()
        if self.failure:
            raise self.failure
        yield from self._items

    def read(self, enough: Event | None = None) -> None:
        """Holds them all, or those that come until there are `enough`."""
        try:
            for item in self._items:
                self.held.append(item)
                if enough and (enough.is_set() or len(self.held) >= MOST):
                    return
        except Exception as failure:
            self.failure = failure

    @contextmanager
    def reading_meanwhile(self, then: Callable[[], object]) -> Iterator[None]:
        """Reads during the block, and calls `then` if there is time left."""

        def prepare() -> None:
            self.read(enough)
            if not enough.is_set():
                then()

        enough = Event()
        reader = Thread(target=prepare, daemon=True)
        reader.start()
        try:
            yield
        finally:
            enough.set()
        reader.join()
