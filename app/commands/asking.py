"""Questions to the graph."""

import click

COMMANDS: list[click.Command] = []
