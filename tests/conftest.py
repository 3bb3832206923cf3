"""One real Neo4j for the whole test run, in a temporary workspace."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from namesakes.cli import main
from namesakes.server.connection import connect
from namesakes.server.managed import Server


@pytest.fixture(scope="session", autouse=True)
def no_server_of_the_developers():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora, export files and the independent scorer."""
    folder = Path(os.environ.get("NAMESAKES_SHARED") or Path(__file__).parents[2] / "shared")
    if not folder.is_dir():
        pytest.skip(f"no shared data in {folder}: set NAMESAKES_SHARED")
    return folder.resolve()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("workspace"))
    server.start()
    yield server
    server.stop()


@pytest.fixture
def graph(server):
    """The test run's database, with no nodes. Indexes stay, because they are slow to make."""
    graph = connect(server.workspace)
    with graph.driver:
        graph.driver.execute_query("MATCH (node) DETACH DELETE node", database_=graph.database)
        yield graph


@pytest.fixture
def workspace(server, graph):
    """The workspace of `graph`, with nothing left in it from another test."""
    for path in set(server.workspace.iterdir()) - {server.home}:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return server.workspace


@pytest.fixture
def cli(workspace):
    """`cli("works", "Wei Wang")` runs that command in `workspace`, and returns click's result."""

    def run(*arguments, **options):
        arguments = ["--workspace", workspace, *arguments]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)

    return run
