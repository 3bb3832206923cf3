import pytest

from namesakes.api import Namesakes


@pytest.fixture
def namesakes(workspace):
    with Namesakes(workspace) as namesakes:
        yield namesakes


@pytest.fixture
def example(request):
    return request.config.rootpath / "examples" / "papers.jsonl"


@pytest.fixture
def people_of():
    """The sets of mentions in an export, whatever their ids."""
    return lambda table: {
        frozenset(zip(rows["document_id"], rows["position"], strict=True))
        for _, rows in table.groupby("person")
    }
