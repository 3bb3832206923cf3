"""`why`."""

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from namesakes.commands.output import json_option, opened, plain, print_json

if TYPE_CHECKING:
    from namesakes.resolver.reasons import Weighed

MEANINGS = {
    "name": "how well the names agree, and how rare they are",
    "rivals": "how many others could be meant, and how well they fit",
    "career": "years, numbers of works, and places on bylines",
    "similarity": "the cosines of the mentions' vectors, and SIMILAR_TO",
    "coauthors": "coauthors' names",
    "network": "coauthors as people, and their coauthors",
    "community": "circles of collaborators, from GDS",
    "affiliation": "affiliations and e-mail addresses",
    "topic": "titles, abstracts and keywords",
    "venue": "venues, and their fields",
    "references": "works that both cite",
    "prior": "before any evidence",
}


@click.command()
@click.argument("a", metavar="MENTION")
@click.argument("b", metavar="MENTION")
@json_option
@click.pass_obj
def why(workspace: Path, a: str, b: str, as_json: bool) -> None:
    """Show why two mentions are one person, or two. A mention's id is DOCUMENT#POSITION.

    \b
    Example:
      namesakes why invented-01#0 invented-07#0
    """
    with opened(workspace) as namesakes:
        reason = namesakes.why(a, b)
    if as_json:
        print_json(asdict(reason))
        return
    verdict = (
        f"One person, {reason.people[0]}" if reason.same else f"Two people, {' and '.join(reason.people)}"
    )
    click.echo(plain(f"{verdict}. {reason.because}"))
    if reason.probability is not None and reason.weights:
        click.echo(f"\nThe probability of one person is {reason.probability:.3f}, from these log-odds:\n")
    for weighed in reason.weights:
        _print_weighed(weighed)


def _print_weighed(weighed: "Weighed") -> None:
    heading = click.style(
        f"{weighed.weight:+5.1f}  {plain(weighed.evidence):<12}", fg="green" if weighed.weight > 0 else "red"
    )
    click.echo(f"{heading} {MEANINGS.get(weighed.evidence, '')}".rstrip())
    for label in ("shared",) if weighed.shared and weighed.weight > 0 else ("first", "second"):
        if weighed.first or weighed.second:
            value = textwrap.shorten(plain(getattr(weighed, label)) or "none", 90, placeholder=" …")
            click.echo(f"{label + ':':>19} {value}")
