"""The `namesakes` command."""

import atexit
import gc
import logging
from pathlib import Path
from typing import Any

import click

from namesakes.commands import asking, curating, learning, loading, running
from namesakes.commands.audit import audit
from namesakes.commands.db import db
from namesakes.commands.evaluate import evaluate
from namesakes.commands.explaining import why
from namesakes.cypher.errors import NamesakesError

COMMANDS: list[click.Command] = [
    *running.COMMANDS,
    *loading.COMMANDS,
    *asking.COMMANDS,
    why,
    *curating.COMMANDS,
    *learning.COMMANDS,
    evaluate,
    audit,
    db,
]


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NamesakesError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, commands=COMMANDS)
@click.option(
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    default=".namesakes",
    show_default=True,
    help="The folder that holds the database and its caches.",
)
@click.version_option(package_name="namesakes")
@click.pass_context
def main(context: click.Context, workspace: Path) -> None:
    """Tell who is who in a pile of names."""
    context.obj = workspace
    gc.set_threshold(200_000)  # imports alone make enough lasting objects to set off full collections
    atexit.register(gc.freeze)  # or Python walks over every object once more as it ends
    logging.basicConfig(format="%(message)s")
    logging.getLogger("namesakes").setLevel(logging.INFO)
