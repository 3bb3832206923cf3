"""From what a curator names, people and works, to decisions about mentions."""

from collections.abc import Sequence
from dataclasses import dataclass

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph
from namesakes.etl.alignment import align
from namesakes.etl.folding import letters
from namesakes.etl.records import Record
from namesakes.etl.storing import Shelf
from namesakes.resolver.concerned import Concerned
from namesakes.resolver.curation import Curator, Outcome
from namesakes.resolver.spellings import reveals

LONGEST_NAME = 300

MISSING = {
    None: "There is no person or mention {id!r}. `namesakes people NAME` gives people's ids.",
    "former": "The id {id} is retired: that person's documents were all removed.",
    "mention": "The mention {id} is not resolved yet. First run: namesakes resolve",
}


@dataclass(frozen=True)
class Corrections:
    graph: Graph
    curator: Curator

    def merge(self, people: Sequence[str]) -> Outcome:
        ids = list(dict.fromkeys(self.people(people)))
        if len(ids) < 2:
            raise NamesakesError(
                f"That is only one person{' (' + ids[0] + ')' if ids else ''}. Name two or more."
            )
        concerned = Concerned.read(self.curator.transaction, ids)
        return self.curator.decide("merge", f"merge {' and '.join(ids)}", same=list(concerned.person))

    def split(self, person: str, works: Sequence[str]) -> Outcome:
        person, concerned = self.person(person)
        moved = self._mentions(works, concerned)
        if strangers := [id for id in moved if id not in concerned.person]:
            raise NamesakesError(
                f"{strangers[0]} is not a mention of {person}. See: namesakes works {person}"
            )
        if not (rest := [id for id in concerned.person if id not in moved]):
            raise NamesakesError(f"Those are all the mentions of {person}. Name only those to split off.")
        return self.curator.decide("split", f"split {_count(moved)} from {person}", same=moved, others=rest)

    def claim(self, person: str, works: Sequence[str]) -> Outcome:
        person, concerned = self.person(person)
        own = sorted(self._mentions(works, concerned), key=lambda id: id not in concerned.person)
        if own[0] not in concerned.person:
            raise NamesakesError(f"None of those works is {person}'s. Name all of them, or use `merge`.")
        rest = [id for id in concerned.person if id not in own]
        return self.curator.decide("claim", f"{person} claims {_count(own)}", same=own, others=rest)

    def prefer(self, person: str, name: str) -> Outcome:
        person, concerned = self.person(person)
        summary = f"prefer a name for {person}"
        return self.curator.decide("prefer", summary, about=list(concerned.person), name=_name(name))

    def hide(self, person: str, name: str) -> Outcome:
        person, concerned = self.person(person)
        name, names = _name(name), concerned.people[person]["names"]
        if not any(reveals(shown, name) for shown in names):
            raise NamesakesError(f"{person} does not go by {name!r}. Name one of: {'; '.join(names)}.")
        return self.curator.decide(
            "hide", f"hide a name of {person}", about=list(concerned.person), name=name
        )

    def person(self, id: str) -> tuple[str, Concerned]:
        (person,) = self.people([id])
        return person, Concerned.read(self.curator.transaction, [person])

    def people(self, ids: Sequence[str]) -> list[str]:
        found = {
            row["id"]: row for row in self.curator.transaction.run("curation/find_people", ids=list(ids))
        }
        for id in ids:
            if not (row := found.get(id, {})).get("person"):
                raise NamesakesError(MISSING[row.get("kind")].format(id=id))
        return [found[id]["person"] for id in ids]

    def _mentions(self, works: Sequence[str], concerned: Concerned) -> list[str]:
        """A work is a mention's id, or a document's id or DOI, for the person's name on it."""
        if not works:
            raise NamesakesError("Name at least one mention or document.")
        ids = {id for work in works for id in (work, work.rpartition("#")[0])}
        documents = Shelf.named(self.graph, ids).by_name()
        mentions = list(dict.fromkeys(id for work in works for id in _on_byline(work, documents, concerned)))
        self.people(mentions)
        return mentions


def _on_byline(work: str, documents: dict[str, Record], concerned: Concerned) -> list[str]:
    if document := documents.get(work) or documents.get(work.lower()):
        ids = [f"{document.id}#{mention.position}" for mention in document.mentions]
        if own := [id for id in ids if id in concerned.person]:
            return own
        names = {mention.name: mention for _, mention in map(concerned.find, concerned.person)}.values()
        alike = [
            id
            for id, each in zip(ids, document.mentions, strict=True)
            if any(align([each], [name]) for name in names)
        ]
        if len(alike) != 1:
            raise NamesakesError(f"Which name on {work} is meant? Give its position, from 0, as in {work}#0.")
        return alike
    if document := documents.get(work.rpartition("#")[0]):
        for mention in document.mentions:
            if work in (id := f"{document.id}#{mention.position}", *mention.aliases):
                return [id]
    raise NamesakesError(f"There is no mention or document {work!r}. `namesakes works PERSON` lists them.")


def _name(name: str) -> str:
    name = " ".join(name.split())
    if not letters(name) or len(name) > LONGEST_NAME or not name.replace("\u200c", "").isprintable():
        raise NamesakesError(f"Give a name: up to {LONGEST_NAME} printable characters, with some letters.")
    return name


def _count(mentions: list[str]) -> str:
    return f"{len(mentions)} mention{'s' * (len(mentions) != 1)}"
