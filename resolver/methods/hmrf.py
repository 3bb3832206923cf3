"""Tang, Zhang, Zhang and Li's method: each name's papers are divided by a hidden Markov random field."""

import numpy as np
import pandas as pd

from namesakes.resolver.links import links_within
from namesakes.resolver.methods.collective import on_static_vectors
from namesakes.resolver.papers.hmrf import divide
from namesakes.resolver.papers.relations import Relations, shared_names
from namesakes.resolver.scene import Scene


def link(scene: Scene) -> pd.DataFrame:
    relations, people = Relations(on_static_vectors(scene)), np.arange(len(scene.corpus))
    for rows in shared_names(scene.context):
        people[rows] = rows[divide(relations.block(rows))]
    return links_within(scene.rules.spread(people)).assign(probability=np.nan)
