"""Loads what a default run would otherwise load as it goes, so that it can be done while waiting."""

from importlib import import_module

import numpy as np

from namesakes.resolver.overlap import dots
from namesakes.resolver.static import Table


def load_all() -> None:
    import_module("namesakes.resolver.methods.collective")
    Table.load()
    dots(np.zeros((1, 1), np.float32), *np.zeros((2, 1), np.int64))  # the first compiled call starts numba
    import_module("graphdatascience")
