"""The figures in docs/chains.md. Run `python benchmarks/chains.py`; it takes about a minute."""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from msgspec.structs import replace
from scipy.sparse.csgraph import connected_components

from namesakes.etl.reading import Source, read
from namesakes.etl.records import Record
from namesakes.resolver.chain_names import tally
from namesakes.resolver.chains import link_chains, name_key
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.metrics import scores
from namesakes.resolver.narrators import Narrators
from namesakes.resolver.spans import find_names, train_spans

DATA = Path(os.environ.get("NAMESAKES_SHARED") or Path(__file__).parents[2] / "shared") / "data"
ENGLISH = (
    "Abu Dawud transmitted to us, saying, ‘Hisham transmitted to us, from Qatadah, from al-Hasan, "
    "from Samurah that the Prophet, may the peace and blessing of God be on him"
)


def load(name: str) -> tuple[list[Record], pd.DataFrame]:
    records = [item for item in read(Source(DATA / name / "documents.jsonl.gz")) if isinstance(item, Record)]
    gold = pd.read_csv(DATA / name / "gold.csv", dtype=str)
    return records, gold.set_index(gold["document_id"] + "#" + gold["position"])


def collective(corpus: Corpus) -> pd.Series:
    found = link_chains(corpus)
    edges = tally(found["mention"].to_numpy(), found["antecedent"].to_numpy(), (len(corpus),) * 2)
    return pd.Series(connected_components(edges, directed=False)[1], corpus.mentions["id"])


def names_only(corpus: Corpus) -> pd.Series:
    with patch.object(Narrators, "_company", lambda _, neighbour, a, b: np.zeros(len(a))):
        return collective(corpus)


def same_key(corpus: Corpus) -> pd.Series:
    return corpus.mentions.set_index("id")["name"].map(name_key)


def figures(gold: pd.DataFrame, people: pd.Series) -> np.ndarray:
    result = scores(gold["person"], people.reindex(gold.index))
    b_cubed = result["b_cubed"]
    return np.array([result["conll"].f1, b_cubed.precision, b_cubed.recall, result["ceaf_e"].f1]).round(3)


def accuracy(records: list[Record], parts: dict[str, pd.DataFrame]) -> None:
    corpus = Corpus.of(records)
    for method in (same_key, names_only, collective):
        start = time.process_time()
        people = method(corpus)
        print(f"{method.__name__}, {time.process_time() - start:.1f} s")
        for part, gold in parts.items():
            print(f"  {part}: {figures(gold, people)}")


def small_corpora(records: list[Record], gold: pd.DataFrame) -> None:
    for size in (30, 300):
        samples = [Corpus.of(random.Random(seed).sample(records, size)) for seed in range(10, 20)]
        for method in (same_key, collective):
            each = [figures(gold[gold.index.isin(found.index)], found) for found in map(method, samples)]
            print(f"{size} chains, {method.__name__}: {np.mean(each, axis=0).round(3)}")


