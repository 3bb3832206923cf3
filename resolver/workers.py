"""The side of a Dask worker."""

import uuid
from collections.abc import Callable
from typing import Any

from distributed import WorkerPlugin, get_worker


class Shared(WorkerPlugin):
    """Holds what all partitions of one run read."""

    def __init__(self, value: object) -> None:
        self.name, self.value = f"namesakes-{uuid.uuid4().hex}", value


def call(shared: str, function: Callable[[Any, Any], Any], part: object) -> object:
    plugin: Any = get_worker().plugins[shared]
    return function(plugin.value, part)
