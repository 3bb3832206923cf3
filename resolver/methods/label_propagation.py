"""People are the communities that GDS's label propagation finds over SIMILAR_TO."""

import pandas as pd

from namesakes.resolver.papers.network import in_communities, pruned
from namesakes.resolver.scene import Scene


def link(scene: Scene) -> pd.DataFrame:
    return in_communities(scene, pruned(scene), "label_propagation")
