"""The five stages, and their result."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from namesakes.api.loading import Loading
from namesakes.api.session import working_hard
from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.schema import INDEXES, ensure_indexes
from namesakes.resolver.settings import Embedding, Linking, Resolving
from namesakes.server.locks import writing
from namesakes.server.managed import Server
from namesakes.server.settings import own_uri

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.cypher.schema import Mark
    from namesakes.etl.loading import Loaded, Shelved
    from namesakes.etl.merging import Merged
    from namesakes.etl.removing import Removed
    from namesakes.etl.waiting import Waiting
    from namesakes.pipeline import Pipeline
    from namesakes.resolver.invariants import Checked

log = logging.getLogger(__name__)

LARGE = 60_000  # mentions; below this, Cypher is done before the database could restart
MANY_EDGES = 1_500_000  # CO_OCCURS; on these, a server set for small jobs loses more than a restart costs
EDGE_BYTES = 400  # of the whole graph, for each of those

Read = TypeVar("Read")


class Running(Loading):
    def run(
        self,
        *files: "str | Path | pd.DataFrame",
        method: str = Resolving.method,
        model: str | Path | None = None,
        embedding: Embedding | None = None,
        linking: Linking | None = None,
        vendor_ids: bool = False,
        scheduler: str | None = None,
        on_loaded: "Callable[[Loaded], object]" = lambda loaded: None,
        **reading: Any,
    ) -> "pd.DataFrame":
        """Loads and resolves, with the options of `load` and `resolve`. Returns what `export` does."""
        from namesakes.first_load import store_meanwhile

        resolving, helper = Resolving.of(method, model, vendor_ids), ThreadPoolExecutor(1)

        def prepare() -> None:
            if not reading.get("ner"):  # then loading has imports of its own, which must not cross these
                helper.submit(get_ready)

        records = self._records(files, **reading, then=prepare)
        with working_hard(), helper, records as (loader, items), self._writing() as mark:
            with self._timed("load"):
                shelved = loader.shelve(list(items)) if is_first_load(mark, items) else None
                if not shelved:
                    prepare()
                    loader.store(mark, items)
            on_loaded(loader.loaded)
            in_bulk = shelved is not None and worth_importing(mark, shelved)
            if shelved and in_bulk:
                self._size_server_for(shelved.merged)
            with self._stages() as stages:
                if shelved and not in_bulk:
                    store_meanwhile(stages, shelved)
                helper.shutdown()
                pipeline = self._pipeline_on(stages, embedding, linking, scheduler)
                if shelved and in_bulk:
                    return self._import(pipeline, shelved, resolving)
                if shelved:
                    pipeline.begin_with(shelved)
                    del shelved
                return pipeline.table(pipeline.resolve(resolving))

    def _size_server_for(self, merged: "list[Merged]") -> None:
        """A server that is running already, or was misled by a terse file, is started again if that pays."""
        from namesakes.etl.bylines import byline_pairs
        from namesakes.server.backup import paused

        server = Server(self.workspace)
        edges = sum(len(byline_pairs(len(each.document.mentions))) for each in merged)
        if edges >= MANY_EDGES and server.runs_small():
            with paused(server):
                self.close()
                server.stop()
                server.expect(EDGE_BYTES * edges)

    def _import(self, pipeline: "Pipeline", shelved: "Shelved", resolving: Resolving) -> "pd.DataFrame":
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

    def embed(self, embedding: Embedding | None = None) -> None:
        """Gives each mention a vector. The later stages keep to this choice of encoder."""
        with self._pipeline(embedding) as pipeline:
            _ = pipeline.vectors

    def link(self, linking: Linking | None = None) -> int:
        """Writes SIMILAR_TO, and returns the number of those edges."""
        with self._pipeline(linking=linking) as pipeline:
            return len(pipeline.similar)

    def communities(self) -> int:
        """Gives each mention its `community` and `team`, and returns the number of communities."""
        with self._pipeline() as pipeline:
            return pipeline.communities["community"].nunique()

    def resolve(
        self,
        method: str = Resolving.method,
        *,
        model: str | Path | None = None,
        afresh: bool = False,
        embedding: Embedding | None = None,
        linking: Linking | None = None,
        vendor_ids: bool = False,
        scheduler: str | None = None,
    ) -> "pd.DataFrame":
        """Writes SAME_AS, Person and REFERS_TO. Returns what `export` does.

        In a large graph a few new mentions are added to the people already there, unless `afresh`. With
        `vendor_ids`, mentions with one Scopus, OpenAlex or DBLP id are one person. `scheduler` is the
        address of a Dask cluster.
        """
        resolving = Resolving.of(method, model, vendor_ids)
        with self._stages() as stages:
            pipeline = self._pipeline_on(stages, embedding, linking, scheduler)
            return pipeline.table(pipeline.resolve(resolving, afresh=afresh))

    def resolve_without_orcids(self) -> "pd.DataFrame":
        """What `export` would give had no mention an ORCID iD. The stored people stay as they are."""
        from namesakes.resolver import methods
        from namesakes.resolver.resolution import Resolution
        from namesakes.resolver.results import mention_table
        from namesakes.resolver.rules import Rules

        with self._pipeline() as pipeline:
            corpus, scene = pipeline.stored.corpus, pipeline.scene(Resolving())
            hidden = replace(corpus, mentions=corpus.mentions.assign(orcid=""))
            scene = replace(scene, rules=Rules.of(hidden, scene.context.names))
            found = Resolution.of(methods.link(scene), scene.rules)
            people = pipeline.stored.people().assign(person_name="", confidence=found.confidence)
            return mention_table(corpus, people.assign(person=found.people.astype(str)))

    def remove(self, *targets: str | Path) -> "Removed":
        """Takes out documents, by id or DOI, or what a file or folder brought, and repairs the people."""
        from namesakes.etl.removing import remove
        from namesakes.pipeline import last_choice

        with self._writing() as mark:
            with self._timed("remove"):
                removed = remove(mark, list(map(str, targets)))
            if mark.get("method"):
                with self._pipeline() as pipeline:
                    pipeline.resolve(last_choice(mark, Resolving))
        with self._writing() as mark:
            mark.set(removing=None)
        return removed

    def export(
        self, path: str | Path | None = None, *, since: "str | Path | pd.DataFrame | None" = None
    ) -> "pd.DataFrame":
        """A row for each mention, with its `person`. It is also written to `path`, in the suffix's format.

        With `since`, an earlier export, only the rows that have changed.
        """
        from namesakes.etl.export import write_table
        from namesakes.resolver.changes import changes, read_export
        from namesakes.resolver.results import mention_table
        from namesakes.resolver.stored import Stored

        def read(mark: "Mark") -> "pd.DataFrame":
            stored = Stored.read(self.graph)
            return mention_table(stored.corpus, stored.people())

        if path:
            self.check_output(path, [since] if isinstance(since, str | Path) else [])
            if since is not None and Path(path).suffix.lower() == ".graphml":
                raise NamesakesError("Changes are a table, not a graph. End the name in .csv or the like.")
        earlier = read_export(Path(since)) if isinstance(since, str | Path) else since
        table = self._steadily(read)
        if unresolved := int((table["person"] == "").sum()):
            log.warning(
                "%s mentions have no person yet. `namesakes resolve` gives them one.", f"{unresolved:,}"
            )
        if earlier is not None:
            table = changes(earlier, table)
        if path:
            write_table(table, Path(path))
        return table

    def check(self) -> "Checked":
        """Tests the five invariants."""
        from namesakes.resolver.invariants import check
        from namesakes.stages import last_inputs

        def read(mark: "Mark") -> "Checked":
            last = last_inputs(mark, "resolve")
            return check(self.graph, last.revision if last else 0)

        return self._steadily(read)

    def _steadily(self, read: "Callable[[Mark], Read]") -> Read:
        """Reads the whole graph as of one moment. If a writer comes between, waits for it and reads again."""
        for lock in (nullcontext(), writing(self.workspace)):
            with lock, self._reading() as mark:
                mark.require_documents()
                try:
                    found = read(mark)
                except Exception:
                    if mark.is_current():
                        raise
                else:
                    if mark.is_current():
                        return found
        raise NamesakesError("Another command is writing to this database. Try again when it has finished.")


def get_ready() -> None:
    """Loads what the later stages need, while the database is the one at work."""
    from namesakes.resolver.readiness import load_all

    load_all()


def is_first_load(mark: "Mark", items: "Waiting") -> bool:
    """Whether the graph is empty, and the files can be read to their end."""
    if not is_empty(mark):
        return False
    items.read()
    return bool(items.held) and not items.failure


def worth_importing(mark: "Mark", shelved: "Shelved") -> bool:
    return sum(len(each.document.mentions) for each in shelved.merged) >= LARGE and may_replace(mark)


def is_empty(mark: "Mark") -> bool:
    return not mark.revision and mark.graph.read("server/count_nodes")[0]["nodes"] == 1  # the mark


def may_replace(mark: "Mark") -> bool:
    """Whether the database is the workspace's, and nothing would be lost with it."""
    return not own_uri() and is_empty(mark) and not mark.graph.read("server/list_foreign_indexes")
