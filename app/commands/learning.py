"""`train`, `tune` and `experiment`."""

import shlex
from pathlib import Path
from typing import Any, get_args

import click

from namesakes.commands.output import json_option, opened, print_json, print_table
from namesakes.experiments.plan import Plan, Study
from namesakes.resolver.settings import TRAINED, Embedding, Inputs, Sampling, Search, Text

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
LABELS = "A table of document_id, position and person."

sample_option = click.option(
    "--sample", type=click.IntRange(1), help="Tune on only this many names, drawn at random."
)


@click.command()
@click.option("--output", "-o", required=True, type=click.Path(path_type=Path), help="The model to write.")
@click.option("--labels", type=FILE, help=LABELS)
@click.option("--method", type=click.Choice(TRAINED), help=f"[default: {TRAINED[0]}]")
@click.option("--afresh", is_flag=True, help="collective: learn from nothing, not from the shipped model.")
@click.option(
    "--inputs",
    type=click.Choice(get_args(Inputs)),
    help="antecedent: what it sees of a pair. The paper's is `vectors`.  [default: features]",
)
@click.option(
    "--sampling",
    type=click.Choice(get_args(Sampling)),
    help="antecedent: where its pairs come from.  [default: graph]",
)
@click.option("--spans", type=FILE, help="Chains with marked names, to train a model for `--ner` instead.")
@click.option("--encoder", help="With --spans: start from this Hugging Face model, not from nothing.")
@click.pass_obj
def train(workspace: Path, output: Path, spans: Path | None, encoder: str | None, **lesson: Any) -> None:
    """Train a method's classifier on the graph, from labels and the curators' decisions.

    \b
    Examples:
      namesakes train --labels gold.csv --output model.safetensors
      namesakes train --spans marked.jsonl --output finder
    """
    given = {name: value for name, value in lesson.items() if value}
    if spans and given:
        raise click.UsageError(f"--{next(iter(given))} does not go with --spans.")
    if encoder and not spans:
        raise click.UsageError("--encoder goes with --spans. To choose the vectors, run `embed` first.")
    with opened(workspace) as namesakes:
        if spans:
            namesakes.train_spans(spans, output=output, encoder=encoder)
            use = "run FILE --ner"
        else:
            click.echo(f"Learned from {namesakes.train(output, **given):,} mentions.", err=True)
            use = f"resolve --method {given.get('method', TRAINED[0])} --model"
    click.echo(f"To use it: namesakes {use} {shlex.quote(str(output))}", err=True)


@click.command()
@click.option("--encoder", required=True, help="A Hugging Face model's name or folder.")
@click.option("--output", "-o", required=True, type=FOLDER, help="A new folder for the tuned encoder.")
@click.option(
    "--text",
    type=click.Choice(get_args(Text)),
    default=Embedding.text,
    show_default=True,
    help="What it reads with the names.",
)
@click.option("--epochs", type=click.IntRange(1), default=3, show_default=True)
@sample_option
@click.pass_obj
def tune(workspace: Path, encoder: str, output: Path, text: Text, epochs: int, sample: int | None) -> None:
    """Train an encoder to tell each of the graph's names from the rest of its document.

    It needs no labels. If it is killed, the same command goes on from its last checkpoint.

    \b
    Example:
      namesakes tune --encoder google-bert/bert-base-cased --output tuned
    """
    with opened(workspace) as namesakes:
        namesakes.tune(encoder, output, text=text, epochs=epochs, sample=sample)
    click.echo(f"To use it: namesakes embed --encoder {shlex.quote(str(output))} --text {text}", err=True)


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--labels", required=True, type=FILE, help=LABELS)
@click.option("--output", "-o", required=True, type=FOLDER, help="A folder for the tables and the report.")
@click.option(
    "--study",
    type=click.Choice(get_args(Study)),
    default=Plan.study,
    show_default=True,
    help="Every method on each kind of vector and graph; or hmrf against k-means, and by relation.",
)
@click.option(
    "--splits", type=FILE, help="A table of document_id and split: train, dev or test.  [default: at random]"
)
@click.option("--singletons", is_flag=True, help="Count people who are seen once, when choosing settings.")
@click.option("--encoder", help="A Hugging Face model to try beside the static vectors.")
@click.option(
    "--text",
    "texts",
    type=click.Choice(get_args(Text)),
    multiple=True,
    default=Plan.texts,
    show_default=True,
    help="What the encoder reads with the names. Repeat it to compare several.",
)
@click.option(
    "--search",
    "searches",
    type=click.Choice(get_args(Search)),
    multiple=True,
    default=Plan.searches,
    show_default=True,
    help="The graph over its vectors. Repeat it to compare several.",
)
@click.option("--epochs", type=click.IntRange(0), default=0, help="Also try it tuned for this many epochs.")
@sample_option
@json_option
@click.pass_obj
def experiment(
    workspace: Path,
    files: tuple[Path, ...],
    labels: Path,
    output: Path,
    splits: Path | None,
    as_json: bool,
    **plan: Any,
) -> None:
    """Compare the methods on FILES against gold labels. The graph's documents and people are not touched.

    \b
    Example:
      namesakes experiment papers.jsonl --labels gold.csv --output comparison
    """
    with opened(workspace) as namesakes:
        found = namesakes.experiment(*files, labels=labels, output=output, splits=splits, plan=Plan(**plan))
    (print_json if as_json else print_table)(found.rows["summary"])
    click.echo(f"Plots, precision and recall: {output / 'report.html'}", err=True)


COMMANDS: list[click.Command] = [train, tune, experiment]
