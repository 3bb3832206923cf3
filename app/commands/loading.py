"""`load`, and the options that `run` shares with it."""

from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from namesakes.commands.output import json_option, opened, plain, print_json
from namesakes.commands.settings import Command, options

if TYPE_CHECKING:
    from namesakes.etl.loading import Loaded

files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


def check_output(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """A callback that refuses, before any work, a table that cannot be written or that was an input."""
    if path:
        with opened(context.obj) as namesakes:
            namesakes.check_output(path)
    return path


def _columns(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        field, _, header = pair.partition("=")
        if not header.strip():
            raise click.BadParameter(f"write {pair!r} as FIELD=HEADER, such as authors=Written by.")
        columns[field.strip().lower()] = header
    return columns


def _gathered(command: Command) -> Command:
    """Hands a command the options of `load` as `reading`, once its outputs are known to spare its inputs."""

    @wraps(command)
    def call(workspace: Path, **named: Any) -> None:
        reading = {name: named.pop(name) for name in ("encoding", "columns", "strict", "skipped", "ner")}
        if output := named.get("output"):
            if reading["skipped"] and reading["skipped"].resolve() == output.resolve():
                raise click.UsageError("--output and --skipped name the same file.")
            with opened(workspace) as namesakes:
                namesakes.check_output(output, named["files"])
        command(**named, reading=reading)

    return click.pass_obj(call)


reading_options = options(
    click.option("--encoding", help="Of text that is not UTF-8 and has no byte-order mark, such as cp1252."),
    click.option(
        "--column",
        "columns",
        metavar="FIELD=HEADER",
        multiple=True,
        callback=_columns,
        help="Which column of your own table holds a field, such as authors or id. Repeat it for each.",
    ),
    click.option("--strict", is_flag=True, help="Stop at the first bad record, and do not skip it."),
    click.option(
        "--skipped",
        type=click.Path(dir_okay=False, path_type=Path),
        help="List the skipped records in this table, such as skipped.csv.",
    ),
    click.option(
        "--ner", metavar="MODEL", help="A model that finds the names in chains that have only text."
    ),
    _gathered,
)


def print_loaded(loaded: "Loaded") -> None:
    fates = {
        "new": loaded.new,
        "changed": loaded.changed,
        "already loaded": loaded.unchanged,
        "withdrawn by their source": loaded.withdrawn,
        "skipped": loaded.skipped,
    }
    listed = ", ".join(f"{count:,} {fate}" for fate, count in fates.items() if count)
    lines = [f"Read {_counted(loaded.read, 'record')} from {_counted(loaded.files, 'file')}: {listed}."]
    if loaded.merged:
        lines.append(f"Merged {loaded.merged:,} with another record of the same paper.")
    lines += [f"Skipped {count:,}: {plain(reason)}." for reason, count in loaded.reasons.most_common()]
    if loaded.skipped and not click.get_current_context().params.get("skipped"):
        lines.append("Add --skipped skipped.csv to list them all.")
    if loaded.warnings:
        lines.append(f"{_counted(loaded.warnings, 'warning')} in all.")
    click.echo("\n".join(lines), err=True)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@click.command()
@files_argument
@reading_options
@json_option
@click.pass_obj
def load(workspace: Path, files: tuple[Path, ...], reading: dict[str, Any], as_json: bool) -> None:
    """Load FILES or folders of them: database exports, JSON Lines, or a table of your own.

    Each is recognised by its content, and may be gzipped or zipped. The same file again changes nothing.

    \b
    Example:
      namesakes load scopus.csv pubmed.xml.gz ours.xlsx --column authors="Written by"
    """
    with opened(workspace) as namesakes:
        loaded = namesakes.load(*files, **reading)
    if as_json:
        print_json({"read": loaded.read} | {each.name: getattr(loaded, each.name) for each in fields(loaded)})
    else:
        print_loaded(loaded)


COMMANDS: list[click.Command] = [load]
