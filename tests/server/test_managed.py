import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import psutil
import pytest
from neo4j.exceptions import ClientError

from namesakes.cypher.errors import NamesakesError
from namesakes.server.connection import connect, explained
from namesakes.server.locks import writing

NOTES = "MATCH (note:Note) RETURN note.text ORDER BY note.text"


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_is_private_and_reports_to_nobody(server, ask):
    listening = [each.laddr.ip for each in server.process().net_connections() if each.status == "LISTEN"]
    assert [ip.removeprefix("::ffff:") for ip in listening] == ["127.0.0.1"] * 2
    assert server.password_file.stat().st_mode & 0o777 == 0o600
    assert server.password() not in " ".join(server.process().cmdline())
    reporting = "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(telemetry|usage_report).*' RETURN value"
    assert set(ask(server, reporting)) == {"false"}
    with pytest.raises(ClientError):
        ask(server, f"LOAD CSV FROM '{server.password_file.as_uri()}' AS line RETURN line")


def test_status_says_how_to_connect(server, db):
    status = json.loads(db(server, "status", "--json").stdout)
    assert b"Neo4j Browser" in urlopen(status["browser"]).read()
    assert json.load(urlopen(status["browser"].removesuffix("browser/")))["bolt_direct"] == status["uri"]
    assert status["uri"] in db(server, "status").stdout


def test_status_and_stop_leave_no_workspace_behind(own, db):
    server = own()
    assert "not running" in db(server, "status").stdout
    assert "No Neo4j is running" in db(server, "stop").stderr
    assert not server.workspace.exists()


def test_two_starts_at_once_then_a_kill_a_stale_pid_a_taken_port_and_a_lost_password(own, ask):
    server = own("Müller's #1 workspace")
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: own(server.workspace.name).start(), range(2))
    assert first == second
    ask(server, "CREATE (:Note {text: 'kept'})")
    password = server.password()

    with connect(server.workspace).driver as driver, pytest.raises(NamesakesError, match="stopped answering"):
        killed = server.process()
        killed.kill()
        until(lambda: not killed.is_running())
        with explained(server.workspace), driver.session() as session:
            session.run("RETURN 1")

    server.pid_file.write_text(str(os.getpid()))
    assert not server.stop()
    server.password_file.unlink()
    with socket.create_server(("127.0.0.1", int(first.uri.rpartition(":")[2]))):
        assert ask(server, NOTES) == ["kept"]
    assert server.password() != password


def test_a_copied_or_moved_workspace_gets_a_server_of_its_own(own, ask):
    original, copy, moved = own("original"), own("copy"), own("moved")
    ask(original, "CREATE (:Note {text: 'original'})")
    process = original.process()
    shutil.copytree(original.workspace, copy.workspace)
    assert not copy.stop()
    ask(copy, "CREATE (:Note {text: 'copy'})")
    assert ask(copy, NOTES) == ["copy", "original"]
    assert original.process() == process

    original.workspace.rename(moved.workspace)
    assert ask(moved, NOTES) == ["original"]
    assert not process.is_running()
    assert not original.workspace.exists()


def test_stops_when_idle_but_not_under_a_client_nor_after_db_start(own, db, monkeypatch):
    monkeypatch.setenv("NAMESAKES_IDLE_MINUTES", "0.02")
    server = own()
    with connect(server.workspace).driver:
        process = server.process()
        time.sleep(3.5)
        assert db(server, "start").exit_code == 0
    time.sleep(3.5)
    assert server.process() == process
    watcher = process.parent()
    server.keep_running.unlink()
    assert not psutil.wait_procs([process, watcher], timeout=60)[1]


def test_a_small_heap_gets_its_remedy(own, monkeypatch):
    monkeypatch.setenv("NAMESAKES_HEAP", "200M")
    server = own()
    counted_by_neo4j = "UNWIND range(1, 9000000) AS i WITH collect([i, i]) AS pairs RETURN size(pairs)"
    uncounted = "RETURN size(reduce(text = 'x', i IN range(1, 30) | toUpper(text + text)))"
    with connect(server.workspace).driver as driver:
        for query in (counted_by_neo4j, uncounted):
            remedy = pytest.raises(NamesakesError, match=r"out of memory.*NAMESAKES_HEAP")
            with remedy, explained(server.workspace), driver.session() as session:
                session.run(query).consume()


@pytest.mark.parametrize(("heap", "message"), [("lots", "not a size"), ("1m", r"did not start \(Too small")])
def test_a_start_that_fails_says_why(own, monkeypatch, heap, message):
    monkeypatch.setenv("NAMESAKES_HEAP", heap)
    with pytest.raises(NamesakesError, match=message):
        own().start()


def test_a_neo4j_folder_of_the_users_is_left_alone(own):
    server = own()
    (server.home / "conf").mkdir(parents=True)
    with pytest.raises(NamesakesError, match="not made by namesakes"):
        server.start()
    assert list(server.home.rglob("*")) == [server.home / "conf"]


def test_a_second_writer_is_refused_until_the_first_dies(tmp_path):
    hold = (
        "import pathlib, namesakes.server.locks as locks\n"
        "with locks.writing(pathlib.Path()): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], cwd=tmp_path, **pipes) as writer:
        writer.stdout.readline()
        with pytest.raises(NamesakesError, match="Another command"), writing(tmp_path, wait=False):
            pass
        writer.kill()
    with writing(tmp_path, wait=False), writing(tmp_path, wait=False):
        pass
