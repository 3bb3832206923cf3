import re
from pathlib import Path

import pytest

from namesakes.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("name", main.commands)
def test_every_command_has_an_example_and_is_in_the_manual(name):
    assert f"namesakes {name}" in main.commands[name].help or name == "db"
    assert any(re.search(rf"(`|namesakes ){name}\b", page.read_text("utf-8")) for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
