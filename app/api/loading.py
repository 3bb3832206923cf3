"""Bringing records in."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from namesakes.api.session import Session, status, working_hard
from namesakes.cypher.errors import NamesakesError
from namesakes.server.managed import Server
from namesakes.server.settings import own_uri

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.etl.drafts import Skipped
    from namesakes.etl.files import Source
    from namesakes.etl.loading import Loaded, Loader
    from namesakes.etl.waiting import Waiting

STORED = 7  # bytes of graph for a byte of input, roughly


class Loading(Session):
    def load(
        self,
        *files: "str | Path | pd.DataFrame",
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
        strict: bool = False,
        skipped: str | Path | None = None,
        ner: str | Path | None = None,
    ) -> "Loaded":
        """Loads files, folders or frames. The same again changes nothing.

        `columns` maps fields to the headers of a table of your own. Bad records are skipped, and listed in
        the file `skipped`; with `strict` the first is an error. The model `ner` finds the names in chains
        that have only text.
        """
        with working_hard(), self._records(files, encoding, columns, strict, skipped, ner) as (loader, items):
            with self._writing() as mark, self._timed("load"):
                loader.store(mark, items)
            return loader.loaded

    @contextmanager
    def _records(
        self,
        files: "Sequence[str | Path | pd.DataFrame]",
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
        strict: bool = False,
        skipped: str | Path | None = None,
        ner: str | Path | None = None,
        *,
        then: Callable[[], object] = lambda: None,
    ) -> "Iterator[tuple[Loader, Waiting]]":
        """The files' records. They are read while the database starts, and `then` is called after that."""
        from namesakes.etl.files import sources
        from namesakes.etl.loading import Loader
        from namesakes.etl.reading import ReadOptions
        from namesakes.etl.waiting import Waiting

        options = ReadOptions(encoding=encoding, columns=dict(columns or {}), needs_names=not ner)
        found = list(sources(map(_source, files)))  # a wrong path is found before the database starts
        if skipped:
            self.check_output(skipped, [file for file in files if isinstance(file, str | os.PathLike)])
        left_out: list[Skipped] = []
        loader = Loader(strict, on_batch=lambda now: status.debug(f"load: {now.read:,} records"))
        if ner:
            from namesakes.resolver.spans import find_names  # imports torch

            loader.prepare = partial(find_names, model=str(ner))
        if skipped:
            loader.on_skip = left_out.append
        if not own_uri():
            sizes = {each.path: each.size for each in found}
            Server(self.workspace).expect(STORED * sum(sizes.values()))
        items = Waiting(loader.items(found, options))
        with items.reading_meanwhile(then), self._reading():
            pass
        try:
            yield loader, items
        finally:
            if skipped:
                _write_skipped(left_out, Path(skipped))

    def check_output(self, path: str | Path, inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
        """Refuses a file that cannot be written, or that is one of `inputs` or of the files loaded before."""
        from namesakes.etl.export import check_destination

        check_destination(Path(path))
        target = Path(path).resolve()
        for given in map(Path, inputs):
            if given.resolve() in target.parents:
                raise NamesakesError(f"{path} is inside the input folder {given}. Write it somewhere else.")
            if target.exists() and target.samefile(given):
                raise NamesakesError(f"{path} is one of the inputs. Give the output another name.")
        self._refuse_loaded(path)

    def _refuse_loaded(self, path: str | Path) -> None:
        from namesakes.etl.files import Source

        if Path(path).exists() and (self.workspace.exists() or own_uri()):
            with self._reading():
                (row,) = self.graph.read("load/has_source", source=Source(Path(path).resolve()).name)
            if row["found"]:
                raise NamesakesError(f"{path} was loaded as an input. Give the output another name.")


def _source(file: "str | Path | pd.DataFrame") -> "Path | Source":
    if isinstance(file, str | os.PathLike):
        return Path(file).expanduser()
    from namesakes.etl.frames import frame_source  # imports pandas

    return frame_source(file)


def _write_skipped(skipped: "Sequence[Skipped]", path: Path) -> None:
    import pandas as pd

    from namesakes.etl.export import write_table

    rows = [(each.source, each.line, each.reason, each.raw) for each in skipped]
    write_table(pd.DataFrame(rows, columns=["file", "line", "reason", "record"]), path)
