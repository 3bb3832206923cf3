"""A first load needs nothing from the graph, so the database can write it while the later stages work."""

from functools import partial

from namesakes.cypher.schema import ensure_indexes
from namesakes.etl.loading import FIRST_REVISION, Shelved, finish
from namesakes.stages import Stages


def store_meanwhile(stages: Stages, shelved: Shelved) -> None:
    """Queues what `load` would write. If that is cut short, a later `load` goes on with it."""
    mark = stages.mark
    mark.set(revision=FIRST_REVISION, loading=[shelved.source, "0"])
    stages.then(partial(ensure_indexes, mark.graph, "loading"))
    for part in shelved.parts():
        stages.write([partial(shelved.shelf.create, new=part, revision=FIRST_REVISION)])
    stages.write([], loading=None, cited=shelved.cited())
    stages.then(partial(finish, mark))
