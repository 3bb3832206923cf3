"""The baseline: one spelling, one person. Letter case, accents and punctuation aside."""

import numpy as np
import pandas as pd

from namesakes.resolver.arabic import name_key
from namesakes.resolver.links import links_within
from namesakes.resolver.scene import Scene


def link(scene: Scene) -> pd.DataFrame:
    corpus, name = scene.corpus, scene.context.names.of.astype(np.int64)
    codes, spellings = pd.factorize(corpus.mentions["name"][corpus.in_chain])
    name[corpus.in_chain] = len(corpus) + pd.factorize(spellings.map(name_key))[0][codes]
    return links_within(scene.rules.spread(name))
