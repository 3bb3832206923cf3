"""When a run goes through the bulk importer, and what becomes of the server meanwhile."""

from typing import TYPE_CHECKING

from namesakes.api.session import Session
from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.schema import INDEXES, Mark, ensure_indexes
from namesakes.server.managed import Server
from namesakes.server.settings import own_uri

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.etl.loading import Shelved
    from namesakes.pipeline import Pipeline
    from namesakes.resolver.settings import Resolving

LARGE = 60_000  # mentions; below this, Cypher is done before the database could restart
MANY_EDGES = 1_500_000  # CO_OCCURS; on these, a server set for small jobs loses more than a restart costs
EDGE_BYTES = 400  # of the whole graph, for each of those


class Importing(Session):
    def _size_server_for(self, shelved: "Shelved") -> None:
        """A server that is running already, or was misled by a terse file, is started again if that pays."""
        from namesakes.etl.bylines import byline_pairs
        from namesakes.server.backup import paused

        server = Server(self.workspace)
        edges = sum(len(byline_pairs(len(each.document.mentions))) for each in shelved.merged)
        if edges >= MANY_EDGES and server.runs_small():
            with paused(server):
                self.close()
                server.stop()
                server.expect(EDGE_BYTES * edges)

    def _import(self, pipeline: "Pipeline", shelved: "Shelved", resolving: "Resolving") -> "pd.DataFrame":
        from namesakes.etl.loading import finish
        from namesakes.first_run import FirstRun
        from namesakes.server.backup import paused
        from namesakes.server.importer import importing

        server = Server(self.workspace)
        with importing(server) as into:
            table = FirstRun.instead_of(pipeline).build(shelved, resolving, into)
            with self._timed("import"), paused(server):
                if not may_replace(pipeline.mark):
                    raise NamesakesError("Something else wrote to the database meanwhile. Run this again.")
                self.close()
                server.stop()  # the importer needs its memory
                into.finish()
        with self._timed("restart"):
            server.start(quiet=True)
            with self._writing() as mark:
                ensure_indexes(self.graph, *INDEXES, wait=False)
                finish(mark)
        return table


def worth_importing(mark: Mark, shelved: "Shelved") -> bool:
    return sum(len(each.document.mentions) for each in shelved.merged) >= LARGE and may_replace(mark)


def may_replace(mark: Mark) -> bool:
    """Whether the database is the workspace's, and nothing would be lost with it."""
    return not own_uri() and mark.is_alone() and not mark.graph.read("server/list_foreign_indexes")
