import json
from pathlib import Path

import pytest

from namesakes.api import Namesakes

EXAMPLE = Path(__file__).parents[2] / "examples" / "papers.jsonl"


@pytest.fixture
def namesakes(workspace):
    with Namesakes(workspace) as namesakes:
        yield namesakes


@pytest.fixture
def papers():
    """The invented example, by id."""
    return {paper["id"]: paper for paper in map(json.loads, EXAMPLE.read_text("utf-8").splitlines())}


@pytest.fixture
def write(tmp_path):
    def write(papers, name="papers.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(paper) + "\n" for paper in papers))
        return tmp_path / name

    return write


@pytest.fixture
def resolved(namesakes, papers, write):
    namesakes.run(write(papers.values()))
    return namesakes


@pytest.fixture
def ask(graph):
    def ask(query, **parameters):
        return [row.value() for row in graph.driver.execute_query(query, parameters).records]

    return ask


@pytest.fixture
def who(ask):
    """`who()` is each resolved mention's person."""
    return lambda: dict(ask("MATCH (m:Mention)-[:REFERS_TO]->(p) RETURN [m.id, p.id]"))
