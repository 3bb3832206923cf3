"""`namesakes audit`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from namesakes.commands.evaluate import FILE, report_option
from namesakes.commands.output import json_option, print_json, print_table

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.auditing import Audit
    from namesakes.resolver.concordance import Estimate


@click.command()
@click.option("--ids", "table", type=FILE, help="Audit this table of document_id, position and person.")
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
def audit(
    workspace: Path,
    table: Path | None,
    author_ity: Path | None,
    vendor: bool,
    against: Path | None,
    nih: tuple[Path, ...],
    every_grant: bool,
    census: Path | None,
    report: Path | None,
    as_json: bool,
) -> None:
    """Measure author ids against an authority.

    With no options, it resolves the corpus again with its ORCID iDs hidden and audits the result against
    them. The stored people stay as they are.

    \b
    Examples:
      namesakes audit --report audit.html
      namesakes audit --vendor --against staff.csv
      namesakes audit --author-ity authority2009.tsv --nih exporter/
    """
    if sum(map(bool, (table, author_ity, vendor))) > 1 or (against and nih):
        raise click.UsageError(
            "Choose one of --ids, --author-ity and --vendor, and one of --against and --nih."
        )
    if every_grant and not nih:
        raise click.UsageError("--every-grant goes with --nih.")
    from namesakes import auditing
    from namesakes.etl.audit_files import read_author_ity, read_exporter, read_origins
    from namesakes.etl.labels import read_labels
    from namesakes.reports import write_report

    origins = read_origins(census) if census else None
    hidden = not (table or author_ity or vendor or against or nih)

    def ids(pmids: "pd.Series") -> "pd.DataFrame":
        if author_ity:
            return read_author_ity(author_ity, set(pmids))
        if table:
            return read_labels(table)
        mentions = from_graph(workspace, hide_orcids=hidden)
        return auditing.ids_in(mentions, "vendor_id") if vendor else mentions

    if nih:
        investigators, links = read_exporter(nih)
        audited = ids(links["pmid"])
        result = auditing.audit_against_nih(
            audited, investigators, links, every_grant=every_grant, origins=origins
        )
    else:
        authority = read_labels(against) if against else auditing.ids_in(from_graph(workspace), "orcid")
        if author_ity:
            authority["document_id"] = auditing.pmids(authority)
        result = auditing.audit(ids(authority["document_id"]), authority, origins=origins)

    file = table or author_ity
    subject = file.name if file else "The vendor's ids" if vendor else "The people that namesakes finds"
    subject += f" against {against.name if against else 'NIH investigator ids' if nih else 'ORCID iDs'}"
    subject += ", resolved with those iDs hidden" * hidden
    if as_json:
        print_json(asdict(result))
    else:
        print_audit(result, subject)
    if report:
        write_report(result, subject, report)


def from_graph(workspace: Path, *, hide_orcids: bool = False) -> "pd.DataFrame":
    from namesakes.api import Namesakes

    with Namesakes(workspace) as namesakes:
        return namesakes.resolve_without_orcids() if hide_orcids else namesakes.export()


def print_audit(result: "Audit", subject: str) -> None:
    from namesakes.reports import TITLES

    def cells(measure: str, unit: str, found: "Estimate | None") -> dict[str, object]:
        shown = found and f"{found.mean:.2%} ({found.low:.1%} to {found.high:.1%})"
        return {unit: found.count if found else 0, measure: shown}

    matches = result.matches
    click.echo(f"{subject}\n")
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
