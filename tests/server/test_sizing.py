from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from namesakes.server.settings import Runtime

GB = 1 << 30


@pytest.mark.parametrize(
    ("graph", "page_cache", "young", "optimised"),
    [
        (0, "3072m", "256m", False),
        (GB, "3072m", "512m", True),
        (4 * GB, "6144m", "1024m", True),
        (99 * GB, "8192m", "1024m", True),
    ],
)
def test_memory_follows_the_graph_within_the_machines_means(monkeypatch, graph, page_cache, young, optimised):
    monkeypatch.delenv("NAMESAKES_PAGE_CACHE", raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=24 * GB))
    runtime = Runtime(Path("java"), Path("jars"), graph)
    assert runtime.page_cache() == page_cache
    assert f"-XX:MaxNewSize={young}" in runtime.command(None)
    assert ("-XX:TieredStopAtLevel=1" not in runtime.command(None)) == optimised


def test_the_server_maps_its_class_archive(server):
    assert any(Path(mapped.path).match("classes-*.jsa") for mapped in server.process().memory_maps())
