"""Where partitions of the work run: on this machine's cores, or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from numba import config

from namesakes.cypher.errors import NamesakesError

log = logging.getLogger(__name__)

Part = TypeVar("Part")
Result = TypeVar("Result")

THREADS: int = config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]  # the cores that this process may use
MOST_AWAY = 32  # partitions that are out at once; each takes memory here until it is back


def in_threads(
    function: Callable[[Part], Result], parts: Iterable[Part], count: int = THREADS
) -> list[Result]:
    threads = ThreadPoolExecutor(count)
    try:
        return list(threads.map(function, parts))
    finally:
        threads.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Workers:
    """Other processes, or with no `executor` this one's threads."""

    executor: Executor | None = None
    count: int = THREADS

    def run(self, cut: Callable[[Part], Callable[[], Result]], parts: Iterable[Part]) -> list[Result]:
        """`cut` makes of each part a job that holds all it needs. Only the jobs under way are in memory."""

        def done(part: Part) -> Result:
            job = cut(part)
            return self.executor.submit(job).result() if self.executor else job()

        return in_threads(done, parts, self.count)


HERE = Workers()


@contextmanager
def workers(scheduler: str | None) -> Iterator[Workers]:
    if not scheduler:
        yield HERE
        return
    try:
        import dask
        import distributed
        from distributed.comm import CommClosedError
    except ImportError as error:
        raise NamesakesError("--scheduler needs Dask: pip install 'namesakes[dask]'") from error
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NamesakesError(
            f"No Dask scheduler answers at {scheduler}. Start it, or check the address."
        ) from error
    # A job's arrays travel with it, so the scheduler can hand it on when a worker dies.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
        try:
            if not client.nthreads():
                log.info("Waiting for a worker to join the scheduler at %s.", scheduler)
                client.wait_for_workers(1)
            count = min(max(sum(client.nthreads().values()), THREADS) + 1, MOST_AWAY)
            yield Workers(client.get_executor(pure=False), count)
        except (distributed.KilledWorker, CancelledError, CommClosedError) as error:
            raise NamesakesError(
                f"The Dask cluster at {scheduler} did not finish a partition. Check that its scheduler runs "
                "and that its workers have memory to spare, or leave out --scheduler."
            ) from error
