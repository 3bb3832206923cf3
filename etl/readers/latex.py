"""LaTeX as plain text."""

import re
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text

_to_text = LatexNodes2Text().latex_to_text
# A command with its argument. Decoding these alone, each once, is far quicker than parsing whole fields.
_COMMAND = re.compile(
    r"""\\(?:['"`^~=.]\s?|[Hbcdkruvt](?![a-zA-Z])\s?)(?:\{\\?[a-zA-Z]{0,2}\s?\}|\\[ij]\b\s?|[a-zA-Z])"""
    r"|\\[a-zA-Z]{1,30} ?|\\."
)
_KEPT = {"\\{": "\ue000", "\\}": "\ue001", "\\$": "\ue002", "\\\\": " ", "\\LaTeX": "LaTeX", "\\TeX": "TeX"}
_GROUPING = str.maketrans({"{": "", "}": "", "$": "", "~": " ", "\ue000": "{", "\ue001": "}", "\ue002": "$"})


def from_latex(text: str) -> str:
    r"""`K{\r u}{\v z}elka` is Kůželka."""
    if "\\" in text:
        text = _COMMAND.sub(lambda command: _decode(command[0]), text)
    return text.translate(_GROUPING).replace("``", '"').replace("''", '"')


@lru_cache(maxsize=1 << 12)
def _decode(command: str) -> str:
    try:
        return _KEPT.get(command.rstrip()) or _to_text(command + "{}" * command[1:].strip().isalpha())
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # it wanted arguments
        return ""
