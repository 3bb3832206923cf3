"""A first load needs nothing from the graph, so the database can write it while the later stages work."""

from functools import partial

from namesakes.cypher.schema import INDEXES, ensure_indexes
from namesakes.etl.loading import FIRST_REVISION, Shelved, finish
from namesakes.stages import Stages


def store_meanwhile(stages: Stages, shelved: Shelved) -> None:
    """Queues what `load` would write. If that is cut short, a later `load` goes on with it."""
    mark, parts = stages.mark, list(shelved.parts())
    mark.set(revision=FIRST_REVISION, loading=[shelved.source, "0"])
    # Indexes are quicker to fill afterwards, but for a few documents the making is all that they cost.
    stages.then(partial(ensure_indexes, mark.graph, *(["loading"] if parts[1:] else INDEXES)))
    for part in parts:
        stages.write([partial(shelved.shelf.create, new=part, revision=FIRST_REVISION)])
    stages.write([], loading=None, cited=shelved.cited())
    stages.then(partial(finish, mark))
