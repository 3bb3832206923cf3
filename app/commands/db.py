"""`namesakes db`: the workspace's own Neo4j."""

from pathlib import Path
from typing import Any

import click

from namesakes.commands.output import json_option, plain, print_json
from namesakes.cypher.errors import NamesakesError
from namesakes.server.settings import own_uri


@click.group()
def db() -> None:
    """Start, stop and back up the workspace's Neo4j.

    Other commands start it when they need it.

    \b
    Example:
      namesakes db status
    """


@db.command()
@json_option
@click.pass_obj
def start(workspace: Path, as_json: bool) -> None:
    """Start Neo4j, and keep it running until `db stop`.

    \b
    Example:
      namesakes db start
    """
    from namesakes.server.managed import Server
    from namesakes.server.remedies import explained

    if own_uri():
        raise NamesakesError("NEO4J_URI names a server of your own: start it there, or unset NEO4J_URI.")
    server = Server(workspace)
    with explained():
        new = server.process() is None
        server.start(stay=True)
    if new:
        from namesakes.server.rehearsal import rehearse

        rehearse(server)
    print_status(server.status(), as_json)


@db.command()
@click.pass_obj
def stop(workspace: Path) -> None:
    """Stop the workspace's Neo4j. A server in NEO4J_URI is never stopped.

    \b
    Example:
      namesakes db stop
    """
    from namesakes.server.managed import Server

    stopped = Server(workspace).stop()
    click.echo("Neo4j has stopped." if stopped else f"No Neo4j is running in {workspace}.", err=True)


@db.command()
@json_option
@click.pass_obj
def status(workspace: Path, as_json: bool) -> None:
    """Say whether Neo4j is running, and how to connect from a driver or Neo4j Browser.

    \b
    Example:
      namesakes db status --json
    """
    from namesakes.server.managed import Server

    if not (uri := own_uri()):
        print_status(Server(workspace).status(), as_json)
        return
    from namesakes.server.connection import connect

    graph = connect(workspace)
    with graph.driver:
        gds = graph.read("server/gds_version")[0]["version"]
    print_status({"running": True, "uri": uri, "database": graph.database, "gds": gds}, as_json)


@db.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
@click.pass_obj
def backup(workspace: Path, file: Path, overwrite: bool) -> None:
    """Write the whole graph, with its ids and decisions, to FILE. Neo4j stops meanwhile.

    \b
    Example:
      namesakes db backup people.dump
    """
    from namesakes.server.backup import backup

    click.echo(f"Backed up {backup(workspace, file, overwrite=overwrite):,} nodes to {file}.", err=True)


@db.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Discard the graph that the workspace holds.")
@click.pass_obj
def restore(workspace: Path, file: Path, replace: bool) -> None:
    """Bring back the graph that `db backup` wrote to FILE.

    \b
    Example:
      namesakes --workspace restored db restore people.dump
    """
    from namesakes.server.backup import restore

    click.echo(f"Restored {restore(workspace, file, replace=replace):,} nodes into {workspace}.", err=True)


def print_status(status: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(status)
    elif status.pop("running"):
        click.echo("Neo4j is running.")
        for name, value in status.items():
            click.echo(f"  {name.replace('_', ' '):15}{plain(value)}")
    else:
        click.echo("Neo4j is not running. `namesakes db start` starts it, as does any command that needs it.")
