"""A byline written as one string, divided into its names."""

import re

from namesakes.etl.initials import are_initials
from namesakes.etl.names import PARTICLES, is_trimming
from namesakes.etl.nonpersons import is_organisation

_SEMICOLON = re.compile(r"(&#?\w{1,8};)|[;|；؛]")
_AND = re.compile(r"(?:^|(?<=[\s,]))(?:and|AND|&)\s")
_COMMA = re.compile("[,，、،]")


def split_list(text: str) -> list[str]:
    """The entries between semicolons or bars, else between line ends; empty ones too. "&amp;" ends none."""
    entries = _SEMICOLON.sub(lambda found: found[1] or "\0", text.replace("\0", "")).split("\0")
    return [entry.strip() for entry in (entries if len(entries) > 1 else entries[0].split("\n"))]


def split_authors(text: str, inverted: bool = False) -> list[str]:
    """Two names each: "Quill, T.R., Halvern, M.", "Quill T.; Halvern M.", "T. Quill and M. Halvern".

    "Ibarrola Cendra, Nuria Maria" could be one or two. It is one if names are known to be `inverted`.
    """
    entries = [entry for entry in split_list(text) if entry]
    if len(entries) > 1 or text.rstrip().endswith(";"):
        return [name for entry in entries for name in _at_and(entry)]
    parts = [part for entry in entries for part in _at_and(entry)]
    if all(part.count(",") == 1 for part in parts) and (inverted or len(parts) > 1):
        return parts
    return [name for part in parts for name in _at_commas(part)]


def _at_and(text: str) -> list[str]:
    parts = [part for part in (part.strip(" ,") for part in _AND.split(text)) if part]
    if len(parts) != 2 or "," in text or not is_organisation(text):
        return parts
    one_body = any(" " not in part for part in parts) or " of " in parts[0] or " for " in parts[0]
    return [text] if one_body else parts  # Ports and Dunes Office


def _at_commas(text: str) -> list[str]:
    """Commas part names, and also a family name from its given names."""
    names: list[str] = []
    parts = [part for part in map(str.strip, _COMMA.split(text)) if part]
    proper = [part for part in parts if not is_trimming(part)]
    inverted = len(proper) % 2 == 0 and all(map(_is_pair, proper[::2], proper[1::2]))
    waiting = False  # the last name is a family name, whose given names come next
    for part in parts:
        if names and is_trimming(part):
            names[-1] += f", {part}"
        elif waiting and (inverted or _only_initials(part) or _is_pair(names[-1], part)):
            names[-1] += f", {part}"
            waiting = False
        else:
            names.append(part)
            waiting = True
    return names


def _is_pair(family: str, given: str) -> bool:
    """Whether these are the halves of one name, as "van der Molk" and "Sanne M." are."""
    if _only_initials(given):
        return True
    if given.lower().startswith("et al") or _ends_in_initials(family) or is_organisation(given):
        return False
    if (family + given).lower() == (family + given).upper():  # a script without case, and without inversion
        return False
    core = [word for word in family.split() if word.lower() not in PARTICLES]
    return len(core) <= 1 or ("." not in family and (" " not in given or _ends_in_initials(given)))


def _only_initials(text: str) -> bool:
    return all(are_initials(word.strip("-"), cased=True) for word in text.split())


def _ends_in_initials(text: str) -> bool:
    *rest, last = text.split()
    return bool(rest) and are_initials(last, cased=not text.isupper())
