from pathlib import Path

PAPERS = Path(__file__).parents[2] / "examples" / "papers.jsonl"


def test_questions_before_there_are_answers(cli):
    assert "is empty" in cli("status").stdout and "namesakes run" in cli("works", "Wei Wang").stderr
    cli("load", PAPERS)
    assert "mentions have no person yet" in cli("status").stdout
    assert "namesakes resolve" in cli("people", "Wei Wang").stderr


def test_the_example_in_the_api_page(workspace):
    page = (PAPERS.parents[1] / "docs" / "api.md").read_text("utf-8")
    example = page.split("```python\n")[2].partition("```")[0]
    exec(example.replace('"workspace"', repr(str(workspace))), names := {})
    assert len(names["people"]) == 4 and len(names["works"]) == 2
