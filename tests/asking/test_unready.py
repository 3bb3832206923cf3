from pathlib import Path

PAPERS = Path(__file__).parents[2] / "examples" / "papers.jsonl"


def test_questions_before_there_are_answers(cli):
    assert "is empty" in cli("status").stdout and "namesakes run" in cli("works", "Wei Wang").stderr
    cli("load", PAPERS)
    assert "mentions have no person yet" in cli("status").stdout
    assert "namesakes resolve" in cli("people", "Wei Wang").stderr
