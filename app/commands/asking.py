"""Questions to the graph: `works`, `people`, `query` and `status`."""

import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from namesakes.commands.looking import bloom, explore
from namesakes.commands.output import json_option, opened, print_json, print_table
from namesakes.commands.profiles import print_people

if TYPE_CHECKING:
    from namesakes.api import Namesakes

who_argument: Callable = click.argument(
    "who",
    nargs=-1,
    required=True,
    metavar="NAME|ID|ORCID",
    callback=lambda context, argument, words: " ".join(words),
)


def _opened_quickly(workspace: Path) -> AbstractContextManager["Namesakes"]:
    """The driver imports these if it can, to send their types. That would be half of a question's time."""
    unneeded = dict.fromkeys({"numpy", "pandas", "pyarrow"} - sys.modules.keys())
    sys.modules.update(unneeded)  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in unneeded:
            del sys.modules[name]
    return opened(workspace)


@click.command()
@who_argument
@click.option("--format", "form", type=click.Choice(["csv", "bibtex", "csl-json"]), help="Print this format.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a file: .bib, .json (CSL), .csv, .xlsx, .parquet or .jsonl.",
)
@json_option
@click.pass_obj
def works(workspace: Path, who: str, form: str | None, output: Path | None, as_json: bool) -> None:
    """List an author's works, apart for each person of that name.

    \b
    Examples:
      namesakes works "Wei Wang"
      namesakes works "Solvang, I." --output solvang.bib
    """
    if sum(map(bool, (form, output, as_json))) > 1:
        raise click.UsageError("Choose one of --format, --output and --json.")
    with _opened_quickly(workspace) as namesakes:
        if output:
            namesakes.export_works(who, output)
        elif form:
            click.echo(namesakes.works_as(who, form), nl=False)
        elif as_json:
            print_json(namesakes.works(who))
        else:
            people = namesakes.people(who)
            print_people(who, people, namesakes.works([each["person"] for each in people]))
        if (output or form) and (count := len(namesakes.people(who))) > 1:
            click.echo(f"These are the works of {count:,} people. For one of them, give their id.", err=True)


@click.command()
@who_argument
@json_option
@click.pass_obj
def people(workspace: Path, who: str, as_json: bool) -> None:
    """List the people of a name, with what tells them apart.

    \b
    Example:
      namesakes people "Smith, J."
    """
    with _opened_quickly(workspace) as namesakes:
        found = namesakes.people(who)
    print_json(found) if as_json else print_people(who, found)


def _pairs(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write it as NAME=VALUE")
    return dict(pair.split("=", 1) for pair in pairs)


def _value(text: str) -> Any:
    """JSON where it is that, so that 2020 is a number; otherwise text."""
    try:
        return json.loads(text, parse_constant=str, parse_int=lambda n: int(n) if len(n) < 19 else n)
    except ValueError:
        return text


@click.command()
@click.argument("text", metavar="[NAME|CYPHER]", required=False)
@click.option(
    "--param", "-p", "given", multiple=True, metavar="NAME=VALUE", callback=_pairs, help="May be repeated."
)
@click.option("--show", is_flag=True, help="Print a library query, ready to paste into Neo4j Browser.")
@json_option
@click.pass_obj
def query(workspace: Path, text: str | None, given: dict[str, str], show: bool, as_json: bool) -> None:
    """Run a library query by NAME, or any CYPHER that only reads. Alone, list the library.

    With `-`, the Cypher is read from standard input. Its parameters are JSON, or else text.

    \b
    Examples:
      namesakes query coauthors --param who="Ingrid Solvang"
      namesakes query experts --param topic="coral reefs"
      namesakes query "MATCH (p:Person) RETURN p.name, p.mentions ORDER BY p.mentions DESC LIMIT 5"
    """
    from namesakes.cypher.library import library

    if text is None:
        rows = [{"query": q.name, "parameters": q.usage, "answers": q.answers} for q in library().values()]
    else:
        text = (sys.stdin.read() if text == "-" else text).strip()
        with _opened_quickly(workspace) as namesakes:
            if show:
                return click.echo(namesakes.query_text(text, **given), nl=False)
            values = given if text in library() else {name: _value(value) for name, value in given.items()}
            rows = namesakes.query(text, **values)
    return print_json(rows) if as_json else print_table(rows)


@click.command()
@json_option
@click.pass_obj
def status(workspace: Path, as_json: bool) -> None:
    """Say what the graph holds, and whether anything is left to resolve.

    \b
    Example:
      namesakes status
    """
    with _opened_quickly(workspace) as namesakes:
        held = namesakes.status()
    if as_json:
        return print_json(held)
    if not held["documents"]:
        return click.echo("The graph is empty. Load something: namesakes run FILE")
    counts: dict[str, Any] = {
        f"documents, from {held['records']:,} records": held["documents"],
        "mentions": held["mentions"],
        "people" + f", by the method {held['method']}" * bool(held["method"]): held["people"],
        "decisions by curators": held["decisions"],
    }
    for label, count in counts.items():
        click.echo(f"{count:>9,}  {label}")
    if held["unresolved"]:
        click.echo(f"\n{held['unresolved']:,} mentions have no person yet. Run `namesakes resolve`.")


COMMANDS: list[click.Command] = [works, people, query, status, explore, bloom]
