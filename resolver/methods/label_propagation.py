"""People are the communities that GDS's label propagation finds over SIMILAR_TO."""

import pandas as pd

from namesakes.resolver.communities import links_in_communities
from namesakes.resolver.scene import Scene


def link(scene: Scene) -> pd.DataFrame:
    return links_in_communities(scene, "label_propagation")
