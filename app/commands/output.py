"""How commands print: results to stdout, as JSON or for reading, and everything else to stderr."""

import io
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from namesakes.commands.progress import status_line

if TYPE_CHECKING:
    from namesakes.api import Namesakes

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@contextmanager
def opened(workspace: Path) -> Iterator["Namesakes"]:
    from namesakes.api import Namesakes  # `--help` does without the driver

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names outrun any locale's letters
    with status_line(), Namesakes(workspace) as namesakes:
        yield namesakes


def print_json(result: Any) -> None:
    """In UTF-8 whatever the locale, and with null for NaN, as JSON requires."""
    import msgspec

    def builtin(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    click.echo(msgspec.json.format(msgspec.json.encode(result, enc_hook=builtin)))


def plain(value: Any) -> str:
    """A value as one line of text, which cannot steer a terminal."""
    match value:
        case None:
            return ""
        case float():
            return f"{value:.4f}"
        case list() | tuple():
            return "; ".join(map(plain, value))
    return CONTROL.sub(" ", str(value))


def print_table(rows: Sequence[Mapping[str, Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    if not rows:
        click.echo("No rows.", err=True)
        return
    columns = (Column(Text(plain(name)), overflow="fold") for name in rows[0])
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(plain(value)) for value in row.values()))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000  # a row stays one line, for grep
    console.print(table)
