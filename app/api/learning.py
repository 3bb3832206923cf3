"""Training models, and comparing methods."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from namesakes.api.session import Session, status
from namesakes.cypher.errors import NamesakesError
from namesakes.experiments.plan import Plan
from namesakes.resolver.settings import TRAINED, Embedding, Inputs, Resolving, Sampling, Text, check_choice

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.experiments.findings import Findings
    from namesakes.pipeline import Pipeline
    from namesakes.resolver.rules import Sides

log = logging.getLogger(__name__)


class Learning(Session):
    def train(
        self,
        output: str | Path,
        labels: "str | Path | pd.DataFrame | None" = None,
        method: str = Resolving.method,
        *,
        afresh: bool = False,
        inputs: Inputs | None = None,
        sampling: Sampling | None = None,
    ) -> int:
        """Writes a model for `resolve`, and returns the number of mentions that it learned from.

        It learns from the curators' decisions and from `labels`, a table of document_id, position and person.
        `collective` corrects the shipped model, unless `afresh`. `antecedent` takes `inputs` and `sampling`.
        """
        check_choice("method with a model", method, TRAINED)
        if method != "antecedent" and (inputs or sampling):
            raise NamesakesError(
                "--inputs and --sampling are for the antecedent classifier: add --method antecedent."
            )
        check_choice("input", inputs := inputs or "features", get_args(Inputs))
        check_choice("sampling", sampling := sampling or "graph", get_args(Sampling))
        output, table = _model_file(Path(output)), None if labels is None else _labels(labels)
        with self._pipeline() as pipeline:
            labellings = _labellings(pipeline, table)
            scene = pipeline.scene(Resolving())
            with self._timed("train"):
                if method == "collective":
                    from namesakes.resolver.lessons import teach
                    from namesakes.resolver.methods.collective import model

                    teach(scene, labellings, None if afresh else model(scene)).save(output)
                else:
                    from namesakes.resolver.papers.network import network
                    from namesakes.resolver.papers.sampling import teach_antecedent

                    edges = network(scene)
                    teach_antecedent(scene, edges, labellings, pipeline.embedding, inputs, sampling).save(
                        output
                    )
        return len({row for sides in labellings for side in sides for row in side})

    def train_spans(self, *files: str | Path, output: str | Path, encoder: str | None = None) -> None:
        """Writes a model for `load`'s `ner`, from chains whose names are marked. It needs no database."""
        from namesakes.experiments.labelled import read_records

        records = read_records(files)
        from namesakes.resolver.spans import train_spans

        with self._timed("train"):
            train_spans(records, Path(output), encoder, progress=_progress)

    def tune(
        self,
        encoder: str,
        output: str | Path,
        *,
        text: Text = Embedding.text,
        epochs: int = 3,
        sample: int | None = None,
    ) -> None:
        """Trains an encoder further on the graph's names, or a `sample` of them. It needs no labels.

        `output` becomes a Hugging Face folder, for `embed`. After a kill, the same call goes on.
        """
        from namesakes.resolver.stored import Stored

        embedding = Embedding(encoder, text)
        with self._reading() as mark:
            mark.require_documents()
            corpus = Stored.read(self.graph).corpus
        from namesakes.resolver.tuning import tune

        with self._timed("tune"):
            tune(
                corpus, embedding.encoder, Path(output), epochs, text=text, sample=sample, progress=_progress
            )

    def experiment(
        self,
        *files: str | Path,
        labels: "str | Path | pd.DataFrame",
        output: str | Path,
        splits: "str | Path | pd.Series | None" = None,
        plan: Plan | None = None,
    ) -> "Findings":
        """Compares methods on `files`, and writes tables and plots in the folder `output`.

        `splits` gives each document id its part: train, dev or test. Nothing is stored in the graph.
        """
        from namesakes.experiments.fields import compare_fields
        from namesakes.experiments.findings import prepare_folder
        from namesakes.experiments.labelled import Labelled, read_records, read_splits
        from namesakes.experiments.scenes import Scenery

        plan, output = plan or Plan(), Path(output)
        whole = Labelled(read_records(files), _labels(labels))
        if missing := len(whole.labels) - len(whole.rows):
            log.warning(f"{missing:,} labelled mentions are not in the files, and are left out.")
        splits = read_splits(Path(splits)) if isinstance(splits, str | Path) else splits
        parts = whole.divided(splits) if plan.study == "graphs" else {}
        prepare_folder(output)
        with self._writing(), self._timed("experiment"):  # the lock is for GDS's projections
            scenery = Scenery(self.graph, self.workspace / "vectors")
            if parts:
                from namesakes.experiments.graphs import compare_graphs  # imports torch

                findings = compare_graphs(scenery, parts, plan, output)
            else:
                findings = compare_fields(scenery, whole)
        findings.write(output)
        return findings


def _model_file(path: Path) -> Path:
    """Checked before the work, and so that a slip cannot write the model over the labels."""
    if path.suffix != ".safetensors" or path.is_dir():
        raise NamesakesError(f"For the model, name a file that ends in .safetensors, not {path}.")
    if not os.access(path.parent, os.W_OK) or not path.parent.is_dir():
        raise NamesakesError(f"Cannot write {path}. Choose a folder that exists and that you may write in.")
    return path


def _labels(labels: "str | Path | pd.DataFrame") -> "pd.DataFrame":
    from namesakes.etl.labels import read_labels, tidy

    return read_labels(Path(labels)) if isinstance(labels, str | Path) else tidy(labels, "The gold table")


def _labellings(pipeline: "Pipeline", labels: "pd.DataFrame | None") -> "list[Sides]":
    from namesakes.experiments.labelled import gold_rows, sides_of
    from namesakes.resolver.decisions import stored_sides

    labellings = list(stored_sides(pipeline.stored))
    if labels is not None:
        gold = gold_rows(pipeline.stored.corpus, labels)
        if missing := len(labels) - len(gold):
            log.warning(f"{missing:,} labelled mentions are not in the graph, and are left out.")
        labellings.append(sides_of(gold["person"]))
    if not labellings:
        raise NamesakesError(
            "There is nothing to learn from. Give --labels, or decide some cases in `review`."
        )
    return labellings


def _progress(done: int, steps: int) -> None:
    status.debug(f"step {done:,} of {steps:,}")
    if done * 10 // steps > (done - 1) * 10 // steps:
        log.info(f"{done:,} of {steps:,} steps")
