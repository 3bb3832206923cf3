"""Where partitions of the work run: on this machine's cores, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from numba import config

from namesakes.cypher.errors import NamesakesError

Result = TypeVar("Result")

Executor = Callable[[Callable[[Any, Any], Any], Iterable[Any]], list[Any]]
"""Calls a pure function with what all partitions share and with each partition; results are in order."""

THREADS: int = config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]  # the cores that this process may use


def in_threads(function: Callable[[Any], Result], parts: Iterable[Any]) -> list[Result]:
    """The heavy loops release the GIL, and threads need no copy of the corpus."""
    threads = ThreadPoolExecutor(THREADS)
    try:
        return list(threads.map(function, parts))
    finally:
        threads.shutdown(cancel_futures=True)


@contextmanager
def executor(shared: object, scheduler: str | None) -> Iterator[Executor]:
    if scheduler:
        with _cluster(shared, scheduler) as remote:
            yield remote
    else:
        yield lambda function, parts: in_threads(lambda part: function(shared, part), parts)


@contextmanager
def _cluster(shared: object, scheduler: str) -> Iterator[Executor]:
    try:
        import distributed

        from namesakes.resolver.workers import Shared, call
    except ImportError as error:
        raise NamesakesError("--scheduler needs Dask: pip install 'namesakes[dask]'") from error
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NamesakesError(
            f"No Dask scheduler answers at {scheduler}. Start it, or check the address."
        ) from error
    with client:
        plugin = Shared(shared)
        client.register_plugin(plugin)  # unlike scattered data, this reaches a worker that joins later
        try:
            yield lambda function, parts: client.gather(
                [client.submit(call, plugin.name, function, part, pure=False) for part in parts]
            )
        finally:
            client.unregister_worker_plugin(plugin.name)
