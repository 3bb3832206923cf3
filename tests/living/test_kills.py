"""Real signals, sent as a command is about to run its nth query."""

import multiprocessing
import os
import random
import signal
import sys
import threading
from collections import defaultdict
from itertools import count

import psutil
import pytest

from namesakes.api import Namesakes, importing
from namesakes.cli import main
from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Transaction
from namesakes.cypher.schema import Mark
from namesakes.etl import loading
from namesakes.pipeline import Pipeline
from namesakes.resolver import stored, writeback
from namesakes.server import importer
from namesakes.server.locks import writing
from namesakes.server.managed import Server

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(["namesakes.api", "namesakes.cli", "namesakes.pipeline"])


def small_batches(setattr):
    """So that each stage takes several transactions."""
    for module in (loading, stored, writeback):
        setattr(module, "BATCH", 20)


def command(arguments, nth, sent, victim, log):
    """Runs in a process of its own, which is the `victim` unless there is another."""
    sys.stderr = log.open("w", buffering=1)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
    small_batches(setattr)
    run, number = Transaction.run, count()

    def run_or_signal(*query, **parameters):
        if next(number) == nth:
            os.kill(victim or os.getpid(), sent)
        return run(*query, **parameters)

    Transaction.run = run_or_signal
    main(list(map(str, arguments)))


def people(namesakes):
    found = defaultdict(set)
    for id, position, person in namesakes.export()[["document_id", "position", "person"]].to_numpy():
        found[person].add((id, position))
    return {person: frozenset(mentions) for person, mentions in found.items() if person}


class Trial:
    """Papers are added to a graph that another method resolved, so that every stage has work to do."""

    def __init__(self, workspace, papers, write, monkeypatch):
        self.workspace, self.first = workspace, write(list(papers.values())[::2])
        self.late = write(list(papers.values())[1::2], "late.jsonl")
        self.log, self.queries = self.late.with_name("stderr"), []
        small_batches(monkeypatch.setattr)
        self.begin()
        with Namesakes(workspace) as namesakes, monkeypatch.context() as patch:
            self.old, run = people(namesakes), Transaction.run
            patch.setattr(Transaction, "run", lambda *a, **k: self.queries.append(a[1]) or run(*a, **k))
            namesakes.run(self.late)
            patch.undo()
            self.new = people(namesakes)
        assert not set(self.old.values()) <= set(self.new.values())

    def begin(self):
        with Namesakes(self.workspace) as namesakes:
            namesakes.graph.driver.execute_query("MATCH (node) DETACH DELETE node")
            namesakes.run(self.first, method="exact-name")
            self.decision = namesakes.merge("invented-01#1", "invented-17#1").id

    def at(self, query, seed=0):
        return random.Random(seed).choice([nth for nth, name in enumerate(self.queries) if query in name])

    def start(self, nth, sent, victim=None):
        self.begin()
        arguments = ["--workspace", self.workspace, "run", self.late]
        process = processes.Process(target=command, args=(arguments, nth, sent, victim, self.log))
        process.start()
        return process

    def whole(self, namesakes):
        assert namesakes.check().ok
        assert set(people(namesakes).values()) <= {*self.old.values(), *self.new.values()}
        assert [row["id"] for row in namesakes.decisions()] == [self.decision]

    def disturb(self, nth, sent, victim=None):
        process = self.start(nth, sent, victim)
        process.join()
        with writing(self.workspace, wait=False), Namesakes(self.workspace) as namesakes:
            self.whole(namesakes)
            namesakes.run(self.late)
            assert people(namesakes) == self.new
        return process.exitcode


@pytest.fixture
def trial(workspace, papers, write, monkeypatch):
    return Trial(workspace, papers, write, monkeypatch)


def test_a_killed_command_loses_nothing(trial):
    points = ["create_documents", "link_citations", "create_similar", "read_projected", "set_communities"]
    for seed, query in enumerate([*points, "unlink_mentions", "create_same_as"]):
        assert trial.disturb(trial.at(query, seed), signal.SIGKILL) == -signal.SIGKILL, query


