"""A name as printed, taken apart: given names, family name, suffix and life dates."""

import re
from functools import lru_cache
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from namesakes.etl.cleaning import EMAIL, plain
from namesakes.etl.folding import HAN, chinese_surname, fold, is_cased, letters, mend_look_alikes
from namesakes.etl.initials import are_initials, are_spelt_initials, spell_apart
from namesakes.etl.lexicon import LEXICON, words
from namesakes.etl.nonpersons import EMPTY_VALUES, TELLING_WORDS, is_organisation, is_placeholder

__all__ = ["PARTICLES", "Name", "display", "fold", "is_trimming", "parse_name"]

PARTICLES = words("particles")

_DOUBTFUL_PARTICLES = words("doubtful_particles")
_SURE_PARTICLES = words("sure_particles")
_SUFFIXES: dict[str, str] = LEXICON["suffixes"]
_TITLES = words("titles")
_DEGREES = words("degrees")
_AFTER_A_NAME = _DEGREES | words("doubtful_degrees") | words("roles")
_SPECIAL = (
    {"fnu", "lnu"} | TELLING_WORDS | _TITLES | _DEGREES | _SUFFIXES.keys() | (PARTICLES - _DOUBTFUL_PARTICLES)
)

_WORD = "[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿ]+(?:-[A-Z]?[a-z]{2,})?"
_GIVEN = rf"(?P<given>(?:{_WORD}|[A-Z]\.?)(?: (?:{_WORD}|[A-Z]\.?))*)"
_NATURAL = re.compile(rf"{_GIVEN} (?P<family>{_WORD})")
_INVERTED = re.compile(rf"(?P<family>{_WORD}), {_GIVEN}")
_DATES = re.compile(r"\b(?:(?:b|d|fl|ca)\. ?\d{3,4}\??(?:-\d{3,4})?|\d{3,4}\?? ?[-–] ?(?:\d{3,4}\??)?(?!\w))")
_ASIDE = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|"[^"]*"|[“„][^“”]*[“”]')
_NO_NAME = re.compile(r"\b(?:no (?:first|last|given) name|[FL]NU)\b", re.IGNORECASE)  # as visas put it
_MARKS = re.compile(
    r"[*^†‡§¶#✉¹²³⁰⁴-⁹´¨ˆ˜ˇ()\[\]{}\"]|(?<![\w-])\d+(?![\w-])|(?<=[^\W\d])\d{1,2}(?!\w)",
)
_PUNCTUATION = str.maketrans("‐‑–—−─’‘`′，、;_~:$", "------'''',,,    ")
_LOOSE_ACCENT = re.compile(r"(?:^| )[\u0300-\u036f]|(?<=[nN])~(?=\w)")  # "K ̈ubler", "Nun~ez"
_DOTLESS = re.compile(r"(?<=\\['`^\"])\\([ij])")  # Garc\'\ia, which has lost the space after its \i
_FOOTNOTE = re.compile(r"(?<=[a-z])\d+")
_EASTERN = re.compile(f"[{HAN}\u3005\u3040-\u309f\uac00-\ud7af]+")
_PATRONYMIC = re.compile(r"\w+(?:вич|вна|ична|ьич)", re.IGNORECASE)


class Name(Struct, frozen=True, gc=False):
    given: str = ""  # initials are spelt apart, "L. M.", so any longer word is a name
    family: str = ""  # with its particles; the whole of a mononym or of an organisation's name
    suffix: str = ""
    dates: str = ""
    kind: Literal["person", "organisation", "placeholder"] = "person"


@lru_cache(maxsize=1 << 18)
def parse_name(name: str = "", given: str = "", family: str = "") -> Name:
    """Parse a whole name, or check the parts that a source supplies.

    >>> parse_name("de la Brena JA Jr")
    Name(given='J. A.', family='de la Brena', suffix='Jr', dates='', kind='person')
    """
    if given and family and len(name) > len(given) + len(family) + 2:  # the whole name may add a suffix
        parsed = parse_name("", given, family)
        return replace(parsed, suffix=parsed.suffix or parse_name(name).suffix)
    whole = _whole(name, given, family)
    if "\\" in whole:
        from namesakes.etl.readers.latex import from_latex  # slow to import, and seldom needed

        whole = from_latex(_DOTLESS.sub(r"\1", whole))
    return _ordinary(whole) or _parse(plain(whole))


