"""The five stages, and their result."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from namesakes.api.loading import Loading
from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.settings import Embedding, Linking, Resolving

if TYPE_CHECKING:
    import pandas as pd


class Running(Loading):
    def run(
        self,
        *files: "str | Path | pd.DataFrame",
        method: str = Resolving.method,
        model: str | Path | None = None,
        embedding: Embedding | None = None,
        linking: Linking | None = None,
        **reading: Any,
    ) -> "pd.DataFrame":
        """Loads, with the options of `load`, and resolves. Returns what `export` does."""
        Resolving(method)  # a slip in the method's name is found before the load
        with self._writing():
            self.load(*files, **reading)
            return self.resolve(method, model=model, embedding=embedding, linking=linking)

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
    ) -> "pd.DataFrame":
        """Writes SAME_AS, Person and REFERS_TO. Returns what `export` does.

        In a large graph a few new mentions are added to the people already there, unless `afresh`.
        """
        from namesakes.resolver.results import mention_table

        resolving = Resolving(method, Path(model) if model else None)
        with self._pipeline(embedding, linking) as pipeline:
            people = pipeline.resolve(resolving, afresh=afresh)
            return mention_table(pipeline.stored.corpus, people)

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

    def export(self, path: str | Path | None = None) -> "pd.DataFrame":
        """A row for each mention, with its `person`. It is also written to `path`, in the suffix's format."""
        from namesakes.etl.export import write_table
        from namesakes.resolver.results import mention_table
        from namesakes.resolver.stored import Stored

        with self._reading() as mark:
            if not mark.revision:
                raise NamesakesError("The graph is empty. Load something first: namesakes run FILE")
            stored = Stored.read(self.graph)
            table = mention_table(stored.corpus, stored.people())
        if path:
            write_table(table, Path(path))
        return table
