"""The five stages, and their result."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from namesakes.api.importing import Importing, worth_importing
from namesakes.api.loading import Loading
from namesakes.api.session import working_hard
from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.settings import Embedding, Linking, Resolving
from namesakes.server.locks import writing

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.cypher.schema import Mark
    from namesakes.etl.loading import Loaded
    from namesakes.etl.removing import Removed
    from namesakes.pipeline import Pipeline
    from namesakes.resolver.invariants import Checked

log = logging.getLogger(__name__)

Read = TypeVar("Read")


class Running(Loading, Importing):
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
        from namesakes.first_load import is_first_load, store_meanwhile
        from namesakes.stages import Stages

        resolving, helper = Resolving.of(method, model, vendor_ids), ThreadPoolExecutor(1)

        def prepare() -> None:
            if not reading.get("ner"):  # that has imports of its own; two threads must not import one package
                helper.submit(get_ready)

        def pipeline_on(stages: Stages) -> "Pipeline":
            helper.shutdown()
            return self._pipeline_on(stages, embedding, linking, scheduler)

        records = self._records(files, **reading, then=prepare)
        with working_hard(), helper, records as (loader, items), self._writing() as mark:
            with self._timed("load"):
                shelved = loader.shelve(list(items)) if is_first_load(mark, items) else None
                if not shelved:
                    prepare()
                    loader.store(mark, items)
            on_loaded(loader.loaded)
            if shelved and worth_importing(mark, shelved):
                self._size_server_for(shelved)
                with self._stages() as stages:  # the server may be a new one
                    return self._import(pipeline_on(stages), shelved, resolving)
            with Stages(mark).running() as stages:
                if shelved:
                    with self._timed("read"):
                        stored = store_meanwhile(stages, shelved)
                pipeline = pipeline_on(stages)
                if shelved:
                    pipeline.stored = stored
                return pipeline.table(pipeline.resolve(resolving))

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
