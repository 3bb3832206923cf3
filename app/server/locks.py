"""One writer at a time in a workspace."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from namesakes.cypher.errors import NamesakesError

log = logging.getLogger(__name__)


@cache
def write_lock(workspace: Path) -> FileLock:
    return FileLock(workspace / "write.lock")


@contextmanager
def writing(workspace: Path, *, wait: bool = True) -> Iterator[None]:
    """Waits for any other writer to finish, or refuses. It nests in one thread, and dies with its process."""
    workspace.mkdir(parents=True, exist_ok=True)
    lock = write_lock(workspace.resolve())
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        busy = f"Another command is writing to {workspace}."
        if not wait:
            raise NamesakesError(f"{busy} Try again when it has finished.") from None
        log.info("%s Waiting for it to finish; Ctrl-C gives up.", busy)
        held = lock.acquire()
    with held:
        yield
