"""People and their works, laid out for reading."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from namesakes.commands.output import plain

if TYPE_CHECKING:
    from namesakes.api.asking import Person, Work

WIDTH = 110  # when not printing to a terminal
VENUE = 20  # the narrowest column that is worth giving to venues


def print_people(who: str, people: Sequence["Person"], works: Sequence["Work"] = ()) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH
    theirs: dict[str, list[Work]] = {person["person"]: [] for person in people}
    for work in works:
        theirs[work["person"]].append(work)
    blocks = ["\n".join(_lines(person, theirs[person["person"]], width)) for person in people]
    if len(people) > 1:
        blocks.insert(0, f"{len(people):,} people match {click.style(plain(who), bold=True)}.")
    click.echo("\n\n".join(blocks))


def _lines(person: "Person", works: Sequence["Work"], width: int) -> Iterator[str]:
    years = "–".join(map(str, dict.fromkeys(filter(None, (person["first_year"], person["last_year"])))))
    count = f"{person['works']:,} work{'s' * (person['works'] != 1)}"
    name, id = click.style(plain(person["name"]), bold=True), click.style(person["person"], fg="cyan")
    yield f"{name} · {id} · {', '.join(filter(None, (count, years)))}"
    titles = [plain(work["title"] or work["document_id"]) for work in works]
    column = max(map(len, titles), default=width)
    room = width - column - 10  # for a column of venues; a title is never cut
    facts = {
        "also": "; ".join(name for name in person["names"] if name != person["name"]),
        "ORCID": person["orcid"],
        "at": "; ".join(person["affiliations"]),
        "with": ", ".join(person["coauthors"]),
        "in": "; ".join(person["venues"]) if room < VENUE else "",
    }
    for label, fact in facts.items():
        if fact:
            yield f"  {click.style(label.ljust(5), dim=True)} {_cut(plain(fact), width - 8)}"
    for work, title in zip(works, titles, strict=True):
        if work["venue"] and room >= VENUE:
            title = f"{title.ljust(column)}  {click.style(_cut(plain(work['venue']), room), dim=True)}"
        yield f"  {click.style(str(work['year'] or '·').ljust(5), fg='green')} {title}"


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"