def calibration(records: list[Record], gold: pd.DataFrame, scored: pd.DataFrame) -> None:
    corpus = Corpus.of(records)
    found, ids = link_chains(corpus), corpus.mentions["id"]
    person = ids.map(gold["person"]).to_numpy()
    found["right"] = person[found["mention"]] == person[found["antecedent"]]
    found = found[ids.isin(scored.index).to_numpy()[found["mention"]] & pd.notna(person[found["antecedent"]])]
    gaps = (found["probability"] - found["right"]).groupby(found["probability"] // 0.1).sum()
    print(f"expected calibration error of the links: {gaps.abs().sum() / len(found):.3f}")


def scale(records: list[Record]) -> None:
    """Each copy has its letters exchanged, so that it brings new names and new people."""
    letters = "تثجحخذزسشصضطظغفقك"
    copies = []
    for copy in range(10):
        cipher = str.maketrans(letters, "".join(random.Random(copy).sample(letters, len(letters))))
        for chain in records:
            mentions = tuple(
                replace(mention, name=mention.name.translate(cipher)) for mention in chain.mentions
            )
            copies.append(replace(chain, id=f"{copy}-{chain.id}", mentions=mentions))
    corpus, start = Corpus.of(copies), time.process_time()
    link_chains(corpus)
    print(f"{len(corpus):,} mentions: {time.process_time() - start:.1f} s")


def spans(records: list[Record]) -> dict[tuple, str]:
    return {(r.id, m.start, m.end): f"{r.id}#{m.position}" for r in records for m in r.mentions}


def span_f1(marked: list[Record], model: str) -> float:
    true, found = spans(marked), spans(find_names([replace(chain, mentions=()) for chain in marked], model))
    return 2 * len(true.keys() & found.keys()) / (len(true) + len(found))


def renamed(chain: Record, names: list[str]) -> Record:
    text, mentions, done = "", [], 0
    for mention, name in zip(
        chain.mentions, random.Random(chain.id).sample(names, len(chain.mentions)), strict=True
    ):
        text += chain.text[done : mention.start] + name
        mentions.append(replace(mention, name=name, start=len(text) - len(name), end=len(text)))
        done = mention.end or 0
    return replace(chain, text=text + chain.text[done:], mentions=tuple(mentions))


def raw_text(records: list[Record], gold: pd.DataFrame, split: pd.Series, strangers: list[Record]) -> None:
    training, test = ([chain for chain in records if split[chain.id] == part] for part in ("train", "test"))
    seen = {mention.name for chain in training for mention in chain.mentions}
    unseen = sorted({mention.name for chain in strangers for mention in chain.mentions} - seen)
    with tempfile.TemporaryDirectory() as model:
        start = time.process_time()
        train_spans(training, Path(model))
        print(f"training: {time.process_time() - start:.0f} s; span F1: {span_f1(test, model):.3f}")
        print(f"span F1 with unseen names: {span_f1([renamed(chain, unseen) for chain in test], model):.3f}")
        found = find_names([replace(chain, mentions=()) for chain in records], model)
    true, people = spans(records), collective(Corpus.of(found))
    matched = pd.Series({true[span]: people[id] for span, id in spans(found).items() if span in true})
    print(f"raw text to people: {figures(gold[gold['grouped_split'] == 'test'], matched)}")
    english = find_names([Record("english", kind="chain", text=ENGLISH)], "dslim/bert-base-NER")[0]
    print([mention.name for mention in english.mentions])


def main() -> None:
    if not DATA.is_dir():
        sys.exit(f"Skipped: there are no corpora in {DATA}. Set NAMESAKES_SHARED.")
    print("Figures are [CoNLL, B-cubed precision, B-cubed recall, CEAF-e]; times are CPU times.\n\nisnad")
    isnad, gold = load("isnad")
    splits = pd.read_csv(DATA / "isnad" / "splits.csv", dtype=str, index_col="document_id")
    gold = gold[gold["in_paper"] == "1"].join(splits, on="document_id")
    parts = {part: gold[gold["split"] == part] for part in ("train", "dev", "test")}
    accuracy(isnad, parts | {"grouped test": gold[gold["grouped_split"] == "test"]})
    alone = Corpus.of(chain for chain in isnad if splits["split"][chain.id] == "test")
    print(f"the test chains alone: {figures(parts['test'], collective(alone))}")
    small_corpora(isnad, gold)
    calibration(isnad, gold, parts["test"])

    print("\nar-sanad")
    sanad, everyone = load("ar-sanad")
    even = everyone["person"].str[1:].astype(int) % 2 == 0  # the weights were chosen on the odd persons
    accuracy(sanad, {"even persons": everyone[even], "all": everyone})
    small_corpora(sanad, everyone)
    calibration(sanad, everyone, everyone[even])
    scale(sanad)

    print("\nnames from raw text")
    raw_text(isnad, gold, splits["grouped_split"], sanad)


if __name__ == "__main__":
    main()
