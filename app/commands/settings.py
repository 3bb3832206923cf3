"""The options that choose how each stage works."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from namesakes.resolver.settings import METHODS, Embedding, Linking, Resolving, Search, Text

Command = Callable[..., None]


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def gathered(kind: type) -> Callable[[Command], Command]:
    """Hands a command these options as one argument, or None when the user gave none of them."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def call(*arguments: Any, **named: Any) -> None:
            values = {field.name: named.pop(field.name) for field in fields(kind)}
            given = {name: value for name, value in values.items() if value is not None}
            command(*arguments, **named, **{kind.__name__.lower(): kind(**given) if given else None})

        return call

    return decorate


embedding_options = options(
    click.option("--encoder", help="A Hugging Face model's name or folder, or `static`, the default."),
    click.option(
        "--text",
        type=click.Choice(get_args(Text)),
        help="What an encoder reads with the names.  [default: both]",
    ),
    gathered(Embedding),
)

linking_options = options(
    click.option(
        "--k", type=click.IntRange(1, 100), help=f"Neighbours of each mention.  [default: {Linking.k}]"
    ),
    click.option("--threshold", type=click.FloatRange(-1, 1), help="The least cosine of an edge."),
    click.option("--any-name", is_flag=True, default=None, help="Let names that clash be neighbours."),
    click.option(
        "--search",
        type=click.Choice(get_args(Search)),
        help="The k nearest, found exactly or by GDS's approximate kNN; or all within the radius of the "
        "mention's spelling.  [default: exact]",
    ),
    click.option(
        "--m", type=click.FloatRange(0, min_open=True), help="Multiplies that radius.  [default: 1]"
    ),
    gathered(Linking),
)

resolving_options = options(
    click.option("--method", type=click.Choice(METHODS), default=Resolving.method, show_default=True),
    click.option(
        "--model",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A model from `train`, in place of the shipped one.",
    ),
    click.option(
        "--vendor-ids", is_flag=True, help="Join mentions with one Scopus, OpenAlex or DBLP author id."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Compare profiles on this Dask cluster."),
)
