"""Text in any script as lower-case ASCII, for comparing."""

import re
import unicodedata

from anyascii import anyascii

from namesakes.etl.lexicon import LEXICON

CHINESE_SURNAMES: dict[str, str] = LEXICON["chinese_surnames"]
HAN = "\u3400-\u9fff\U00020000-\U0002ffff"

_LOOK_ALIKES = str.maketrans(LEXICON["look_alikes"]["foreign"], LEXICON["look_alikes"]["latin"])
_GREEK_OR_CYRILLIC = re.compile("[\u0370-\u052f]")
_ALPHANUMERIC = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256))
_LATIN = re.compile("[A-Za-z]")
_WORD = re.compile(r"[^\W\d_]+")
_HAN_RUN = re.compile(f"[{HAN}]+")


def fold(text: str) -> str:
    """Böhlen is "bohlen", Беспалов "bespalov" and 曾 "zeng". Spaces and punctuation stay."""
    if text.isascii():
        return text.lower()
    text = mend_look_alikes(unicodedata.normalize("NFKC", text))
    return anyascii(_HAN_RUN.sub(_read_surname, text)).lower()


def letters(text: str) -> list[str]:
    """The folded words and numbers of a text, without its punctuation."""
    return fold(text).encode().translate(_ALPHANUMERIC).decode().split()


def is_cased(text: str) -> bool:
    """Whether it has both capitals and small letters, so that its case means something."""
    return text != text.lower() and text != text.upper()


def mend_look_alikes(text: str) -> str:
    """Put right the Cyrillic "о" in a Latin "Cоrvane". Words that are really Cyrillic or Greek stay."""
    if not (_GREEK_OR_CYRILLIC.search(text) and _LATIN.search(text)):
        return text
    return _WORD.sub(_mend_word, text)


def chinese_surname(name: str) -> str:
    """The surname that opens a name in Chinese characters: 欧阳 of 欧阳岚芬."""
    return name[:2] if name[:2] in CHINESE_SURNAMES else name[:1]


def _mend_word(word: re.Match[str]) -> str:
    mended = word[0].translate(_LOOK_ALIKES)
    stray = len(mended) == 1 or _LATIN.search(word[0])
    return mended if stray and not _GREEK_OR_CYRILLIC.search(mended) else word[0]


def _read_surname(run: re.Match[str]) -> str:
    name = run[0]
    surname = chinese_surname(name)
    if len(name) == 2 and len(surname) == 1:  # more often a given name than a whole one
        return name
    return CHINESE_SURNAMES.get(surname, surname) + name[len(surname) :]
