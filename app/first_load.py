"""A first load needs nothing from the graph, so the database can write it while the later stages work."""

from functools import partial

from namesakes.cypher.schema import INDEXES, Mark, ensure_indexes
from namesakes.etl.loading import FIRST_REVISION, Shelved, finish
from namesakes.etl.waiting import Waiting
from namesakes.resolver.stored import Stored
from namesakes.stages import Stages


def is_first_load(mark: Mark, items: Waiting) -> bool:
    """Whether the database is empty, and the files can be read to their end."""
    if not mark.is_alone():
        return False
    items.read()
    return bool(items.held) and not items.failure


def store_meanwhile(stages: Stages, shelved: Shelved) -> Stored:
    """Queues what `load` would write. If that is cut short, a later `load` goes on with it."""
    mark, parts = stages.mark, list(shelved.parts())
    mark.set(revision=FIRST_REVISION, loading=[shelved.source, "0"])
    # Indexes are quicker to fill afterwards, but for a few documents the making is all that they cost.
    stages.then(partial(ensure_indexes, mark.graph, *(["loading"] if parts[1:] else INDEXES)))
    for part in parts:
        stages.write([partial(shelved.shelf.create, new=part, revision=FIRST_REVISION)])
    stages.write([], loading=None, cited=shelved.cited())
    stages.then(partial(finish, mark))
    stored = as_stored(stages, shelved)
    stages.then(shelved.clear)
    return stored


def as_stored(stages: Stages, shelved: Shelved) -> Stored:
    """The documents as they will be read once the writes that are waiting are done."""
    (mentions,) = stages.read_ahead("read_mentions").values()
    return Stored.coming(stages.mark.graph, (each.document for each in shelved.merged), mentions)
