"""`evaluate`: people scored against gold labels, both as frames of document_id, position and person."""

from dataclasses import dataclass

import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.labels import MENTION, tidy
from namesakes.resolver.concordance import Case, worst
from namesakes.resolver.metrics import Score, scores

DETAILS = ["name", "given", "family", "year", "pmid"]


@dataclass(frozen=True)
class Evaluation:
    mentions: int
    missing: int  # labelled mentions with no predicted person, each scored as a person of its own
    gold_people: int
    predicted_people: int
    scores: dict[str, Score]
    lumped: list[Case]
    split: list[Case]
    subject: str = ""  # what was compared with what


def evaluate(gold: pd.DataFrame, predicted: pd.DataFrame, *, singletons: bool = True) -> Evaluation:
    """Only labelled mentions count. Without `singletons`, nor do gold people who are seen once."""
    gold = tidy(gold, "The gold table")
    if not singletons:
        gold = gold[gold.duplicated("person", keep=False)]
    if gold.empty:
        raise NamesakesError("No labelled mention is left to score: check the gold person column.")
    rows = aligned(gold, tidy(predicted, "The predicted table"))
    found = rows[rows["person"].notna()]
    blocks = rows["block"].fillna("") if "block" in rows else None
    return Evaluation(
        mentions=len(rows),
        missing=len(rows) - len(found),
        gold_people=rows["authority"].nunique(),
        predicted_people=found["person"].nunique() + len(rows) - len(found),
        scores=scores(rows["authority"], rows["person"], blocks),
        lumped=worst(found, "person", "authority"),
        split=worst(found, "authority", "person"),
    )


def aligned(labels: pd.DataFrame, ids: pd.DataFrame) -> pd.DataFrame:
    """A row for each label, with its person as `authority` and the `person` that `ids` give it."""
    labels, ids = labels.set_index(MENTION), ids.set_index(MENTION)
    known = labels.index.isin(ids.index)
    for ones, zeros, which in ((labels, ids, "labels"), (ids, labels, "ids")):
        if not known.all() and counts_from_one(ones.index.to_frame(), zeros.index.to_frame()):
            raise NamesakesError(f"The positions of the {which} seem to count from 1: count them from 0.")
    if not known.any():
        raise NamesakesError(
            f"No labelled mention, such as {'#'.join(map(str, labels.index[0]))}, has a person: "
            "check that both sides use the same document ids."
        )
    ids = ids.reindex(labels.index)
    details = ids.reindex(columns=DETAILS).combine_first(labels.reindex(columns=DETAILS))
    rows = details.assign(authority=labels["person"], person=ids["person"], **labels.filter(["block"]))
    year = pd.to_numeric(rows["year"], errors="coerce")
    return rows.assign(year=year).astype({"name": "str", "given": "str", "family": "str"}).reset_index()


def counts_from_one(ones: pd.DataFrame, zeros: pd.DataFrame) -> bool:
    """Whether the first has no position 0, and fits the second better when moved back by one."""
    if ones.empty or ones["position"].min() == 0:
        return False
    ones, zeros = ones.reset_index(drop=True), zeros.reset_index(drop=True)
    return len(ones.assign(position=ones["position"] - 1).merge(zeros)) > len(ones.merge(zeros))
