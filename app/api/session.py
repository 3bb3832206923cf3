"""The connection, the write lock and the clock that all verbs share."""

import gc
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from neo4j.exceptions import ServiceUnavailable, SessionExpired

from namesakes.cypher.graph import Graph
from namesakes.cypher.schema import Mark
from namesakes.server.connection import connect, explained
from namesakes.server.locks import writing

if TYPE_CHECKING:
    from namesakes.pipeline import Pipeline
    from namesakes.resolver.settings import Embedding, Linking
    from namesakes.stages import Stages

log = logging.getLogger(__name__)
status = logging.getLogger("namesakes.status")  # what is going on now; an empty message when nothing is


@contextmanager
def working_hard() -> Iterator[None]:
    """Tunes the interpreter for a run.

    It makes millions of lasting objects, which the garbage collector would keep walking over. And the thread
    that talks to Neo4j would wait 5 ms after each system call for one that is computing.
    """
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    gc.set_threshold(2_000_000)
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


class Session:
    """Connects when first asked something: to NEO4J_URI, or else to the workspace's own database."""

    def __init__(self, workspace: str | Path = ".namesakes") -> None:
        self.workspace = Path(workspace)
        self.seconds: dict[str, float] = {}  # that each stage took when it last ran
        self._stage = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def close(self) -> None:
        if graph := self.__dict__.pop("graph", None):
            graph.driver.close()

    @cached_property
    def graph(self) -> Graph:
        return connect(self.workspace)

    @contextmanager
    def _reading(self) -> Iterator[Mark]:
        """Refuses a database that is not ours or is too new, and puts the server's errors in plain words."""
        with explained(self.workspace):
            yield self._mark(create=False)

    @contextmanager
    def _writing(self) -> Iterator[Mark]:
        with writing(self.workspace), explained(self.workspace):
            yield self._mark(create=True)

    def _mark(self, *, create: bool) -> Mark:
        try:
            return Mark(self.graph, create=create)
        except (ServiceUnavailable, SessionExpired):
            self.close()  # the database has stopped since the last call, or come back on another port
            return Mark(self.graph, create=create)

    @contextmanager
    def _stages(self) -> Iterator["Stages"]:
        from namesakes.stages import Stages

        with working_hard(), self._writing() as mark, Stages(mark).running() as stages:
            yield stages

    @contextmanager
    def _pipeline(
        self, embedding: "Embedding | None" = None, linking: "Linking | None" = None
    ) -> Iterator["Pipeline"]:
        with self._stages() as stages:
            yield self._pipeline_on(stages, embedding, linking)

    def _pipeline_on(
        self,
        stages: "Stages",
        embedding: "Embedding | None",
        linking: "Linking | None",
        scheduler: str | None = None,
    ) -> "Pipeline":
        """Settings that are not given stay as they last were."""
        from namesakes.pipeline import Pipeline, last_choice  # slow to import, and questions do without
        from namesakes.resolver.executors import workers
        from namesakes.resolver.settings import Embedding, Linking

        with workers(scheduler):
            pass  # a wrong address is found before the long stages
        embedding = embedding or last_choice(stages.mark, Embedding)
        linking = linking or last_choice(stages.mark, Linking)
        return Pipeline(stages, self.workspace, self._timed, embedding, linking, scheduler)

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        began, outer, self._stage = time.perf_counter(), self._stage, stage
        status.debug("%s", stage)
        try:
            yield
        finally:
            self._stage = outer
            status.debug("%s", outer)
        self.seconds[stage] = time.perf_counter() - began
        log.info("%-12s %5.1f s", stage, self.seconds[stage])