def _ordinary(whole: str) -> Name | None:
    """The quick way, for most names: capitalised words and single initials, none with a meaning."""
    found = _INVERTED.fullmatch(whole) or _NATURAL.fullmatch(whole)
    if not found or not _SPECIAL.isdisjoint(letters(whole)):
        return None
    given = [word + "." * (len(word) == 1) for word in found["given"].split()]
    return Name(" ".join(given), found["family"])


def _parse(whole: str) -> Name:
    if is_placeholder(whole):
        return Name(family=whole, kind="placeholder")
    if is_organisation(_FOOTNOTE.sub("", _without_asides(whole))):
        return Name(family=whole, kind="organisation")

    dates = found[0].replace(" ", "").replace("–", "-") if (found := _DATES.search(whole)) else ""
    parts = [part for part in map(_words, _strip(whole).split(",")) if part]
    cased = is_cased(" ".join(word for part in parts for word in part if _key(word) not in _SUFFIXES))
    parts, suffix = _without_trimmings(parts, cased)
    if not parts:
        return Name(family=whole)
    if len(parts) == 1:
        first, last = _divide(parts[0], cased)
    else:
        first, last = [word for part in parts[1:] for word in part], parts[0]
    first, last = _mend(first, last, cased)
    if len(last[-1]) > 3 and last[-1].count(".") == 1:  # a stop for the comma: "Halvern. M."
        last[-1] = last[-1].removesuffix(".")
    spelt = [spell_apart(word) if are_initials(word, cased) else word for word in first]
    return Name(" ".join(spelt), " ".join(last), suffix, dates)


def display(given: str, family: str, suffix: str = "") -> str:
    """The name for showing, in mixed case: "Ilse van der Molk Jr"."""
    if _EASTERN.fullmatch(family + given):
        return family + given
    *leading, last = family.split() or [""]
    uncased = not is_cased(family)
    particles = [word.lower() if uncased and word.lower() in PARTICLES else word for word in leading]
    shown = [
        *(word if word in PARTICLES and given[0].isupper() else _recase(word) for word in given.split()),
        *(word if word in PARTICLES or not uncased else _recase(word) for word in particles),
        _recase(last),
        suffix,
    ]
    return " ".join(filter(None, shown))


def is_trimming(text: str) -> bool:
    """Whether what follows a comma belongs to the name before it: a suffix, a degree, a role or dates."""
    key = _key(text)
    if key in _SUFFIXES or key in _DEGREES:
        return not text.isupper() or text == "III"  # JR are initials
    return (text.islower() and key in _AFTER_A_NAME) or not any(map(str.isalpha, _DATES.sub("", text)))


def _recase(word: str) -> str:
    if is_cased(word):
        return word
    return re.sub(r"^Mc(\w)", lambda found: "Mc" + found[1].upper(), word.title())


def _key(word: str) -> str:
    return word.lower().replace(".", "")


def _whole(name: str, given: str, family: str) -> str:
    """One string to parse, in which a comma marks the division that the source supplies."""
    given, family = given.strip(" ,"), family.strip(" ,")
    if given in EMPTY_VALUES and given not in ("NA", "nan", "N.N.", "N. N."):
        given = ""
    if given and family:
        if _key(family) in _SUFFIXES and " " in given:
            return f"{given} {family}"
        family, _, rest = family.partition(",")
        return f"{family}, {given}, {rest}" if rest else f"{family}, {given}"
    if family and name.endswith(f" {family}") and "," not in name:
        return f"{family}, {name.removesuffix(family)}"
    return name or family or given


def _strip(text: str) -> str:
    """Without dates, nicknames, addresses and the marks that point to affiliations."""
    text = _LOOSE_ACCENT.sub("", _NO_NAME.sub("", text))
    text = _DATES.sub("", mend_look_alikes(text).translate(_PUNCTUATION).removeprefix("null "))
    if "@" in text:
        text = re.sub("[<>]", "", EMAIL.sub("", text))
    return _MARKS.sub("", _without_asides(text))


def _without_asides(text: str) -> str:
    bare = _ASIDE.sub(" ", text)
    return bare if any(map(str.isalpha, bare)) else text


def _words(text: str) -> list[str]:
    text = re.sub(r" ?- ?", "-", text)
    text = re.sub(r"\.(?=[^\W\d_]{2})", ". ", text)  # J.Robert
    return [word.strip("-").lstrip(".") for word in text.split() if any(map(str.isalpha, word))]


