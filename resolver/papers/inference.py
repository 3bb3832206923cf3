"""From the classifier's verdicts on pairs to people, one document at a time."""

from collections import defaultdict
from itertools import groupby
from statistics import fmean

import numpy as np
import pandas as pd

from namesakes.resolver.links import assign, links, links_within
from namesakes.resolver.papers.classifier import Classifier
from namesakes.resolver.scene import Scene

EVEN = 0.5  # a pair is accepted above this, and it is what "no antecedent" is worth in the Hungarian step

Bid = tuple[float, int]  # a probability, and the antecedent


def link_antecedents(scene: Scene, edges: pd.DataFrame, classifier: Classifier) -> pd.DataFrame:
    """`edges` lead from mentions to their earlier neighbours."""
    corpus = scene.corpus
    weighed = links(edges["a"], edges["b"], classifier.probabilities(scene, edges[["a", "b"]].to_numpy()))
    # A name that a chain repeats joins its first occurrence. On a byline it is another person.
    name = corpus.mentions.groupby(["document", "name"]).ngroup().to_numpy()
    repeats = links_within(np.where(corpus.in_chain, name, -1)).assign(probability=np.nan)
    made = infer(corpus.document, weighed[~weighed["mention"].isin(repeats["mention"])], repeats)
    best = weighed.sort_values("probability", ascending=False, kind="stable").drop_duplicates("mention")
    missed = best[~best["mention"].isin(made["mention"]) & (best["probability"] >= 0.1)]
    return pd.concat([made, missed.assign(missed=True)], ignore_index=True)


def infer(document: np.ndarray, weighed: pd.DataFrame, repeats: pd.DataFrame) -> pd.DataFrame:
    """The links that are made, surest first: at most one from each mention."""
    accepted = weighed[weighed["probability"] > EVEN].sort_values(["mention", "antecedent"])
    first = dict(zip(repeats["mention"].tolist(), repeats["antecedent"].tolist(), strict=True))
    person = list(range(len(document)))  # each mention's is named after its first mention
    columns = document[accepted["mention"]], *(accepted[column] for column in accepted)
    made = []
    for _, pairs in groupby(zip(*(column.tolist() for column in columns), strict=True), lambda pair: pair[0]):
        bids: dict[int, dict[int, list[Bid]]] = defaultdict(lambda: defaultdict(list))
        for _, mention, antecedent, probability in pairs:
            original = antecedent
            while original in first:
                original = first[original]
            bids[mention][person[original]].append((probability, antecedent))
        for mention, chosen in choose(bids).items():
            person[mention] = chosen
            made.append((mention, *max(bids[mention][chosen])))
    mention, probability, antecedent = np.array(made).reshape(-1, 3).T
    found = links(mention, antecedent, probability).sort_values("probability", ascending=False, kind="stable")
    return pd.concat([repeats, found], ignore_index=True)


def choose(bids: dict[int, dict[int, list[Bid]]]) -> dict[int, int]:
    """A person for the mentions of one document, from their accepted antecedents in each.

    A mention with no rival takes the person of its likeliest antecedent. Those who bid for the same person
    are assigned together, a person's score being the mean over their antecedents.
    """
    wanted = [person for people in bids.values() for person in people]
    rivals = [mention for mention, people in bids.items() if any(wanted.count(each) > 1 for each in people)]
    chosen = {
        mention: max(people, key=lambda person: max(people[person]))
        for mention, people in bids.items()
        if mention not in rivals
    }
    if rivals:
        people = sorted({person for mention in rivals for person in bids[mention]})
        scores = np.zeros((len(rivals), len(people)))
        for row, mention in enumerate(rivals):
            for person, own in bids[mention].items():
                scores[row, people.index(person)] = fmean(probability for probability, _ in own)
        columns = zip(rivals, assign(scores, EVEN), strict=True)
        chosen |= {mention: people[column] for mention, column in columns if column >= 0}
    return chosen
