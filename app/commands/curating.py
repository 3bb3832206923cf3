"""Corrections by a curator."""

import click

COMMANDS: list[click.Command] = []
