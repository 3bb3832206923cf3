import hashlib
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from namesakes.cypher.errors import NamesakesError
from namesakes.server import jars, java

CONTENT = b"an invented jar"
JAR = jars.Jar(hashlib.sha256(CONTENT).hexdigest(), "org.example", "tiny", "1.0")


@pytest.fixture
def published(tmp_path, monkeypatch):
    """Where a local mirror keeps JAR."""
    file = tmp_path / "mirror/org/example/tiny/1.0/tiny-1.0.jar"
    file.parent.mkdir(parents=True)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as mirror:
        Thread(target=mirror.serve_forever).start()
        monkeypatch.setenv("NAMESAKES_MAVEN_MIRROR", f"http://127.0.0.1:{mirror.server_port}/")
        yield file
        mirror.shutdown()


def test_only_a_whole_jar_is_kept_and_a_damaged_one_is_fetched_again(published, tmp_path):
    folder = tmp_path / "cache"
    with pytest.raises(NamesakesError, match="did not serve it"):
        jars.install([JAR], folder)
    published.write_bytes(CONTENT[:5])
    with pytest.raises(NamesakesError, match="wrong SHA-256"):
        jars.install([JAR], folder)
    assert not list(folder.rglob("*.jar"))

    published.write_bytes(CONTENT)
    jars.install([JAR], folder)
    JAR.place(folder).write_bytes(b"")
    jars.install([JAR], folder)
    published.unlink()
    jars.install([JAR], folder)
    assert JAR.place(folder).read_bytes() == CONTENT


def test_the_users_java_is_preferred(monkeypatch):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    found = shutil.which("java")
    if not found or java.version(Path(found)) not in java.SUPPORTED:
        pytest.skip("no Java 17 or 21 on PATH")
    assert java.find() == Path(found).resolve()


def test_without_a_fit_java_gds_runs_on_conda_forges(own, ask, tmp_path, monkeypatch):
    old = tmp_path / "java"
    old.write_text("#!/bin/sh\necho 'openjdk version \"1.8.0_392\"' >&2\n")
    old.chmod(0o755)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    server = own()
    assert ask(server, "RETURN gds.version()") == ["2.13.9"]
    assert Path(server.process().exe()).is_relative_to(jars.cache())
