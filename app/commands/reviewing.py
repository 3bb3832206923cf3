"""`review`: a question at a time, and one key to answer it."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from namesakes.commands.output import json_option, opened, plain, print_json, print_table
from namesakes.cypher.errors import NamesakesError

if TYPE_CHECKING:
    from namesakes.api import Namesakes
    from namesakes.resolver.review import Question

who_option = click.option("--who", help="The curator.  [default: NAMESAKES_CURATOR, or the user's login]")

WHY = {
    "join": "They were joined",
    "near miss": "They were left apart",
    "orcids": "They were joined, but carry two ORCID iDs",
    "career": "They were joined, but span more than a career",
}
SHOWN = (
    "mention",
    "name",
    "title",
    "year",
    "person",
    "mentions",
    "names",
    "years",
    "orcids",
    "affiliations",
    "venues",
    "coauthors",
)


@click.command()
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True, help="Questions to ask.")
@who_option
@json_option
@click.pass_obj
def review(workspace: Path, limit: int, who: str | None, as_json: bool) -> None:
    """Answer the questions that matter most: y for one person, n for two. With --json, only list them.

    \b
    Example:
      namesakes review --limit 50
    """
    with opened(workspace) as namesakes:
        if as_json:
            print_json([asdict(question) for question in namesakes.questions(limit)])
        else:
            click.echo(f"Answers stored: {interview(namesakes, limit, who)}.")


def interview(namesakes: "Namesakes", limit: int, who: str | None) -> int:
    """Asks anew after each answer, since one answer can settle other questions."""
    answers: list[str] = []
    skipped: set[str] = set()
    while len(answers) + len(skipped) < limit:
        question = next(
            (each for each in namesakes.questions(len(skipped) + 1) if each.id not in skipped), None
        )
        if question is None:
            click.echo("No questions are left.", err=True)
            break
        show(question)
        key = ask()
        try:
            if key in "yn":
                answers.append(namesakes.answer(question, key == "y", who=who).id)
            elif key == "u" and answers:
                namesakes.undo(answers.pop(), who)
            elif key == "s":
                skipped.add(question.id)
            elif key == "q":
                break
        except NamesakesError as error:
            click.echo(plain(error), err=True)
            skipped.add(question.id)
    return len(answers)


def show(question: "Question") -> None:
    chance = "" if question.probability is None else f" at a probability of {question.probability:.2f}"
    click.echo(f"\n{WHY[question.kind]}{chance}. At stake: {question.stake:.1f} mentions.")
    a, b = asdict(question.a), asdict(question.b)
    print_table([{"": field, "A": a[field], "B": b[field]} for field in SHOWN if a[field] or b[field]])
    weights = sorted(question.evidence.items(), key=lambda item: -abs(item[1]))
    if weights:
        click.echo("Evidence: " + ", ".join(f"{plain(heading)} {weight:+.1f}" for heading, weight in weights))


def ask() -> str:
    """One key from a terminal; from a pipe, the next letter. The end of the input quits."""
    click.echo("One person? [y]es [n]o [s]kip [u]ndo [q]uit ", nl=False, err=True)
    key = "?"
    while key not in "ynsuq":
        try:
            key = (click.getchar() if sys.stdin.isatty() else sys.stdin.read(1)).lower()[:1] or "q"
        except EOFError:
            key = "q"
    click.echo(key, err=True)
    return key
