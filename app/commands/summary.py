"""What `run` and `resolve` end with."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from namesakes.commands.output import plain

if TYPE_CHECKING:
    import pandas as pd

LABELS = {
    "documents": "documents",
    "mentions": "mentions",
    "people": "people",
    "shared_names": "names shared by several people",
    "several_spellings": "people with several spellings",
}


def summary(table: "pd.DataFrame") -> dict[str, int]:
    spellings = table[["person", "name"]].drop_duplicates()
    return {
        "documents": table.attrs["documents"],
        "mentions": table.attrs["mentions"],
        "people": table["person"].nunique(),
        "shared_names": int((spellings["name"].value_counts() > 1).sum()),
        "several_spellings": int((spellings["person"].value_counts() > 1).sum()),
    }


def print_summary(table: "pd.DataFrame", workspace: Path) -> None:
    for name, count in summary(table).items():
        click.echo(f"{count:>9,}  {LABELS[name]}")
    if len(table):
        shared = table.drop_duplicates("person")["person_name"].mode().iloc[0]
        command = "namesakes" + f" --workspace {shlex.quote(str(workspace))}" * (
            workspace != Path(".namesakes")
        )
        click.echo("\nTry next:", err=True)
        for rest in (f"works {shlex.quote(plain(shared))}", "explore", "export people.csv"):
            click.echo(f"  {command} {rest}", err=True)
