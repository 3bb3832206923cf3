"""`check`."""

from dataclasses import asdict
from pathlib import Path

import click

from namesakes.commands.output import json_option, opened, plain, print_json


@click.command()
@json_option
@click.pass_obj
def check(workspace: Path, as_json: bool) -> None:
    """Test the graph's five invariants. The exit status is 1 if one is breached.

    \b
    Example:
      namesakes check
    """
    with opened(workspace) as namesakes:
        checked = namesakes.check()
    if as_json:
        print_json({"ok": checked.ok} | asdict(checked))
    else:
        for invariant in checked.invariants:
            click.echo(
                f"{'FAIL' if invariant.breaches else 'ok':4} {invariant.number}. {invariant.statement}"
            )
            for example in invariant.examples:
                click.echo(f"        {plain(example)}")
            if more := invariant.breaches - len(invariant.examples):
                click.echo(f"        and {more:,} more")
        click.echo(
            f"{checked.mentions:,} mentions, {checked.unresolved:,} unresolved; {checked.people:,} people."
        )
    if not checked.ok:
        click.echo("To draw the people anew, run: namesakes resolve --afresh", err=True)
        raise SystemExit(1)
