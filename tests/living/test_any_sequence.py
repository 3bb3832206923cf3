"""Any sequence of changes keeps the invariants: by `check`, and by an account kept here."""

import os
import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy

import pytest

from namesakes import stages
from namesakes.cypher.errors import NamesakesError

SEEDS = os.environ.get("NAMESAKES_TEST_SEEDS", "0 1").split()
STEPS = 45
ORCIDS = ["0000-0002-1825-0097", "0000-0001-5109-3700", ""]


class Life:
    """A mention is known here by its paper and its name, since rewriting a paper moves its positions."""

    def __init__(self, namesakes, papers, write, ask, seed):
        self.namesakes, self.papers, self.write, self.ask = namesakes, papers, write, ask
        self.random = random.Random(seed)
        self.said = {}  # decision: (mentions together, mentions apart from those)
        self.issued, self.retired = set(), set()

    def mentions(self):
        query = (
            "MATCH (d)<-[:APPEARS_IN]-(m)-[:REFERS_TO]->(p) RETURN [d.id, m.name, m.id, p.id] ORDER BY m.id"
        )
        return {(paper, name): (id, person) for paper, name, id, person in self.ask(query)}

    def of(self, *people):
        return [key for key, (_, person) in self.mentions().items() if person in people]

    def pick(self):
        """Mostly among namesakes, so that decisions run into each other."""
        mentions = self.mentions()
        pool = [key for key in mentions if "Wang" in key[1] or self.random.random() < 0.1]
        return mentions[self.random.choice(pool or list(mentions))]

    def load(self):
        papers = deepcopy(self.random.sample(list(self.papers.values()), 4))
        self.random.shuffle(papers[0]["mentions"])
        self.random.choice(papers[1]["mentions"])["orcid"] = self.random.choice(ORCIDS)
        self.namesakes.load(self.write(papers, self.random.choice(["a.jsonl", "papers.jsonl"])))

    def remove(self):
        self.namesakes.remove(self.pick()[0].partition("#")[0])

    def resolve(self):
        self.namesakes.resolve(self.random.choice(["collective", "collective", "exact-name", "leiden"]))

    def merge(self):
        people, before = (self.pick()[1], self.pick()[1]), self.mentions()
        together = self.of(*people)
        made = self.namesakes.merge(*people)
        if self.random.random() < 0.3:
            self.namesakes.undo(made.id)
            assert self.mentions() == before
        else:
            self.said[made.id] = together, []

    def split(self):
        (id, person), mentions = self.pick(), self.mentions()
        moved = [key for key in self.of(person) if mentions[key][0] == id or self.random.random() < 0.2]
        rest = [key for key in self.of(person) if key not in moved]
        self.said[self.namesakes.split(person, [mentions[key][0] for key in moved]).id] = moved, rest

    def claim(self):
        (id, person), other, mentions = self.pick(), self.pick()[0], self.mentions()
        own = [key for key in mentions if mentions[key][0] in (id, other)]
        rest = [key for key in self.of(person) if key not in own]
        self.said[self.namesakes.claim(person, [id, other]).id] = own, rest

    def rename(self):
        person = self.pick()[1]
        self.said[self.namesakes.prefer(person, f"Vivian {self.random.choice(['Lind', 'Berg'])}").id] = [], []
        self.said[self.namesakes.hide(person, "Wei Wang").id] = [], []

    def undo(self):
        if self.said:
            id = self.random.choice(list(self.said))
            self.namesakes.undo(id)
            del self.said[id]

    def verify(self):
        assert [each for each in self.namesakes.check().invariants if each.breaches] == []
        mentions = self.mentions()
        for sides in self.said.values():
            together, apart = ({mentions[key][1] for key in side if key in mentions} for side in sides)
            assert len(together) <= 1 and together.isdisjoint(apart)
        sizes = Counter(person for _, person in mentions.values())
        assert dict(self.ask("MATCH (p:Person) RETURN [p.id, p.mentions]")) == sizes
        former = dict(self.ask("MATCH (f:FormerId) RETURN [f.id, [(f)-[:BECAME]->(p) | p.id][0]]"))
        assert self.issued <= {*sizes, *former} and self.retired.isdisjoint(sizes)
        self.issued = {*sizes, *former}
        self.retired |= {id for id, person in former.items() if person is None}


@pytest.mark.parametrize("seed", [int(seed) for seed in SEEDS])
def test_any_sequence_keeps_the_invariants(resolved, papers, write, ask, monkeypatch, seed):
    if seed % 2:  # as in a large corpus, which is added to
        monkeypatch.setattr(stages, "SMALL_CORPUS", 0)
        monkeypatch.setattr(stages, "SMALL_CHANGE", 1)
    life, done = Life(resolved, papers, write, ask, seed), Counter()
    verbs = ["load", "remove", "resolve", "claim", "rename", *["merge", "split", "undo"] * 2]
    for verb in life.random.choices(verbs, k=STEPS):
        print(verb)
        with suppress(NamesakesError):
            getattr(life, verb)()
            done[verb] += 1
        life.verify()
    assert done.total() > STEPS / 2
