"""Questions to the graph."""

import difflib
import io
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, cast

from namesakes.api.loading import Loading
from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Row
from namesakes.cypher.library import PEOPLE, PERSON, TEXT, Query, library
from namesakes.cypher.readonly import read_only
from namesakes.cypher.schema import ensure_indexes
from namesakes.etl.citations import Item, bibtex, csl_item
from namesakes.etl.saving import write_file
from namesakes.resolver.lookup import find, find_one

if TYPE_CHECKING:
    import pandas as pd

CITATIONS = {".bib": "bibtex", ".json": "csl-json"}
INDEXED_LATE = ("experts", "members")  # by schema/asking.cypher

Who = str | list[str]
"""A name in any compatible form, an id, an old id, a mention's id or an ORCID iD; or a list of ids."""


class Person(TypedDict):
    person: str  # the id
    name: str
    names: list[str]
    orcid: str | None
    works: int
    first_year: int | None
    last_year: int | None
    affiliations: list[str]  # these three hold the most frequent few
    venues: list[str]
    coauthors: list[str]


class Work(TypedDict):
    person: str
    person_name: str
    year: int | None
    title: str | None  # or a chain's text
    venue: str | None
    doi: str | None
    document_id: str
    position: int
    confidence: float | None


class Status(TypedDict):
    records: int
    documents: int
    mentions: int
    unresolved: int  # mentions
    people: int
    decisions: int
    method: str | None


class Asking(Loading):
    def people(self, who: Who) -> list[Person]:
        """Each person who fits, with what tells them apart."""
        return cast(list[Person], self.query("people", who=who))

    def works(self, who: Who) -> list[Work]:
        """The works of each person who fits, person by person and the newest first."""
        return cast(list[Work], self.query("works", who=who))

    def citations(self, who: Who) -> list[Item]:
        """Those works as CSL-JSON items, each once."""
        works = {work["document_id"]: work for work in self.works(who)}
        with self._reading():
            bylines = {row["id"]: row for row in self.graph.read("asking/bylines", ids=list(works))}
        return [csl_item(work, bylines[id]) for id, work in works.items() if id in bylines]

    def works_as(self, who: Who, form: str) -> bytes:
        """Those works as `csv`, `bibtex` or `csl-json`, in UTF-8."""
        if form == "bibtex":
            return bibtex(self.citations(who)).encode()
        if form == "csl-json":
            return json.dumps(self.citations(who), ensure_ascii=False, indent=2).encode() + b"\n"
        if form != "csv":
            raise NamesakesError(f"There is no format {form!r}. Choose csv, bibtex or csl-json.")
        from namesakes.etl.export import WRITERS

        WRITERS[".csv"](_frame(self.works(who)), file := io.BytesIO())
        return file.getvalue()

    def export_works(self, who: Who, path: str | Path) -> None:
        """Writes those works in the suffix's format, but never over a file that was loaded."""
        from namesakes.etl.export import write_table

        path = Path(path)
        if form := CITATIONS.get(path.suffix.lower()):
            content = self.works_as(who, form)
            self._refuse_loaded(path)
            write_file(path, content)
        elif path.suffix.lower() in (".csv", ".xlsx", ".parquet", ".jsonl"):
            self.check_output(path)
            write_table(_frame(self.works(who)), path)
        else:
            raise NamesakesError(f"End {path} in .bib, .json, .csv, .xlsx, .parquet or .jsonl.")

    def query(self, query: str, /, **parameters: Any) -> list[Row]:
        """The rows of a library query, by its name, or of any Cypher that only reads.

        Where a library query takes people, it takes them as `Who`.
        """
        if not (known := library_query(query)):
            with self._reading():
                return read_only(self.graph, query, parameters)
        with self._resolved():
            if known.name in INDEXED_LATE:
                ensure_indexes(self.graph, "asking")
            return self.graph.read(f"library/{known.name}", **self._arguments(known, parameters))

    def query_text(self, name: str, /, **parameters: Any) -> str:
        """A library query to paste into Neo4j Browser, with its parameters set if any are given."""
        if not (known := library_query(name)):
            raise NamesakesError("Only a library query can be shown. `namesakes query` lists them.")
        if not parameters:
            return known.cypher
        with self._resolved():
            return known.for_browser(self._arguments(known, parameters))

    def status(self) -> Status:
        """What the graph holds, and how much of it is yet to be resolved."""
        with self._reading() as mark:
            (counts,) = self.graph.read("asking/status")
        counts["unresolved"] = counts["mentions"] - counts.pop("resolved")
        return cast(Status, counts | {"method": mark.get("method")})

    @contextmanager
    def _resolved(self) -> Iterator[None]:
        with self._reading() as mark:
            if not mark.revision:
                raise NamesakesError(
                    f"The graph of {self.workspace} is empty. Load something first: namesakes run FILE"
                )
            if not mark.get("method"):
                raise NamesakesError("Nobody is resolved yet. Run `namesakes resolve`, or let it finish.")
            yield

    def _arguments(self, query: Query, given: Mapping[str, Any]) -> dict[str, Any]:
        values = query.completed(given)
        for each in query.parameters:
            value = values[each.name]
            if each.kind == PEOPLE and isinstance(value, str):
                values[each.name] = [found.id for found in find(self.graph, value)]
            elif each.kind == PERSON:
                values[each.name] = find_one(self.graph, str(value))
            elif each.kind == TEXT:
                values[each.name] = str(value).encode(errors="replace").decode()
        return values


def _frame(works: list[Work]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(works, columns=list(Work.__annotations__)).astype({"year": "Int64"})


def library_query(query: str) -> Query | None:
    """One word is the name of a query; anything longer is Cypher."""
    if not re.fullmatch(r"[\w-]*", name := query.strip()):
        return None
    if name not in library():
        close = difflib.get_close_matches(name, library(), 1)
        remedy = f"Did you mean `{close[0]}`?" if close else "`namesakes query` lists them."
        raise NamesakesError(f"The library has no query `{name}`. {remedy}")
    return library()[name]
