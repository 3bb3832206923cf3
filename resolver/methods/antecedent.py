"""Muther and Smith's method: a classifier picks each mention's antecedents, one document after another."""

import pandas as pd

from namesakes.resolver.forms import DATA
from namesakes.resolver.papers.classifier import Classifier
from namesakes.resolver.papers.inference import link_antecedents
from namesakes.resolver.papers.network import network
from namesakes.resolver.scene import Scene

MODEL = DATA / "antecedent.safetensors"


def link(scene: Scene) -> pd.DataFrame:
    return link_antecedents(scene, network(scene), Classifier.load(scene.resolving.model or MODEL))
