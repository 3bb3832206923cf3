"""NEO4J_URI, with the test run's server standing as the user's."""

import socket

import pytest

from namesakes.cypher.errors import NamesakesError
from namesakes.server import jars
from namesakes.server.connection import connect


@pytest.fixture(autouse=True)
def named(server, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", server.start().uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.password())


def test_no_server_is_started(own, db):
    unused = own()
    assert "2.13" in db(unused, "status").stdout
    assert "neo4j-admin database dump" in db(unused, "backup", "a.dump").stderr
    assert "neo4j-admin database load" in db(unused, "restore", __file__).stderr
    assert db(unused, "start").exit_code == 1
    assert not unused.workspace.exists()


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("NEO4J_PASSWORD", "secret", "refused the user name or password"),
        ("NEO4J_DATABASE", "other", "has no database 'other'"),
        ("NEO4J_URI", "localhost", "not a Bolt address"),
        ("NEO4J_URI", "bolt://neo4j:secret@localhost", "not a Bolt address"),
    ],
)
def test_a_wrong_setting_gets_one_line(tmp_path, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(NamesakesError, match=message) as raised:
        connect(tmp_path)
    assert "\n" not in str(raised.value) and "secret" not in str(raised.value)


def test_no_server_or_browsers_port(tmp_path, server, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        browser = server.address().browser.removeprefix("http://").removesuffix("/browser/")
        for address in (f"127.0.0.1:{silent.getsockname()[1]}", browser):
            monkeypatch.setenv("NEO4J_URI", f"bolt://{address}")
            with pytest.raises(NamesakesError, match="No Neo4j answers"):
                connect(tmp_path)


def test_no_gds(tmp_path, own, monkeypatch):
    bare = tmp_path / "jars"
    (bare / "plugins").mkdir(parents=True)
    (bare / "lib").symlink_to(jars.installed() / "lib")
    monkeypatch.setattr(jars, "installed", lambda: bare)
    plain = own()
    monkeypatch.setenv("NEO4J_URI", plain.start().uri)
    monkeypatch.setenv("NEO4J_PASSWORD", plain.password())
    with pytest.raises(NamesakesError, match="no Graph Data Science"):
        connect(tmp_path)
