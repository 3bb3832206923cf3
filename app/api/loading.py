"""Bringing records in."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from namesakes.api.session import Session

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.etl.loading import Loaded

log = logging.getLogger(__name__)


class Loading(Session):
    def load(
        self,
        *files: "str | Path | pd.DataFrame",
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
        strict: bool = False,
    ) -> "Loaded":
        """Loads files, folders or frames. The same again changes nothing."""
        from namesakes.etl.loading import Loader
        from namesakes.etl.reading import ReadOptions

        options = ReadOptions(encoding=encoding, columns=dict(columns or {}))
        with self._writing() as mark, self._timed("load"):
            return Loader(mark, strict).load(map(Path, files), options)
