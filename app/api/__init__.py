"""The Python API. It has the commands' verbs, and the commands are thin over it."""

from namesakes.api.asking import Asking
from namesakes.api.curating import Curating
from namesakes.api.explaining import Explaining
from namesakes.api.learning import Learning
from namesakes.api.running import Running


class Namesakes(Running, Asking, Explaining, Curating, Learning):
    """A workspace and its graph.

    with Namesakes() as namesakes:
        people = namesakes.run(papers)
    """
