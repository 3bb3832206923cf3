"""Ways to look at the graph: `explore` and `bloom`."""

import json
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from namesakes.commands.output import opened
from namesakes.etl.saving import write_file


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8642, or else a free one]")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.pass_obj
def explore(workspace: Path, port: int | None, no_browser: bool) -> None:
    """Search, look at and correct people, on a local page.

    \b
    Example:
      namesakes explore
    """
    from namesakes.explorer.server import Explorer

    with opened(workspace) as namesakes, Explorer(namesakes, port) as explorer:
        namesakes.status()  # starts the database, or says why it cannot
        click.echo(explorer.link())
        click.echo("This link can make changes; those in the address bar only read. Ctrl-C stops.", err=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[explorer.link(once=True)], daemon=True).start()
        with suppress(KeyboardInterrupt):
            explorer.serve_forever()


@click.command()
@click.argument(
    "output", metavar="[OUT.json]", type=click.Path(dir_okay=False, path_type=Path), required=False
)
def bloom(output: Path | None) -> None:
    """Write a perspective to import into Neo4j Bloom, or print it.

    \b
    Example:
      namesakes bloom perspective.json
    """
    from namesakes.cypher.bloom import perspective

    if output and output.suffix.lower() != ".json":
        raise click.UsageError("Name a file that ends in .json.")
    content = json.dumps(perspective(), indent=2) + "\n"
    write_file(output, content.encode()) if output else click.echo(content, nl=False)
