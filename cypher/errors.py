"""The one exception that users meet. It lives in the lowest layer so that every layer can raise it."""


class NamesakesError(Exception):
    """Something that the user can put right. The message is one line with the cause and the remedy."""
