"""What the page may ask. Each request is a class: its fields are checked, and `answer` calls the API."""

from dataclasses import asdict
from itertools import combinations
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct

from namesakes.cypher.graph import Row
from namesakes.resolver import evidence
from namesakes.resolver.lookup import NobodyError, find, find_one
from namesakes.resolver.spellings import WITHHELD

if TYPE_CHECKING:
    from namesakes.api import Namesakes

PAGE = 24  # people
CIRCLE = 30  # coauthors


class Request(Struct):
    def answer(self, namesakes: "Namesakes") -> Any:
        raise NotImplementedError


class Home(Request):
    def answer(self, namesakes: "Namesakes") -> Row:
        with namesakes._reading():
            return {**namesakes.status(), "names": namesakes.graph.read("asking/shared_names", limit=24)}


class Name(Request):
    who: str
    start: Annotated[int, Meta(ge=0)] = 0

    def answer(self, namesakes: "Namesakes") -> Row:
        with namesakes._resolved():
            try:
                found = find(namesakes.graph, self.who)
            except NobodyError as error:
                return {"total": 0, "people": [], "suggestions": error.suggestions}
            ids = [each.id for each in found[self.start : self.start + PAGE]]
            years = {row["person"]: row["years"] for row in namesakes.graph.read("asking/years", who=ids)}
        people = [{**person, "years": years.get(person["person"], [])} for person in namesakes.people(ids)]
        return {"total": len(found), "people": people}


class Person(Request):
    who: str

    def answer(self, namesakes: "Namesakes") -> Row:
        with namesakes._resolved():
            id = find_one(namesakes.graph, self.who)
            circle = namesakes.graph.read("asking/circle", person=id, limit=CIRCLE)
            community = dict(namesakes.graph.read("asking/mention_communities", person=id)[0]["pairs"])
        works = {f"{work['document_id']}#{work['position']}": work for work in namesakes.works([id])}
        links = namesakes.query("evidence", who=[id])
        return {
            **namesakes.people([id])[0],
            "mentions": [{**work, "id": id, "community": community.get(id)} for id, work in works.items()],
            "links": [link | {"evidence": evidence.read(link["evidence"])} for link in links],
            "circle": [each | {"documents": len(each["documents"])} for each in circle],
            "ties": [
                [a["person"], b["person"], shared]
                for a, b in combinations(circle, 2)
                if (shared := len(set(a["documents"]).intersection(b["documents"])))
            ],
        }


class Questions(Request):
    limit: Annotated[int, Meta(ge=1, le=1000)] = 10

    def answer(self, namesakes: "Namesakes") -> list[Row]:
        with namesakes._resolved():
            questions = list(map(asdict, namesakes.questions(self.limit)))
        for side in (question[end] for question in questions for end in "ab"):
            if side["name"] == WITHHELD.shown:
                side["name"] = namesakes.people([side["person"]])[0]["name"]
        return questions


class Decisions(Request):
    def answer(self, namesakes: "Namesakes") -> list[Row]:
        return namesakes.decisions()


class Merge(Request):
    people: list[str]
    reason: str = ""

    def answer(self, namesakes: "Namesakes") -> Any:
        return namesakes.merge(*self.people, reason=self.reason)


class Split(Request):
    person: str
    mentions: list[str]
    reason: str = ""

    def answer(self, namesakes: "Namesakes") -> Any:
        return namesakes.split(self.person, self.mentions, self.reason)


class Undo(Request):
    decision: str

    def answer(self, namesakes: "Namesakes") -> Any:
        return namesakes.undo(self.decision)


class Answer(Request):
    question: str
    same: bool

    def answer(self, namesakes: "Namesakes") -> Any:
        return namesakes.answer(self.question, self.same)


VIEWS: dict[str, type[Request]] = {
    view.__name__.lower(): view for view in (Home, Name, Person, Questions, Decisions)
}
CHANGES: dict[str, type[Request]] = {
    change.__name__.lower(): change for change in (Merge, Split, Undo, Answer)
}
