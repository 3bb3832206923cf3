"""The figures in docs/methods.md: `python benchmarks/papers.py FOLDER [PART...]`.

FOLDER keeps a workspace, the encoders, their vectors and each experiment's report, so a second run is short.
"""

import argparse
import logging
import os
import sys
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import pandas as pd

from namesakes.api import Namesakes
from namesakes.experiments.findings import scored
from namesakes.experiments.labelled import Labelled, read_records
from namesakes.experiments.plan import Plan
from namesakes.experiments.scenes import Scenery
from namesakes.resolver import methods
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.settings import METHODS, Resolving

DATA = Path(os.environ.get("NAMESAKES_SHARED") or Path(__file__).parents[2] / "shared") / "data"
PARTS = ("defaults", "joss", "pubmed-orcid-kim", "isnad-split", "isnad-grouped_split", "hmrf")
SMALL, LAYERS = "sentence-transformers/all-MiniLM-L6-v2", 2


def gold(name: str) -> pd.DataFrame:
    labels = pd.read_csv(DATA / name / "gold.csv", dtype=str)
    return labels[labels["in_paper"] == "1"] if "in_paper" in labels else labels


def small_encoder(folder: Path) -> str:
    """The first layers of a small model, which is what a CPU can tune eight times over."""
    if not folder.exists():
        from transformers import AutoModel, AutoTokenizer

        AutoModel.from_pretrained(SMALL, num_hidden_layers=LAYERS).save_pretrained(folder)
        AutoTokenizer.from_pretrained(SMALL).save_pretrained(folder)
    return str(folder)


def defaults(namesakes: Namesakes) -> None:
    """What `run FILE --method M` finds. The shipped `collective` model has seen these labels."""
    corpus = Labelled(read_records([DATA / "arnetminer" / "documents.jsonl.gz"]), gold("arnetminer"))
    scene = Scenery(namesakes.graph, namesakes.workspace / "vectors").as_run(corpus)
    for method in (method for method in METHODS if method != "collective"):
        links = methods.link(replace(scene, resolving=Resolving(method)))
        people = Resolution.of(links, scene.rules).people
        found = scored(corpus.gold, people)
        print(f"{method:18} by block {found['pairwise_by_block']}   B-cubed {found['b_cubed'].f1:.3f}")
        if method == "hmrf":
            names = corpus.context.names
            odd = [crc32(names.forms[form].key.encode()) % 2 == 1 for form in names.of[corpus.rows]]
            unseen = scored(corpus.gold[odd], people)["pairwise_by_block"]
            print(f"  on the names that its constants were not chosen on: {unseen}")


def experiment(
    namesakes: Namesakes, name: str, output: Path, plan: Plan, splits: pd.Series | None = None
) -> None:
    documents = DATA / name / "documents.jsonl.gz"
    found = namesakes.experiment(documents, labels=gold(name), output=output, splits=splits, plan=plan)
    print(found.about, found.table("summary").round(3).to_string(index=False), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--encoder", help=f"by default, the first {LAYERS} layers of {SMALL}")
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--sample", type=int, default=1000, help="names to tune on")
    options = parser.parse_args()
    if not DATA.is_dir():
        sys.exit(f"Skipped: there are no corpora in {DATA}. Set NAMESAKES_SHARED.")
    logging.basicConfig(format="%(message)s")
    folder = options.folder.resolve()
    with Namesakes(folder / "workspace") as namesakes:
        for part in options.parts:
            print(f"\n{part}")
            if part == "defaults":
                defaults(namesakes)
                continue
            if part == "hmrf":
                for name in ("arnetminer", "pubmed-song"):
                    experiment(namesakes, name, folder / f"hmrf-{name}", Plan("hmrf"))
                continue
            encoder = options.encoder or small_encoder(folder / "encoder")
            plan = Plan(encoder=encoder, epochs=options.epochs, sample=options.sample)
            if part.startswith("isnad-"):
                splits = pd.read_csv(DATA / "isnad" / "splits.csv", index_col=0)[part.removeprefix("isnad-")]
                plan = replace(plan, texts=("names",), searches=("exact", "radius"))
                experiment(namesakes, "isnad", folder / part, plan, splits)
            else:
                experiment(
                    namesakes, part, folder / part, replace(plan, texts=("names", "title", "venue", "both"))
                )


if __name__ == "__main__":
    main()
