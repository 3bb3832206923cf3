"""The methods. Each is a module with `link(scene)`, which returns links (resolver/links.py), surest first.

The links may also have `evidence`, and `missed` to mark those that were weighed and should not be made.
"""

import hashlib
from importlib import import_module

import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.resolver.links import links_within
from namesakes.resolver.scene import Scene
from namesakes.resolver.settings import Resolving


def link(scene: Scene) -> pd.DataFrame:
    method = scene.resolving.method
    module = import_module(f"{__name__}.{method.replace('-', '_')}")  # only some need torch
    found = module.link(scene).assign(method=method)
    if not scene.resolving.vendor_ids:
        return found
    ids = pd.factorize(scene.corpus.mentions["vendor_id"].replace("", None))[0]
    return pd.concat(
        [links_within(np.where(ids < 0, -1, scene.rules.spread(ids))).assign(method="vendor"), found],
        ignore_index=True,
    )


def extends(resolving: Resolving) -> bool:
    """Whether the method can add mentions to the people of `Scene.kept`."""
    return resolving.method == "collective"


def fingerprint(resolving: Resolving) -> str:
    """Changes with the settings, and with what the model's file holds."""
    try:
        model = resolving.model.read_bytes() if resolving.model else b""
    except OSError as error:
        raise NamesakesError(f"Cannot read the model {resolving.model}: {error.strerror}.") from error
    return hashlib.blake2b(repr(resolving).encode() + model, digest_size=16).hexdigest()
