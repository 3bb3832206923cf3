"""`namesakes audit`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from namesakes.commands.evaluate import FILE, report_option
from namesakes.commands.output import json_option, opened, plain, print_json, print_table

if TYPE_CHECKING:
    from namesakes.auditing import Audit
    from namesakes.resolver.concordance import Estimate


@click.command()
@click.option("--ids", type=FILE, help="Audit this table of document_id, position and person.")
@click.option("--author-ity", type=FILE, help="Audit this Author-ity 2009 file.")
@click.option("--vendor", is_flag=True, help="Audit the author ids that came with the loaded records.")
@click.option("--against", type=FILE, help="The authority: a table of document_id, position and person.")
@click.option(
    "--nih",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="The authority: NIH ExPORTER project and link files, or a folder of them. May be repeated.",
)
@click.option("--every-grant", is_flag=True, help="With --nih, use more than each investigator's first R01.")
@click.option("--census", type=FILE, help="A US Census surname table, for figures by name origin.")
@report_option
@json_option
@click.pass_obj
def audit(workspace: Path, as_json: bool, **choices: Any) -> None:
    """Measure author ids against an authority.

    With no options, it resolves the corpus again with its ORCID iDs hidden and audits the result against
    them. The stored people stay as they are.

    \b
    Examples:
      namesakes audit --report audit.html
      namesakes audit --vendor --against staff.csv
      namesakes audit --author-ity authority2009.tsv --nih exporter/
    """
    with opened(workspace) as namesakes:
        result = namesakes.audit(**choices)
    print_json(asdict(result)) if as_json else print_audit(result)


def print_audit(result: "Audit") -> None:
    from namesakes.reports import TITLES

    def cells(measure: str, unit: str, found: "Estimate | None") -> dict[str, object]:
        shown = found and f"{found.mean:.2%} ({found.low:.1%} to {found.high:.1%})"
        return {unit: found.count if found else 0, measure: shown}

    matches = result.matches
    click.echo(f"{plain(result.subject)}\n")
    print_table([{**step, "articles": step.get("articles")} for step in result.steps])
    click.echo(
        f"\nOf {matches.ids:,} ids, {matches.unique_ids:,} match one person "
        f"and {matches.mis_integrated:,} are mis-integrated (lumped).\n"
        f"Of {matches.people:,} people, {matches.unique_people:,} match one id "
        f"and {matches.mis_separated:,} are mis-separated (split)."
    )
    for heading, groups in result.groups.items():
        click.echo()
        print_table(
            [
                {TITLES[heading]: group.name}
                | cells("precision", "ids", group.precision)
                | cells("recall", "people", group.recall)
                for group in groups
            ]
        )
    for title, cases in (("Worst lumping", result.lumped), ("Worst splitting", result.split)):
        if cases:
            click.echo()
            print_table(
                [{title: case.id, "name": case.name, "parts": [*case.parts.values()]} for case in cases[:5]]
            )
