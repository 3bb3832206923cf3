"""Names as they are shown and searched for, and as a curator wants them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from namesakes.etl.folding import is_cased, letters
from namesakes.etl.names import display, parse_name
from namesakes.resolver.arabic import name_key


class Spelling(NamedTuple):
    shown: str
    rank: tuple[int, bool]  # a spelled-out given name first, then one that kept its letter case
    terms: tuple[str, ...]  # the words under which it is searched for

    @classmethod
    def of(cls, given: str, family: str, suffix: str, in_chain: bool) -> Self:
        if in_chain:
            words = tuple(name_key(family).split())
            return cls(family, (min(len(words), 3), True), words)
        givens, families = letters(given), letters(family)
        spelled = any(len(word) > 1 for word in givens)
        terms = (*families, "".join(families), *(word for word in givens if len(word) > 1))
        return cls(display(given, family, suffix), (spelled + bool(givens), is_cased(family)), terms)


WITHHELD = Spelling("(name withheld)", (0, False), ())


def as_wished(spellings: Sequence[Spelling], preferred: str, hidden: Sequence[str]) -> list[Spelling]:
    """The preferred name, then the spellings that give away no hidden name."""
    shown = [each for each in spellings if not any(reveals(each.shown, name) for name in hidden)]
    if preferred and not any(same_name(preferred, name) for name in hidden):
        terms = (*Spelling.of(*_parts(preferred), "", False).terms, *name_key(preferred).split())
        shown.insert(0, Spelling(preferred, WITHHELD.rank, terms))
    return shown or [WITHHELD]


def same_name(a: str, b: str) -> bool:
    return sorted(letters(a)) == sorted(letters(b))


def reveals(shown: str, hidden: str) -> bool:
    """Whether it is the hidden name, give or take middle names, or is that name's initial form.

    >>> [reveals(name, "Ada Lind") for name in ("Ada M. Lind", "A. Lind", "Adam Lind", "Ada Berg")]
    [True, True, False, False]
    """
    (given, family), (hidden_given, hidden_family) = (map(letters, _parts(name)) for name in (shown, hidden))
    first = "".join(hidden_given[:1])
    return same_name(shown, hidden) or (family == hidden_family and given[:1] in ([first], [first[:1]]))


def _parts(name: str) -> tuple[str, str]:
    parsed = parse_name(name)
    return parsed.given, parsed.family
