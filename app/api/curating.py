"""Corrections by a curator."""

from namesakes.api.session import Session


class Curating(Session):
    pass
