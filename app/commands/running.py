"""`run`, and the stages after loading."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from namesakes.commands.loading import check_output, files_argument, print_loaded, reading_options
from namesakes.commands.output import json_option, opened, print_json
from namesakes.commands.settings import embedding_options, linking_options, resolving_options
from namesakes.commands.summary import print_summary, summary


@click.command()
@files_argument
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=check_output,
    help="Also write a row for each mention to this file, as `export` does.",
)
@resolving_options
@embedding_options
@linking_options
@reading_options
@json_option
@click.pass_obj
def run(
    workspace: Path,
    files: tuple[Path, ...],
    output: Path | None,
    reading: dict[str, Any],
    as_json: bool,
    **resolving: Any,
) -> None:
    """Tell who is who in FILES: load, embed, link, find communities and resolve.

    \b
    Example:
      namesakes run papers.jsonl scopus.csv --output people.csv
    """
    with opened(workspace) as namesakes:
        from namesakes.etl.export import write_table

        table = namesakes.run(*files, on_loaded=print_loaded, **reading, **resolving)
        if output:
            write_table(table, output)
    if as_json:
        print_json(summary(table) | {"seconds": namesakes.seconds})
    else:
        print_summary(table, workspace)


@click.command()
@embedding_options
@click.pass_obj
def embed(workspace: Path, embedding: Any) -> None:
    """Give each mention a vector. Later stages keep to the encoder chosen here.

    \b
    Example:
      namesakes embed --encoder sentence-transformers/all-MiniLM-L6-v2
    """
    with opened(workspace) as namesakes:
        namesakes.embed(embedding)


@click.command()
@linking_options
@json_option
@click.pass_obj
def link(workspace: Path, linking: Any, as_json: bool) -> None:
    """Write SIMILAR_TO, from each mention to its nearest.

    \b
    Example:
      namesakes link --k 5
    """
    with opened(workspace) as namesakes:
        edges = namesakes.link(linking)
    print_json({"edges": edges}) if as_json else click.echo(f"{edges:,} SIMILAR_TO edges.")


@click.command()
@json_option
@click.pass_obj
def communities(workspace: Path, as_json: bool) -> None:
    """Find circles of collaborators, with GDS's Leiden and label propagation.

    \b
    Example:
      namesakes communities
    """
    with opened(workspace) as namesakes:
        count = namesakes.communities()
    print_json({"communities": count}) if as_json else click.echo(f"{count:,} communities.")


@click.command()
@resolving_options
@click.option("--afresh", is_flag=True, help="Go over every mention, and not only the new ones.")
@json_option
@click.pass_obj
def resolve(workspace: Path, as_json: bool, **resolving: Any) -> None:
    """Decide who is who, and write SAME_AS, Person and REFERS_TO.

    \b
    Example:
      namesakes resolve --method leiden
    """
    with opened(workspace) as namesakes:
        table = namesakes.resolve(**resolving)
    if as_json:
        print_json(summary(table) | {"seconds": namesakes.seconds})
    else:
        print_summary(table, workspace)


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path), callback=check_output)
@click.option(
    "--since",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An earlier export. Only the rows that have changed since are written.",
)
@click.pass_obj
def export(workspace: Path, output: Path, since: Path | None) -> None:
    """Write a row for each mention to OUTPUT: .csv, .parquet, .xlsx, .jsonl or .graphml.

    \b
    Example:
      namesakes export changes.csv --since people.csv
    """
    with opened(workspace) as namesakes:
        table = namesakes.export(output, since=since)
    kinds = table["change"].value_counts().items() if since else ()
    listed = "".join(f", {count:,} {change}" for change, count in kinds)
    click.echo(f"Rows written to {output}: {len(table):,}{listed}.", err=True)


@click.command()
@click.argument("targets", nargs=-1, required=True)
@json_option
@click.pass_obj
def remove(workspace: Path, targets: tuple[str, ...], as_json: bool) -> None:
    """Take TARGETS out of the graph, and repair the people. No file is deleted.

    Each is a document's id or DOI, or a file or folder that was loaded. Decisions are kept.

    \b
    Example:
      namesakes remove scopus.csv invented-07
    """
    with opened(workspace) as namesakes:
        removed = namesakes.remove(*targets)
    if as_json:
        print_json(asdict(removed))
    else:
        click.echo(f"Records removed: {removed.records:,}. Documents removed: {removed.documents:,}.")


COMMANDS: list[click.Command] = [run, embed, link, communities, resolve, export, remove]
