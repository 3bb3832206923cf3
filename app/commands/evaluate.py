"""`namesakes evaluate`."""

from dataclasses import asdict
from pathlib import Path

import click

from namesakes.commands.output import json_option, print_json, print_table

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def html_only(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """So that a slip cannot write the report over a table of labels."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("name a file that ends in .html")
    return path


report_option = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=html_only,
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
    from namesakes import evaluation
    from namesakes.etl.labels import read_labels
    from namesakes.reports import TITLES, write_report

    labels = read_labels(gold)
    if predicted:
        people = read_labels(predicted)
    else:
        from namesakes.api import Namesakes

        with Namesakes(workspace) as namesakes:
            people = namesakes.export()
    result = evaluation.evaluate(labels, people, singletons=not no_singletons)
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
    if report:
        subject = f"{predicted.name if predicted else 'The people in the graph'} against {gold.name}"
        write_report(result, subject + ", without singletons" * no_singletons, report)
