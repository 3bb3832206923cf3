"""Whether two names could be one person's, and how well they agree."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from namesakes.resolver.forms import FORMAL, Form, is_syllable, sound


class Match(IntEnum):
    """How two parts of a name agree, from worst to best."""

    CLASH = 0
    MOVED = 1  # the word stands elsewhere in the other name: swapped order, or a middle name used first
    TYPO = 2
    ABSENT = 3  # on one side
    PARTIAL = 4  # the start of a given name, or one of two surnames
    NICKNAME = 5
    INITIAL = 6  # an initial and a word
    NEITHER = 7  # absent on both sides
    INITIALS = 8  # equal initials
    SOUND = 9
    SAME = 10


class Agreement(NamedTuple):
    family: Match
    first: Match
    middle: Match


SPELLED_OUT = (Match.SAME, Match.SOUND)


def agreement(a: Form, b: Form) -> Agreement | None:
    """None for names that clash."""
    family = _family(a.family, b.family)
    if family:
        first, middle = _given(a, b)
        # A doubtful family name needs a sure given name.
        if first and middle and (family > Match.TYPO or first in SPELLED_OUT):
            return Agreement(family, first, middle)
    return _moved(a, b) or _moved(b, a)


def abbreviates(short: Form, full: Form) -> bool:
    """Whether `short` says nothing that `full` does not: J. Smith, beside Jane A. Smith."""
    words = iter(full.given)
    return set(short.family) <= set(full.family) and all(
        any(word.startswith(part) for word in words) for part in short.given
    )


@cache
def _word(a: str, b: str) -> Match:
    if len(a) > len(b):
        a, b = b, a
    if a == b:
        return Match.SAME if len(a) > 1 else Match.INITIALS
    if len(a) == 1:
        if b[0] == a:
            return Match.INITIAL
        return Match.MOVED if any(name[0] == a for name in FORMAL.get(b, ())) else Match.CLASH
    if a in FORMAL and not FORMAL[a].isdisjoint(FORMAL.get(b, ())):
        return Match.NICKNAME
    if sound(a) == sound(b):
        return Match.SOUND
    if len(b) - len(a) > 1 and b.startswith(a):
        return Match.PARTIAL
    return Match.TYPO if _slip(a, b) else Match.CLASH


def _slip(a: str, b: str) -> bool:
    """One letter apart. In a short word that makes another name, unless only the last letter is lost."""
    short, long = sorted((a, b), key=len)
    could = len(long) >= 5 or (len(long) == 4 and long[:3] == short)
    return could and OSA.distance(a, b, score_cutoff=1) <= 1 and (a + b).isalpha()


@cache
def _family(a: tuple[str, ...], b: tuple[str, ...]) -> Match:
    if a == b:
        return Match.SAME
    whole_a, whole_b = "".join(a), "".join(b)
    if whole_a == whole_b:
        return Match.SAME
    if set(a) <= set(b) or set(b) <= set(a):
        return Match.PARTIAL
    if is_syllable(whole_a) and is_syllable(whole_b):
        return Match.CLASH
    if sound(whole_a) == sound(whole_b):
        return Match.SOUND
    return Match.TYPO if _slip(whole_a, whole_b) else Match.CLASH


def _given(a: Form, b: Form) -> tuple[Match, Match]:
    x, y = a.given, b.given
    if not x or not y:
        return Match.ABSENT if x or y else Match.NEITHER, Match.NEITHER
    if x != y and len(x[0]) > 1 and "".join(x) == "".join(y):
        return Match.SAME, Match.NEITHER
    if a.syllabic and is_syllable(x[0]) and is_syllable(y[0]):
        return _syllables(a, b)
    if first := _word(x[0], y[0]):
        return first, _middle(x[1:], y[1:])
    for short, long in ((x, y), (y, x)):
        if len(short[0]) > 1 and short[0] in long[1:]:
            return Match.MOVED, _middle(short[1:], long[long.index(short[0]) + 1 :])
    return Match.CLASH, Match.CLASH


def _syllables(a: Form, b: Form) -> tuple[Match, Match]:
    """Wei is not Weiming, nor Yang Ying; but Wei M. may be Weiming."""
    x, y = a.given, b.given
    if x[0] == y[0] and (a.first == b.first or (len(x) > 1 and len(y) > 1 and 1 in (len(x[1]), len(y[1])))):
        return Match.SAME if a.first == b.first else Match.INITIAL, _middle(x[1:], y[1:])
    if len(a.first) > 4 and sound(a.first) == sound(b.first) and not a.first.startswith(("z", "q", "c", "s")):
        return Match.SOUND, Match.NEITHER
    return Match.CLASH, Match.CLASH


@cache
def _middle(a: tuple[str, ...], b: tuple[str, ...]) -> Match:
    """Every word of the shorter list must stand in the longer, in order."""
    if len(a) > len(b):
        a, b = b, a
    if not a:
        return Match.ABSENT if b else Match.NEITHER
    others = iter(b)
    return min(next(filter(None, (_word(word, other) for other in others)), Match.CLASH) for word in a)


def _moved(a: Form, b: Form) -> Agreement | None:
    """The two sources disagree on which words are the family name."""
    if not a.given or not b.given:
        return None
    if "".join(a.given) == b.surname and "".join(b.given) == a.surname:
        return Agreement(Match.MOVED, Match.SAME, Match.NEITHER)
    if len(a.given) > 1 and a.given[-1] == b.family[0] and not is_syllable(b.family[0]):
        first, middle = _given(Form(a.given[:-1], b.family), b)
        if first > Match.TYPO and middle and set(b.family[1:]) <= set(a.family):
            return Agreement(Match.PARTIAL, first, middle)
    return None
