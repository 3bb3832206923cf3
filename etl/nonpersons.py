"""Entries on a byline that are no person. In doubt it is a person, who would otherwise be lost."""

import re

from namesakes.etl.folding import letters
from namesakes.etl.lexicon import LEXICON, words

EMPTY_VALUES = frozenset(LEXICON["empty_values"])

_ORGANISATION = words("organisation_words")
_DOUBTFUL = words("doubtful_organisation_words")
_LINKING = words("linking_words")
_PLACEHOLDER = words("placeholder_words")
_ALSO_NAMES = {"al", "no", "not", "null"}
_STREET_NUMBER = re.compile(r", \d{1,5} \w")
_CJK_ORGANISATION = re.compile("大学|大學|研究所|研究院|学会|委员会|委員会|课题组|协作组|医院|公司")

TELLING_WORDS = _ORGANISATION | _DOUBTFUL | _PLACEHOLDER


def is_placeholder(name: str) -> bool:
    """As "[Anonymous]" and "[No author name available]" are, but not the surname Null."""
    if name in EMPTY_VALUES or not any(map(str.isalnum, name)):
        return True
    found = set(letters(name))
    return found <= _PLACEHOLDER and not found <= _ALSO_NAMES


def is_organisation(name: str) -> bool:
    """As "Tidewater Sleep Group" and "Ports and Dunes Office" are, but not "Mary Board" or "Group, T."."""
    found = letters(name)
    if not _ORGANISATION.isdisjoint(found):
        others = [word for word in found if word not in _ORGANISATION]
        return not others or "&" in name or any(len(word) > 1 for word in others)
    if len(found) > 7 and name.count(",") > 1 and _STREET_NUMBER.search(name):  # a postal address
        return True
    doubtful = len(_DOUBTFUL.intersection(found))
    if doubtful > 1 or (doubtful and not _LINKING.isdisjoint(found)):
        return len(found) > 2 or "," not in name
    return not name.isascii() and _CJK_ORGANISATION.search(name) is not None
