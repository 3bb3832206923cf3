"""Which name on one byline is which on another, where both are thought to be of one paper."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from rapidfuzz import fuzz

from namesakes.etl.folding import letters
from namesakes.etl.names import PARTICLES
from namesakes.etl.records import Mention

_REACH = 25  # how many leftover names a misspelt one is compared with


def surname(mention: Mention) -> str:
    """The last word of the family name, which survives most ways of dividing a name."""
    return "".join(letters(mention.family)[-1:])


def align(ours: Sequence[Mention], theirs: Sequence[Mention]) -> dict[int, int]:
    """For each of their names that has a counterpart, its index among ours. The surest go first."""
    pairs: dict[int, int] = {}
    free = dict(enumerate(ours))
    for key in _KEYS:
        if len(pairs) == len(theirs) or not free:
            return pairs
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, mention in free.items():
            waiting[key(mention)].append(index)
        for index, mention in enumerate(theirs):
            if index not in pairs and (queue := waiting[key(mention)]):
                pairs[index] = queue.popleft()
                del free[pairs[index]]
    for index, mention in enumerate(theirs):
        if index not in pairs:
            near = [at for at in range(index - _REACH, index + _REACH) if at in free]
            alike = [at for at in near if _alike(free[at], mention)]
            if alike:
                pairs[index] = min((abs(at - index), at) for at in alike)[1]
                del free[pairs[index]]
    return pairs


def _words(mention: Mention) -> list[str]:
    return letters(f"{mention.given} {mention.family}")


_KEYS: list[Callable[[Mention], Hashable]] = [
    lambda mention: "".join(_words(mention)) or mention.name,
    lambda mention: (surname(mention), *letters(mention.given)[:1]),
    lambda mention: (surname(mention), "".join(letters(mention.given))[:1]),
    lambda mention: tuple(sorted(_words(mention))),  # given and family swapped
]


def _alike(a: Mention, b: Mention) -> bool:
    """Through a second surname, another transliteration, a typo or a missing given name."""
    if a.orcid and a.orcid == b.orcid:
        return True
    initials = [{word[0] for word in letters(mention.given)} for mention in (a, b)]
    families = [set(letters(mention.family)) - PARTICLES for mention in (a, b)]
    found = [not families[0].isdisjoint(_words(b)), not families[1].isdisjoint(_words(a))]
    if all(found) and families[0].isdisjoint(families[1]):  # each one's surname is the other's given name
        return True
    if all(initials) and initials[0].isdisjoint(initials[1]):
        return False
    return any(found) or fuzz.ratio("".join(letters(a.family)), "".join(letters(b.family))) >= 80
