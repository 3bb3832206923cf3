"""Why two mentions are one person, or two."""

from namesakes.api.session import Session


class Explaining(Session):
    pass
