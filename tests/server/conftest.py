import pytest
from click.testing import CliRunner

from namesakes.cli import main
from namesakes.server.connection import connect
from namesakes.server.managed import Server


@pytest.fixture
def own(tmp_path):
    """Makes servers that a test may stop, kill and damage, and stops them afterwards."""
    servers = []

    def make(name="workspace"):
        servers.append(Server(tmp_path / name))
        return servers[-1]

    yield make
    for server in servers:
        server.stop()


@pytest.fixture
def ask():
    def ask(server, query):
        with connect(server.workspace).driver as driver:
            return [row[0] for row in driver.execute_query(query).records]

    return ask


@pytest.fixture
def db():
    def run(server, *arguments):
        arguments = ["--workspace", server.workspace, "db", *arguments]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run
