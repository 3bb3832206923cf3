"""`namesakes evaluate`."""

from dataclasses import asdict
from pathlib import Path

import click

from namesakes.commands.output import json_option, opened, print_json, print_table

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

report_option = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT.html",
    help="Also write a page with plots and the worst cases.",
)


@click.command()
@click.argument("gold", type=FILE)
@click.option("--predicted", type=FILE, help="Score this table instead of the graph's people.")
@click.option("--no-singletons", is_flag=True, help="Leave out gold people who are seen once.")
@report_option
@json_option
@click.pass_obj
def evaluate(
    workspace: Path,
    gold: Path,
    predicted: Path | None,
    no_singletons: bool,
    report: Path | None,
    as_json: bool,
) -> None:
    """Score people against GOLD, a table of document_id, position and person.

    \b
    Example:
      namesakes evaluate gold.csv --predicted people.csv --report scores.html
    """
    from namesakes.reports import TITLES

    with opened(workspace) as namesakes:
        result = namesakes.evaluate(gold, predicted, singletons=not no_singletons, report=report)
    if result.missing:
        click.echo(f"{result.missing:,} labelled mentions have no person; each counts as its own.", err=True)
    if as_json:
        print_json(asdict(result))
    else:
        click.echo(
            f"{result.mentions:,} labelled mentions of {result.gold_people:,} people, "
            f"predicted as {result.predicted_people:,}.\n"
        )
        print_table([{"metric": TITLES[name], **asdict(score)} for name, score in result.scores.items()])
