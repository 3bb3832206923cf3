"""Training models."""

from namesakes.api.session import Session


class Learning(Session):
    pass
