"""`load`, and the options that `run` shares with it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from namesakes.commands.output import opened
from namesakes.commands.settings import Command

if TYPE_CHECKING:
    from namesakes.etl.loading import Loaded

files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


def reading_options(command: Command) -> Command:
    from functools import wraps

    @wraps(command)
    def call(*arguments: Any, **named: Any) -> None:
        command(*arguments, **named, reading={})

    return call


def check_output(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    return path


def print_loaded(loaded: "Loaded") -> None:
    click.echo(f"Read {loaded.read:,} records.", err=True)


@click.command()
@files_argument
@reading_options
@click.pass_obj
def load(workspace: Path, files: tuple[Path, ...], reading: dict[str, Any]) -> None:
    """Load FILES."""
    with opened(workspace) as namesakes:
        print_loaded(namesakes.load(*files, **reading))


COMMANDS: list[click.Command] = [load]