def _without_trimmings(parts: list[list[str]], cased: bool) -> tuple[list[list[str]], str]:
    """The comma-separated parts less their titles, degrees and roles, and the suffix found among them."""
    suffix = ""
    kept: list[list[str]] = []
    graduate = any(_key(part[0]) in _DEGREES for part in parts[1:])
    for part in parts:
        complete = len(kept) > 1 or (
            len(kept) == 1 and len(kept[0]) > 1 and (graduate or _is_natural(kept[0]))
        )
        if complete and all(_key(word) in _AFTER_A_NAME for word in part):
            continue
        if kept and not part[0].isupper() and all(_key(word) in _DEGREES for word in part):
            continue
        while len(part) > 1 and _key(part[0]) in _TITLES and not (cased and part[0].isupper()):
            part = part[1:]
        if len(part) > 2 and _key(part[-1]) in _DEGREES and not part[-1].isupper():
            part = part[:-1]
        if _key(part[-1]) in _SUFFIXES and (kept or len(part) > 1) and _is_suffix(part, parts, complete):
            suffix, part = _SUFFIXES[_key(part[-1])], part[:-1]
        if part:
            kept.append(part)
    return kept, suffix


def _is_suffix(part: list[str], parts: list[list[str]], complete: bool) -> bool:
    """Whether the part's last word is a suffix. In "Quill JR" and "van der Molk, II" it is initials."""
    word = part[-1].rstrip(".")
    if "." in word:
        return False
    if word.istitle() or word[0].isdigit() or word.upper() == "III":
        return True
    if len(parts) == 1 and word in ("JR", "SR") and is_cased(" ".join(part)):
        return any(are_initials(other, cased=True) for other in part[:-1])
    sole_given = len(parts) == 2 and len(part) == 1 and not complete
    return not sole_given and sum(other.lower() not in PARTICLES for other in chain(*parts)) > 2


def _is_natural(part: list[str]) -> bool:
    """Whether words that stand before a comma are surely a whole name, as an initial shows."""
    return any(are_spelt_initials(word) and word.endswith(".") for word in part)


def _divide(name: list[str], cased: bool) -> tuple[list[str], list[str]]:
    """Given names and family name, where no comma shows which is which."""
    if _EASTERN.fullmatch("".join(name)):
        if len(name) > 1:
            return name[1:], name[:1]
        surname = chinese_surname(name[0])
        if len(surname) == 1 and len(name[0]) > 3:  # Japanese, most likely
            surname = name[0][:2]
        return name[0][len(surname) :].split(), [surname]
    if len(name) == 3 and _PATRONYMIC.fullmatch(name[2]) and not _PATRONYMIC.fullmatch(name[1]):
        return name[1:], name[:1]
    cut = len(name)
    while cut > 1 and are_initials(name[cut - 1], cased):
        cut -= 1
    if cut < len(name) and not (are_spelt_initials(name[0]) and (cut == 1 or "." in name[0])):
        return name[cut:], name[:cut]  # Quill TR
    for cut, word in enumerate(name[:-1]):
        if _is_particle(word, cased) and (cut or (cased and word.islower())):
            joins = word in ("y", "i", "e") and cut > 1  # Ortega y Gasset
            return name[: cut - joins], name[cut - joins :]
    return name[:-1], name[-1:]


def _is_particle(word: str, cased: bool) -> bool:
    key = word.lower().lstrip("'")
    return key in PARTICLES and (key not in _DOUBTFUL_PARTICLES or (cased and word.islower()))


def _mend(given: list[str], family: list[str], cased: bool) -> tuple[list[str], list[str]]:
    """Move to the right side what a source left on the wrong one."""
    if given and all(map(_is_stray_initial, family)) and not all(are_initials(word, cased) for word in given):
        named = [word for word in given if not are_spelt_initials(word)]
        given, family = [*filter(are_spelt_initials, given), *family], named
    while len(family) > 1 and _is_stray_initial(family[0]):
        given, family = [*given, family[0]], family[1:]
    if given and (given[-1] in _SURE_PARTICLES or (cased and not given[0].islower())):
        while len(given) > 1 and len(given[-1]) > 1 and given[-1].lstrip("'") in PARTICLES:
            given, family = given[:-1], [given[-1], *family]
    return given, family


def _is_stray_initial(word: str) -> bool:
    """In a family name. A bare vowel may belong there, as in "Ó Donnaíle" and the Korean "O"."""
    return are_spelt_initials(word) and ("." in word or (word.isupper() and fold(word) not in "eiouy"))
