import pytest
from click.testing import CliRunner

from namesakes.cli import main


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and checks that it needed no database."""
    monkeypatch.chdir(tmp_path)
    yield lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert not (tmp_path / ".namesakes").exists()
