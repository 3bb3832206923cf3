"""The first paper's methods on one kind of vector and graph. Each part's labelled mentions have a graph."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.experiments.findings import scored
from namesakes.experiments.labelled import Labelled, sides_of
from namesakes.experiments.scenes import Scenery
from namesakes.resolver.papers.inference import link_antecedents
from namesakes.resolver.papers.network import in_communities, nearest_earlier, network, pruned
from namesakes.resolver.papers.sampling import teach_antecedent
from namesakes.resolver.resolution import Resolution
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Embedding, Linking, Sampling, Search

log = logging.getLogger(__name__)

KS = {"papers": (5, 10, 15, 25), "chains": (5, 15, 50, 100)}
MS = (0.6, 0.8, 1.0, 1.2)
QUANTILES = (0.05, 0.2, 0.4, 0.6, 0.8, 0.9)  # of the cosine of a mention's nearest: the thresholds to try
MOST_EDGES = 500_000  # a wider graph is not tried

Linker = Callable[[Scene, pd.DataFrame], pd.DataFrame]

UNTRAINED: dict[str, Linker] = {
    "nearest": lambda scene, edges: nearest_earlier(edges),
    "leiden": partial(in_communities, algorithm="leiden"),
    "label-propagation": partial(in_communities, algorithm="label_propagation"),
}
PUBLISHED = "antecedent, as published"


@dataclass(frozen=True)
class Choice:
    method: str
    linking: Linking  # the best on dev
    dev: float
    curve: dict[float, float]  # the score on dev for each k or m
    people: np.ndarray  # of the test part


@dataclass(frozen=True)
class Trial:
    scenery: Scenery
    parts: dict[str, Labelled]
    scenes: dict[str, Scene]
    vectors: str
    embedding: Embedding
    search: Search
    singletons: bool
    models: dict[str, Linker | None]  # shared by the searches over these vectors
    _graphs: dict[tuple[str, Linking], Scene] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.vectors}, {self.search}"

    @property
    def static(self) -> bool:
        return self.scenes["dev"].static

    @property
    def size(self) -> str:
        return "m" if self.search == "radius" else "k"

    @cached_property
    def chains(self) -> bool:
        return bool(self.scenes["dev"].corpus.in_chain.all())

    @cached_property
    def sizes(self) -> list[Linking]:
        """An encoder's graphs are the paper's, where any two names may be neighbours."""
        if self.static:
            return [Linking()]
        if self.search != "radius":
            return [Linking(k, -1, True, self.search) for k in KS["chains" if self.chains else "papers"]]
        radii = [Linking(threshold=-1, any_name=True, search="radius", m=m) for m in MS]
        for at, radius in enumerate(radii[1:], 1):
            if len(self.graph("dev", radius).similar) > MOST_EDGES:
                log.warning(f"{self.name}: an m of {radius.m} or more makes too many edges to try.")
                return radii[:at]
        return radii

    def choices(self) -> Iterator[Choice]:
        for method in [*UNTRAINED, "antecedent" if self.static else PUBLISHED]:
            if method not in UNTRAINED and method not in self.models:
                self.models[method] = self.trained(method)
            if linker := UNTRAINED.get(method) or self.models[method]:
                yield self.choose(method, linker)

    def choose(self, method: str, linker: Linker) -> Choice:
        """The best threshold on the smallest graph, then the best size. A classifier needs no threshold."""
        tried: dict[Linking, float] = {}

        def best(linkings: list[Linking]) -> Linking:
            for linking in linkings:
                if linking not in tried:
                    tried[linking] = self.conll("dev", self.people("dev", method, linker, linking))
            return max(linkings, key=tried.__getitem__)

        smallest = self.sizes[0]
        nearest = self.graph("dev", smallest).similar.groupby("a")["score"].max()
        cut = method in UNTRAINED and not self.static and len(nearest)
        thresholds = [smallest.threshold, *(nearest.quantile(QUANTILES).round(3).clip(-1, 1) if cut else ())]
        threshold = best([replace(smallest, threshold=each) for each in thresholds]).threshold
        sized = [replace(linking, threshold=threshold) for linking in self.sizes]
        linking = best(sized)
        curve = {getattr(each, self.size): tried[each] for each in sized if not self.static}
        return Choice(method, linking, tried[linking], curve, self.people("test", method, linker, linking))

    def trained(self, method: str, share: float = 1.0) -> Linker | None:
        """As published, it sees two vectors and whether the spelling is the same. Ours sees features."""
        train = self.parts["train"]
        document = train.context.corpus.document
        known = train.gold["person"][
            np.random.default_rng(0).random(document[-1] + 1)[document[train.rows]] < share
        ]
        teach = partial(teach_antecedent, labellings=[sides_of(known)], embedding=self.embedding)
        linking = Linking() if self.static else Linking(5, -1, True)
        scene = self.graph("train", linking)
        try:
            if method == PUBLISHED:
                sampling: Sampling = "nearest" if self.chains else "graph+positives"
                model = teach(scene, network(scene), inputs="vectors", sampling=sampling)
            else:
                model = teach(scene, network(scene, train.rows), inputs="features", sampling="graph")
        except NamesakesError as error:
            log.warning(f"{method} ({self.name}) cannot learn from {share:.0%} of the labels. {error}")
            return None
        return partial(link_antecedents, classifier=model)

    def with_less_training(self, choice: Choice, share: float) -> float | None:
        if share == 1:
            return self.conll("test", choice.people)
        linker = self.trained(choice.method, share)
        return (
            self.conll("test", self.people("test", choice.method, linker, choice.linking)) if linker else None
        )

    def graph(self, part: str, linking: Linking) -> Scene:
        whole = replace(linking, threshold=-1)
        if (part, whole) not in self._graphs:
            self._graphs[part, whole] = self.scenery.linked(self.scenes[part], whole, self.parts[part].rows)
        scene = self._graphs[part, whole]
        return replace(scene, similar=scene.similar[scene.similar["score"] >= linking.threshold])

    def people(self, part: str, method: str, linker: Linker, linking: Linking) -> np.ndarray:
        scene = self.graph(part, linking)
        edges = (pruned if method in UNTRAINED else network)(scene, self.parts[part].rows)
        return Resolution.of(linker(scene, edges), scene.rules).people

    def conll(self, part: str, people: np.ndarray) -> float:
        return scored(self.parts[part].gold[["person"]], people, singletons=self.singletons)["conll"].f1

    def linked_share(self, linking: Linking) -> float:
        """Of the mentions on dev that have an antecedent, those with an edge to one."""
        dev = self.parts["dev"]
        edges = network(self.graph("dev", linking), dev.rows)
        right = edges["a"][dev.people[edges["a"]] == dev.people[edges["b"]]]
        return right.nunique() / max(int(dev.gold["person"].duplicated().sum()), 1)

    def describe(self, choice: Choice) -> dict[str, Any]:
        """The settings are options of `run`."""
        linking, options = choice.linking, ""
        if not self.static:
            size = f"--{self.size} {getattr(linking, self.size)}"
            options = f"--any-name --search {self.search} {size} --threshold {linking.threshold:g}"
        return {"settings": options, "dev": choice.dev, "linked": self.linked_share(linking)}
