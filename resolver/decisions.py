"""What curators have said, as the rules take it."""

from namesakes.resolver.rules import Sides
from namesakes.resolver.stored import Stored


def stored_sides(stored: Stored) -> list[Sides]:
    return []
