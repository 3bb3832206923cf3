"""Corrections by a curator."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from namesakes.commands.checking import check
from namesakes.commands.output import json_option, opened, plain, print_json, print_table
from namesakes.commands.reviewing import review, who_option
from namesakes.commands.settings import options

if TYPE_CHECKING:
    from namesakes.resolver.curation import Outcome

deciding_options = options(
    click.option("--reason", default="", help="Why, for whoever reads the decision later."),
    who_option,
    json_option,
    click.pass_obj,
)


def print_outcome(outcome: "Outcome", as_json: bool, heading: str = "Decision") -> None:
    if as_json:
        print_json(asdict(outcome))
        return
    click.echo(f"{heading} {plain(outcome.id)}: {plain(outcome.summary)}.")
    if outcome.people:
        print_table(outcome.people)


@click.command()
@click.argument("people", nargs=-1, required=True)
@deciding_options
def merge(workspace: Path, people: tuple[str, ...], as_json: bool, **by: Any) -> None:
    """Say that two or more PEOPLE are one. Name each by an id, or by the id of one of their mentions.

    \b
    Example:
      namesakes merge p37ocv6p2 piskurmyw --reason "same homepage"
    """
    with opened(workspace) as namesakes:
        print_outcome(namesakes.merge(*people, **by), as_json)


@click.command()
@click.argument("person")
@click.argument("works", nargs=-1, required=True)
@deciding_options
def split(workspace: Path, person: str, works: tuple[str, ...], as_json: bool, **by: Any) -> None:
    """Say that some WORKS of a PERSON are by one other person. Each is a document's id, a DOI or a mention.

    \b
    Example:
      namesakes split p37ocv6p2 invented-05 invented-06#2
    """
    with opened(workspace) as namesakes:
        print_outcome(namesakes.split(person, works, **by), as_json)


@click.command()
@click.argument("person")
@click.argument("works", nargs=-1, required=True)
@deciding_options
def claim(workspace: Path, person: str, works: tuple[str, ...], as_json: bool, **by: Any) -> None:
    """Say that these WORKS are a PERSON's, whoever has them now, and that the person's others are not.

    \b
    Example:
      namesakes claim p37ocv6p2 invented-01 invented-02 invented-07
    """
    with opened(workspace) as namesakes:
        print_outcome(namesakes.claim(person, works, **by), as_json)


@click.command()
@click.argument("person")
@click.argument("name")
@deciding_options
def prefer(workspace: Path, person: str, name: str, as_json: bool, **by: Any) -> None:
    """Show a PERSON under this NAME.

    \b
    Example:
      namesakes prefer p37ocv6p2 "Vivian Wang"
    """
    with opened(workspace) as namesakes:
        print_outcome(namesakes.prefer(person, name, **by), as_json)


@click.command()
@click.argument("person")
@click.argument("name")
@deciding_options
def hide(workspace: Path, person: str, name: str, as_json: bool, **by: Any) -> None:
    """Keep a former NAME off a PERSON. Mentions keep the names that were printed.

    \b
    Example:
      namesakes hide p37ocv6p2 "Wei Wang"
    """
    with opened(workspace) as namesakes:
        print_outcome(namesakes.hide(person, name, **by), as_json)


@click.command()
@click.argument("decision", required=False)
@who_option
@json_option
@click.pass_obj
def undo(workspace: Path, decision: str | None, who: str | None, as_json: bool) -> None:
    """Withdraw a DECISION, by default the latest. People get back the mentions and ids that they had.

    \b
    Example:
      namesakes undo dov5rjvq7
    """
    with opened(workspace) as namesakes:
        print_outcome(namesakes.undo(decision, who), as_json, "Undid")


@click.command()
@click.option(
    "--export",
    "to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write those that stand to this file.",
)
@click.option(
    "--import",
    "from_",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Apply those in a file that --export wrote.",
)
@click.option("--all", "undone", is_flag=True, help="List the undone ones too.")
@json_option
@click.pass_obj
def decisions(workspace: Path, to: Path | None, from_: Path | None, undone: bool, as_json: bool) -> None:
    """List the curators' decisions, or carry them from one database to another.

    \b
    Example:
      namesakes decisions --export decisions.jsonl
    """
    with opened(workspace) as namesakes:
        counts = {"imported": namesakes.import_decisions(from_)} if from_ else {}
        counts |= {"exported": namesakes.export_decisions(to)} if to else {}
        rows = [row for row in namesakes.decisions() if undone or not row["undone"]]
    if as_json:
        print_json(counts or rows)
    elif counts:
        click.echo("\n".join(f"Decisions {done}: {count:,}." for done, count in counts.items()))
    else:
        shown = ("id", "when", "who", "summary", "reason", *("undone",) * undone)
        print_table([{name: row[name] for name in shown} | {"when": row["when"][:19]} for row in rows])
    if waiting := sum(bool(row["absent"]) and not row["undone"] for row in rows):
        click.echo(
            f"Decisions with mentions that are not loaded, and will hold once they are: {waiting:,}.",
            err=True,
        )


COMMANDS: list[click.Command] = [merge, split, claim, prefer, hide, undo, decisions, review, check]
