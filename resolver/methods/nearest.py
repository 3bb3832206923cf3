"""Muther and Smith's baseline: each mention is the same person as its nearest earlier neighbour."""

import pandas as pd

from namesakes.resolver.papers.network import nearest_earlier, pruned
from namesakes.resolver.scene import Scene


def link(scene: Scene) -> pd.DataFrame:
    return nearest_earlier(pruned(scene))
