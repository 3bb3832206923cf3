import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from functools import partial

import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver import partitions
from namesakes.resolver.executors import workers


class Assassin(SchedulerPlugin):
    """Kills the worker that is given the third partition."""

    def __init__(self, processes):
        self.processes, self.started = processes, 0

    def start(self, scheduler):
        self.scheduler = scheduler

    def transition(self, key, start, finish, *arguments, **named):
        self.started += finish == "processing"
        if finish == "processing" and self.started == 3:
            self.processes[self.scheduler.tasks[key].processing_on.name].kill()


@pytest.fixture
def cluster():
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        ExitStack() as stack,
    ):
        cluster.processes = {}
        for name in ("first", "second"):
            command = [
                sys.executable,
                "-m",
                "distributed.cli.dask_worker",
                cluster.scheduler_address,
                "--name",
                name,
            ]
            command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
            cluster.processes[name] = stack.enter_context(
                subprocess.Popen(command, stderr=subprocess.DEVNULL)
            )
            stack.callback(cluster.processes[name].kill)
        with Client(cluster, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield cluster


def test_a_cluster_gives_the_local_people_even_if_a_worker_dies(namesakes, example, cluster, monkeypatch):
    def answer(**options):
        namesakes.resolve(afresh=True, **options)
        return namesakes.query(
            "MATCH (a)-[link:SAME_AS]->(b) RETURN a.id, b.id, link.probability, link.evidence "
            "ORDER BY a.id, b.id"
        )

    namesakes.load(example)
    local = answer()
    monkeypatch.setattr(partitions, "LARGEST", 40)
    assert local and answer() == local
    assert answer(scheduler=cluster.scheduler_address) == local

    assassin = Assassin(cluster.processes)
    assassin.start(cluster.scheduler)
    cluster.scheduler.add_plugin(assassin)
    assert answer(scheduler=cluster.scheduler_address) == local
    assert sum(process.poll() is not None for process in cluster.processes.values()) == 1


def test_a_partition_that_kills_every_worker_gets_a_remedy(cluster):
    cluster.scheduler.allowed_failures = 0
    with pytest.raises(NamesakesError, match="memory to spare"), workers(cluster.scheduler_address) as pool:
        pool.run(lambda code: partial(os._exit, code), [1])


def test_a_scheduler_that_goes_away_gets_a_remedy(cluster):
    def cut(seconds):
        threading.Timer(1, cluster.close).start()
        return partial(time.sleep, seconds)

    with pytest.raises(NamesakesError, match="scheduler runs"), workers(cluster.scheduler_address) as pool:
        pool.run(cut, [60])


def test_an_address_that_is_none(namesakes, example):
    with pytest.raises(NamesakesError, match="No Dask scheduler"):
        namesakes.run(example, scheduler="nonsense://")
