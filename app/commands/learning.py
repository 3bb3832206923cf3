"""Training models."""

import click

COMMANDS: list[click.Command] = []
