"""The queries in library/, which users run by name. Each file's opening comment is its whole description."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Any

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import QUERIES, text

PEOPLE, PERSON, TEXT, INTEGER = "list of person ids", "person id", "text", "integer"
PARAMETER = re.compile(rf"^// \$(\w+): ({PEOPLE}|{PERSON}|{TEXT}|{INTEGER})(?: = (\d+))?$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    default: int | None


@dataclass(frozen=True)
class Query:
    name: str
    answers: str
    parameters: tuple[Parameter, ...]
    cypher: str

    @property
    def usage(self) -> str:
        return " ".join(
            f"{each.name}=..." if each.default is None else f"[{each.name}={each.default}]"
            for each in self.parameters
        )

    def completed(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The parameters with their defaults, and with integers read from text."""
        defaults = {each.name: each.default for each in self.parameters if each.default is not None}
        values = defaults | dict(given)
        if values.keys() != {each.name for each in self.parameters}:
            raise NamesakesError(f"The query `{self.name}` takes these parameters: {self.usage}")
        for name in (each.name for each in self.parameters if each.kind == INTEGER):
            if not re.fullmatch(r"[0-9]{1,18}", str(values[name])):
                raise NamesakesError(f"Give {name} as a whole number, not as {values[name]!r}.")
            values[name] = int(values[name])
        return values

    def for_browser(self, values: Mapping[str, Any]) -> str:
        """With the `:param` line that Neo4j Browser and cypher-shell need first."""
        pairs = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in values.items())
        return f":param {{{', '.join(pairs)}}};\n{self.cypher}"


@cache
def library() -> dict[str, Query]:
    return {path.stem: _read(path.stem) for path in sorted((QUERIES / "library").glob("*.cypher"))}


def _read(name: str) -> Query:
    cypher = text(f"library/{name}")
    opening = takewhile(lambda line: not PARAMETER.match(line), cypher.splitlines())
    parameters = (
        Parameter(parameter, kind, int(default) if default else None)
        for parameter, kind, default in PARAMETER.findall(cypher)
    )
    return Query(name, " ".join(line.removeprefix("// ") for line in opening), tuple(parameters), cypher)
