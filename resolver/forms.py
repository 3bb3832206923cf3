"""A name reduced to what can be compared: folded words, syllables, sounds and nicknames."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from namesakes.etl.names import PARTICLES, fold

DATA = Path(__file__).parent / "data"


def _lines(name: str) -> list[str]:
    return [line for line in (DATA / name).read_text("utf-8").splitlines() if not line.startswith("#")]


WORD = re.compile(r"[a-z0-9]+")
SOUNDS = [
    (re.compile(pattern, re.MULTILINE), sound)
    for pattern, sound in (line.split("\t") for line in _lines("sounds.tsv"))
]
SYLLABLE = re.compile("|".join(_lines("syllables.txt")))
TWO_SYLLABLES = re.compile(f"({SYLLABLE.pattern})((?=[^aeiou]|eun|ae)(?:{SYLLABLE.pattern}))")


class Form(NamedTuple):
    """A word of one letter in `given` is an initial."""

    given: tuple[str, ...]
    family: tuple[str, ...]

    @property
    def first(self) -> str:
        """The name that the person is called by: `xiaoming` for Xiao-Ming Eric Liu, `j` for J. Smith."""
        return first_name(self.given, self.syllabic)

    @property
    def surname(self) -> str:
        return "".join(self.family)

    @property
    def syllabic(self) -> bool:
        """Whether the family name could be Chinese or Korean, where one letter makes another name."""
        return len(self.family) == 1 and is_syllable(self.family[0])

    @property
    def key(self) -> str:
        """Family name and first initial."""
        return f"{self.surname} {self.first[:1]}"

    @property
    def fullness(self) -> int:
        return sum(len(word) + 1 for word in self.given + self.family)


def first_name(given: tuple[str, ...], syllabic: bool) -> str:
    if syllabic and len(given) > 1 and is_syllable(given[0]) and is_syllable(given[1]):
        return given[0] + given[1]
    return given[0] if given else ""


def form(given: str, family: str) -> Form:
    """
    >>> form("Xiaoming", "Liu"), form("Jean-Luc", "de la Tour")
    (Form(given=('xiao', 'ming'), family=('liu',)), Form(given=('jean', 'luc'), family=('tour',)))
    """
    surname = _family_words(family) or (" ".join(family.split()),)
    return Form(_given_words(given, len(surname) == 1 and is_syllable(surname[0])), surname)


@cache
def _words(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(fold(text).replace("'", "")))


@cache
def _family_words(family: str) -> tuple[str, ...]:
    words = _words(family)
    return tuple(word for word in words[:-1] if word not in PARTICLES) + words[-1:]


@cache
def _given_words(given: str, syllabic: bool) -> tuple[str, ...]:
    words = _words(given)
    if syllabic and words and not is_syllable(words[0]) and (halves := TWO_SYLLABLES.fullmatch(words[0])):
        return halves.groups() + words[1:]
    return words


@cache
def is_syllable(word: str) -> bool:
    return len(word) > 1 and SYLLABLE.fullmatch(word) is not None


_SOUNDS: dict[str, str] = {}


def sound(word: str) -> str:
    """What different transliterations of a word have in common.

    >>> sound("mueller") == sound("muller"), sound("aleksey") == sound("alexei")
    (True, True)
    """
    if word not in _SOUNDS:
        sound_out([word])
    return _SOUNDS[word]


def sound_out(words: Iterable[str]) -> None:
    """Readies `sound` for many words, with one pass of each pattern over them all."""
    new = list({word for word in words if word not in _SOUNDS})
    text = "\n".join(new)
    for pattern, replacement in SOUNDS:
        text = pattern.sub(replacement, text)
    _SOUNDS.update(zip(new, text.split("\n"), strict=False))


def _formal_names() -> dict[str, frozenset[str]]:
    formal = defaultdict(set)
    for names in map(str.split, _lines("nicknames.txt")):
        for name in names:
            formal[name].add(names[0])
    return {name: frozenset(names) for name, names in formal.items()}


FORMAL = _formal_names()  # `bob` and `robert` both lead to `robert`
