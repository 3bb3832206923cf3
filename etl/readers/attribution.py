"""Tying to the right author what an export lists apart from the byline: addresses, e-mails, ORCID iDs."""

import re
from collections import defaultdict
from collections.abc import Iterable

from namesakes.etl.cleaning import EMAIL
from namesakes.etl.drafts import Author
from namesakes.etl.folding import letters
from namesakes.etl.names import parse_name


class Byline:
    def __init__(self, authors: list[Author]) -> None:
        self.authors = authors
        self._by_name: dict[str, list[Author]] = defaultdict(list)
        self._by_surname: dict[str, list[tuple[list[str], Author]]] = defaultdict(list)
        for author in authors:
            self._by_name[author.name].append(author)

    def named(self, name: str) -> Author | None:
        """The one author whom this name fits, in whatever form; None if there is none, or several."""
        found = self._by_name.get(name.strip())
        if not found:
            surname, given = _parts(name)
            alike = self._surnames().get(surname, [])[:200]
            found = [author for theirs, author in alike if theirs == given] or [
                author for theirs, author in alike if _compatible(given, theirs)
            ]
        return found[0] if len(found) == 1 else None

    def add_affiliation(self, names: Iterable[str], place: str) -> None:
        for name in names:
            for author in self._by_name.get(name.strip()) or filter(None, [self.named(name)]):
                if place not in author.affiliation:
                    author.affiliation = f"{author.affiliation}; {place}" if author.affiliation else place

    def add_common_affiliation(self, places: list[str]) -> None:
        """Addresses that name nobody are everyone's only if there is one of them, or one author."""
        if len(places) == 1 or len(self.authors) == 1:
            for author in self.authors:
                author.affiliation = author.affiliation or "; ".join(places)

    def add_orcid(self, name: str, orcid: str) -> None:
        if (author := self.named(name)) and not author.orcid:
            author.orcid = orcid

    def add_emails(self, text: str, corresponding: Author | None = None) -> None:
        """An address is the author's whose surname it spells, or a lone one the corresponding author's."""
        addresses = EMAIL.findall(text)[:50]
        for address in addresses:
            local = "".join(letters(address.partition("@")[0]))
            owners = [
                author
                for surname, alike in self._surnames().items()
                if len(surname) > 3 and surname in local
                for _, author in alike
            ]
            if len(owners) != 1:
                owners = [corresponding] if corresponding and len(addresses) == 1 else []
            for author in owners:
                author.email = author.email or address

    def _surnames(self) -> dict[str, list[tuple[list[str], Author]]]:
        if not self._by_surname:
            for author in self.authors:
                surname, given = _parts(author.name)
                self._by_surname[surname].append((given, author))
        return self._by_surname


def split_addresses(text: str) -> list[str]:
    """At the semicolons that are outside brackets."""
    entries = re.findall(r"(?:\[[^\[\]]*\]|\([^()]*\)|[^;\n])+", text)
    return [entry.strip() for entry in entries if entry.strip()]


def _parts(name: str) -> tuple[str, list[str]]:
    parsed = parse_name(name[:500])
    return "".join(letters(parsed.family)[-1:]), letters(parsed.given)


def _compatible(a: list[str], b: list[str]) -> bool:
    if "".join(a) == "".join(b) or not (a and b):
        return True
    if len(a[0]) > 1 and len(b[0]) > 1:
        return a[0] == b[0]
    return all(x[0] == y[0] for x, y in zip(a, b, strict=False))
