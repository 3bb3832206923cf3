import pytest

from namesakes.api import Namesakes


@pytest.fixture
def namesakes(workspace):
    with Namesakes(workspace) as namesakes:
        yield namesakes


@pytest.fixture
def example(request):
    return request.config.rootpath / "examples" / "papers.jsonl"
