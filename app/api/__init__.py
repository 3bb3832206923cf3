"""The Python API. It has the commands' verbs, and the commands are thin over it."""

from namesakes.api.asking import Asking
from namesakes.api.curating import Curating
from namesakes.api.explaining import Explaining
from namesakes.api.learning import Learning
from namesakes.api.scoring import Scoring


class Namesakes(Scoring, Asking, Explaining, Curating, Learning):
    """A workspace and its graph.

    with Namesakes() as namesakes:
        people = namesakes.run(papers)
    """
