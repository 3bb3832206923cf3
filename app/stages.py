"""What each stage last finished with, as the mark records it, and the writes that finish a stage.

A stage that writes in several transactions first clears its record, so that after a kill it starts again.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from namesakes.cypher.graph import Row, Transaction
from namesakes.cypher.schema import Mark
from namesakes.resolver.stored import Stored, batches

SMALL_CHANGE = 0.15  # up to this share of new mentions, only they are worked on
SMALL_CORPUS = 20_000  # mentions; below this, doing everything again is about as quick

Step = Callable[[Transaction], object]


class Inputs(msgspec.Struct, frozen=True):
    settings: str  # other settings call for all the work again
    digest: str = ""  # of what earlier stages left, which a user may have edited in the graph
    revision: int = 0


def last_inputs(mark: Mark, stage: str) -> Inputs | None:
    return msgspec.json.decode(mark.get(stage) or "null", type=Inputs | None)


@dataclass
class Stages:
    mark: Mark
    _writer: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    _writes: list[Future] = field(default_factory=list)
    _over: Event = field(default_factory=Event)

    @contextmanager
    def running(self) -> Iterator[Self]:
        """Inside this, the database writes one stage's results while Python computes the next."""
        try:
            yield self
            self.wait()
        except Exception:
            wait(self._writes)  # what was finished before the fault is kept
            raise
        finally:
            self._over.set()
            self._writer.shutdown(cancel_futures=True)

    def read_ahead(self, *queries: str) -> dict[str, Future[list[Row]]]:
        """Has the database answer these in turn, before any later write, while Python computes."""
        return {query: self._writer.submit(self.mark.graph.read, f"pipeline/{query}") for query in queries}

    def inputs(self, settings: object, *arrays: ArrayLike) -> Inputs:
        digest = hashlib.blake2b(digest_size=16)
        for array in arrays:
            digest.update(np.ascontiguousarray(array, float).data)
        return Inputs(
            msgspec.json.encode(settings, enc_hook=str).decode(), digest.hexdigest(), self.mark.revision
        )

    def new_since(self, stage: str, inputs: Inputs, revisions: np.ndarray) -> np.ndarray | None:
        """The mentions that the stage has yet to see, or None if it must go over them all."""
        if not (last := last_inputs(self.mark, stage)):
            return None
        new = revisions > last.revision
        if last == inputs:
            return new
        grown = last.settings == inputs.settings and last.revision != inputs.revision
        return new if grown and len(new) >= SMALL_CORPUS and new.mean() <= SMALL_CHANGE else None

    def finish(self, stage: str, inputs: Inputs, steps: Iterable[Step], *, at_once: bool) -> None:
        done = {stage: msgspec.json.encode(inputs).decode()}
        if at_once:
            self.write(steps, **done)
            return
        for step in steps:
            self.write([step], **{stage: None})
        self.write([], **done)

    def write(self, steps: Iterable[Step], **changes: Any) -> None:
        """One transaction, in its turn."""

        def transact() -> None:
            with self.mark.transaction(**changes) as transaction:
                for step in steps:
                    if self._over.is_set():  # as after Ctrl-C
                        raise CancelledError
                    step(transaction)

        self.then(transact)

    def then(self, work: Callable[[], object]) -> None:
        """Runs after the writes that are waiting, and only if they all succeed."""
        before = self._writes[-1:]

        def in_turn() -> None:
            for earlier in before:
                earlier.result()
            work()

        self._writes.append(self._writer.submit(in_turn))

    def wait(self) -> None:
        for write in self._writes[-1:]:
            write.result()


def batched(query: str, stored: Stored, mentions: dict[str, np.ndarray], **values: np.ndarray) -> list[Step]:
    """Steps that give a query its parallel lists, a batch at a time. The rows in `mentions` become nodes."""

    def step(part: slice, transaction: Transaction) -> None:
        nodes = {name: stored.nodes[rows[part]].tolist() for name, rows in mentions.items()}
        transaction.run(query, **nodes, **{name: column[part].tolist() for name, column in values.items()})

    return [partial(step, part) for part in batches(len(next(iter(mentions.values()))))]