def first_run_killed(arguments, query):
    """Runs in a process of its own, which is killed when one batch of the query has been written."""
    small_batches(setattr)
    run, number = Transaction.run, count()

    def run_or_die(transaction, name, /, **parameters):
        if name == query and next(number):
            os.kill(os.getpid(), signal.SIGKILL)
        return run(transaction, name, **parameters)

    Transaction.run = run_or_die
    main(list(map(str, arguments)))


def import_killed(arguments):
    """Runs in a process of its own, which is killed with the server down and the importer at work."""

    def die_meanwhile(*given, **named):
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGKILL)).start()
        admin(*given, **named)
        signal.pause()

    importing.LARGE, admin, importer.admin = 1, importer.admin, die_meanwhile
    main(list(map(str, arguments)))


def test_a_killed_import_can_be_run_again(tmp_path, namesakes, papers, write):
    file, workspace = write(papers.values()), tmp_path / "fresh"
    process = processes.Process(target=import_killed, args=(["--workspace", workspace, "run", file],))
    process.start()
    process.join()
    try:
        with Namesakes(workspace) as fresh:
            assert process.exitcode == -signal.SIGKILL
            assert fresh.query("MATCH (node) RETURN labels(node) AS labels") == [{"labels": ["Namesakes"]}]
            assert fresh.run(file).equals(namesakes.run(file))
    finally:
        Server(workspace).stop()


@pytest.mark.parametrize("query", ["load/create_documents", "pipeline/create_people"])
def test_a_first_run_that_is_killed_can_be_run_again(namesakes, papers, write, ask, query):
    file = write(papers.values())
    expected = namesakes.run(file)
    ask("MATCH (node) DETACH DELETE node")
    arguments = ["--workspace", namesakes.workspace, "run", file]
    process = processes.Process(target=first_run_killed, args=(arguments, query))
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL and namesakes.check().ok
    assert namesakes.run(file).equals(expected)


def test_a_remove_that_was_cut_short_can_be_run_again(resolved, ask, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Pipeline, "resolve", lambda *_: signal.default_int_handler(signal.SIGINT, None))
        resolved.remove("invented-01")
    assert resolved.check().ok
    resolved.remove("invented-01")
    assert ask("MATCH (person:Person {stale: true}) RETURN person") == []
    with pytest.raises(NamesakesError, match="neither"):
        resolved.remove("invented-01")


def test_ctrl_c_stops_cleanly(trial):
    for query in ("read_projected", "create_same_as"):
        assert trial.disturb(trial.at(query), signal.SIGINT) == 1
        assert "Aborted!" in trial.log.read_text() and "Traceback" not in trial.log.read_text()


def test_a_killed_database_loses_nothing(trial, server):
    assert trial.disturb(trial.at("create_same_as"), signal.SIGKILL, server.process().pid) == 1
    assert "Run this again" in trial.log.read_text() and "Traceback" not in trial.log.read_text()


def test_readers_work_and_writers_are_kept_out_during_a_run(trial, namesakes):
    process = trial.start(trial.at("create_same_as"), signal.SIGSTOP)
    try:
        while psutil.Process(process.pid).status() != psutil.STATUS_STOPPED:
            process.join(0.05)
        trial.whole(namesakes)
        with pytest.raises(NamesakesError, match="Another command"), writing(trial.workspace, wait=False):
            pass
    finally:
        os.kill(process.pid, signal.SIGCONT)
        process.join()
    assert (process.exitcode, people(namesakes)) == (0, trial.new)


def test_a_writer_from_another_workspace_is_refused(graph):
    ours, theirs = Mark(graph, create=True), Mark(graph)
    theirs.set(revision=1)
    with pytest.raises(NamesakesError, match="Another command"):
        ours.set(revision=2)
    assert Mark(graph).revision == 1
