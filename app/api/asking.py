"""Questions to the graph."""

from namesakes.api.session import Session


class Asking(Session):
    pass
