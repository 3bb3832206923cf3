"""The parts of an Arabic name, in Arabic script or transliterated. The vocabulary is in data/arabic.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

_KNOWLEDGE = tomllib.loads((files("namesakes.resolver") / "data" / "arabic.toml").read_text("utf-8"))
SPELLINGS, SKELETON = (
    [(re.compile(pattern), replacement) for pattern, replacement in _KNOWLEDGE[rules]]
    for rules in ("spellings", "skeleton")
)
ARTICLE = re.compile(_KNOWLEDGE["article"])
CHILD_OF, PARENT_OF, TITLES, TIES, UNNAMED = (
    frozenset(_KNOWLEDGE[kind]) for kind in ("child_of", "parent_of", "titles", "ties", "unnamed")
)
RELATIVES = {word: relation for relation, spelt in _KNOWLEDGE["relatives"].items() for word in spelt}


class Name(NamedTuple):
    """Abu Zayd Salim ibn Nasr al-Warraq is a kunya, an ism, a nasab of one, and one byname."""

    kunya: str = ""
    ism: str = ""
    nasab: tuple[str, ...] = ()  # from the father upwards, though generations may be skipped
    bynames: tuple[str, ...] = ()  # nisbas, laqabs and titles
    relation: str = ""  # "father", for a narrator who is only called "his father"


@lru_cache(1 << 16)
def words(name: str) -> tuple[str, ...]:
    """A name's words in one spelling, with their articles."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    kept = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Lm", "Cf"))
    text = " ".join(re.findall(r"[^\W_]+", re.sub("['`‘’ء]", "", kept)))
    return tuple(_rewritten(text, SPELLINGS).split())


def skeleton(word: str) -> str:
    """What two words have in common if a copyist could take one for the other, as with Umar and Amr."""
    return _rewritten(word, SKELETON)


def name_key(name: str) -> str:
    """One spelling for a name in a chain, whatever its case endings, hamzas, articles and spacing.

    >>> name_key("Abī ʿAbd Allāh b. al-Ḥārith") == name_key("Abu Abdullah ibn Harith")
    True
    """
    return " ".join(map(_bare, words(name))) or name.strip()


def given_names(names: Iterable[str]) -> set[str]:
    """The words that stand before "son of" in these names. They tell al-Hasan from a byname."""
    return {_bare(word) for name in names for word, after in pairwise(words(name)) if after in CHILD_OF}


def parse(name: str, given: Container[str] = ()) -> Name:
    """The parts of a name. A word with the article is an ism only before "son of", or if it is in `given`."""
    if (key := name_key(name)) in RELATIVES:
        return Name(relation=RELATIVES[key])
    if key in UNNAMED:
        return Name()
    kunya = ism = previous = ""
    nasab: list[str] = []
    bynames: list[str] = []
    own = True
    for word, following in pairwise([*_joined(words(name)), ""]):
        part = _bare(word)
        if word in CHILD_OF:
            pass
        elif word in TIES:
            own = False
        elif not own or part in TITLES:
            bynames.append(part)
        elif previous in CHILD_OF:
            nasab.append(part)
        elif " " in word and not kunya:
            kunya = part
        elif not (ism or nasab) and (word == part or following in CHILD_OF or part in given):
            ism = part
        else:
            bynames.append(part)
        previous = word
    return Name(kunya, ism, tuple(nasab), tuple(bynames))


def relative(relation: str, narrator: Name) -> Name:
    """What a narrator's own name says of a relative's: the father of Zayd ibn Nasr is called Nasr."""
    # In "from his father, from his grandfather", both are relatives of the first narrator.
    steps = {"father": 1, "grandfather": 1 if narrator.relation == "father" else 2}.get(relation)
    if not steps or len(narrator.nasab) < steps:
        return Name(relation=relation)
    called, *nasab = narrator.nasab[steps - 1 :]
    kunya, ism = (called, "") if " " in called else ("", called)
    return Name(kunya, ism, tuple(nasab), relation=relation)


def _rewritten(text: str, rules: list[tuple[re.Pattern, str]]) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def _bare(word: str) -> str:
    return ARTICLE.sub("", word)


def _joined(spelt: tuple[str, ...]) -> list[str]:
    """The words, with each "father of X" made one."""
    joined: list[str] = []
    for word in spelt:
        if joined and joined[-1] in PARENT_OF and word not in CHILD_OF:
            joined[-1] += f" {_bare(word)}"
        else:
            joined.append(word)
    return joined
