"""Which words of a name are initials, and how to spell them apart."""

import re

from namesakes.etl.folding import fold
from namesakes.etl.lexicon import words

_SHORT_NAMES = words("short_names")
_VOWELLESS_NAMES = words("vowelless_names")
_CAPITAL_SURNAMES = words("capital_surnames")
_SPELT = re.compile(r"[^\W\d_](?:(?:\.-?|-)[^\W\d_])*\.?")  # J  J.  J.R.  J.-P.  J-P
_VOWEL = re.compile("[aeiouy]")
_CONSONANTS = re.compile("[^aeiouy]{3}")


def are_spelt_initials(word: str) -> bool:
    """Letters that stand alone, in a script with capitals: 芬 is a name."""
    return _SPELT.fullmatch(word) is not None and word.lower() != word.upper()


def are_initials(word: str, cased: bool) -> bool:
    """As "J.R." and "JR" are, but not "ILSE". `cased`: the name has both capitals and small letters."""
    if are_spelt_initials(word):
        return True
    run = word.rstrip(".").replace("-", "")
    if len(run) > 5 or not run.isalpha() or not (run.isupper() or (run.islower() and not cased)):
        return False
    folded = fold(run)
    if folded in _SHORT_NAMES:
        return cased and len(run) == 2 and folded not in _CAPITAL_SURNAMES
    if not _VOWEL.search(folded):
        return run.isupper() or folded not in _VOWELLESS_NAMES
    if run.islower():
        return False
    if cased:
        return len(run) <= 3 or (len(run) == 4 and _CONSONANTS.search(folded) is not None)
    return len(run) == 2


def spell_apart(word: str) -> str:
    """Initials, each with its stop: "LM" is "L. M." and "K-D" is "K.-D."."""
    parts = ([letter for letter in part if letter != "."] for part in word.split("-"))
    return "-".join(" ".join(f"{letter.upper()[0]}." for letter in part) for part in parts if part)
