"""How much error 100 answers remove, with gold labels as the curator: to `review`, and to random candidates.

python benchmarks/review.py ../shared/data/arnetminer build/without-arnetminer.safetensors

Error is the B-cubed precision and recall lost, summed over labelled mentions. The random pairs are
SIMILAR_TO edges. Either way, only pairs of labelled mentions are asked about.
The model must not have learned from the corpus: training/collective.py --report leaves such models.
"""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import pandas as pd

from namesakes.api import Namesakes
from namesakes.cypher.errors import NamesakesError
from namesakes.etl.labels import read_labels
from namesakes.evaluation import evaluate
from namesakes.server.managed import Server

ANSWERS, DRAWS = 100, 3
UNANSWERABLE = """MATCH (a)-[link:SAME_AS|NEAR_MISS]->(b)
WHERE link.stake > 0 AND NOT (a.id IN $labelled AND b.id IN $labelled) REMOVE link.stake"""
CANDIDATES = """MATCH (a:Mention)-[:SIMILAR_TO]->(b) WHERE a.id IN $labelled AND b.id IN $labelled
RETURN a.id AS a, b.id AS b ORDER BY a, b"""


def error(namesakes: Namesakes, gold: pd.DataFrame) -> float:
    score = evaluate(gold, namesakes.export()).scores["b_cubed"]
    return len(gold) * (2 - score.precision - score.recall)


def reviewed(namesakes: Namesakes, person: dict[str, str]) -> Iterator[str]:
    """The first question each time, passing over any that the labels cannot answer."""
    passed: set[str] = set()
    for _ in range(ANSWERS):
        while True:
            question = next((q for q in namesakes.questions(len(passed) + 1) if q.id not in passed), None)
            if question is None:
                return
            if question.a.mention in person and question.b.mention in person:
                break
            passed.add(question.id)
        yield question.id


def error_after(
    namesakes: Namesakes, questions: Iterable[str], gold: pd.DataFrame, person: dict[str, str]
) -> float:
    decisions = []
    for question in questions:
        _, a, b = json.loads(question)
        with suppress(NamesakesError):
            decisions.append(namesakes.answer(question, person[a] == person[b]).id)
    left = error(namesakes, gold)
    for decision in reversed(decisions):
        namesakes.undo(decision)
    return left


def measure(namesakes: Namesakes, corpus: Path, model: str) -> str:
    namesakes.run(corpus / "documents.jsonl.gz", model=model)
    gold, cypher = read_labels(corpus / "gold.csv"), namesakes.graph.driver.execute_query
    person = dict(zip(gold["document_id"] + "#" + gold["position"].astype(str), gold["person"], strict=True))
    cypher(UNANSWERABLE, labelled=list(person))
    candidates = [json.dumps(["join", *pair]) for pair in cypher(CANDIDATES, labelled=list(person)).records]
    before = error(namesakes, gold)
    ranked = before - error_after(namesakes, reviewed(namesakes, person), gold, person)
    draws = [random.Random(seed).sample(candidates, ANSWERS) for seed in range(DRAWS)]
    drawn = mean(before - error_after(namesakes, draw, gold, person) for draw in draws)
    assert abs(error(namesakes, gold) - before) < 1e-6, "undoing the answers did not restore the people"
    return f"{corpus.name}: error {before:.1f}; review removes {ranked:.1f}, random pairs {drawn:.1f}"


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Namesakes(folder) as namesakes:
        try:
            print(measure(namesakes, Path(sys.argv[1]), sys.argv[2]))
        finally:
            Server(Path(folder)).stop()
