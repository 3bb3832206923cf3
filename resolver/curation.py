"""Makes and undoes decisions. Each is stored, and changes the people concerned, in one transaction."""

import base64
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Row, Transaction
from namesakes.etl.decisions import Decision, Kind, decode, save
from namesakes.resolver.concerned import Concerned, people_of
from namesakes.resolver.decisions import Said, contradiction
from namesakes.resolver.redrawing import Redrawing
from namesakes.resolver.spellings import WITHHELD, reveals, same_name


@dataclass(frozen=True)
class Outcome:
    """A decision, and the `id`, `name` and number of `mentions` of the people concerned as they now are."""

    id: str
    summary: str
    person: str | None  # the one that it is about
    people: list[Row]


@dataclass(frozen=True)
class Curator:
    transaction: Transaction
    who: str
    reason: str = ""

    def decide(self, kind: Kind, summary: str, **content: Any) -> Outcome:
        id = "d" + base64.b32encode(secrets.token_bytes(5)).decode().lower()
        return self.apply(Decision(id, kind, self.who, _now(), self.reason, summary, **content))

    def apply(self, decision: Decision) -> Outcome:
        concerned, said = self._concerned(decision.mentions)
        said = said.with_new(decision)
        wanted = dict(concerned.person)
        if decision.kind == "claim":  # the claimed works move, and the rest of those who had them stay
            owner = concerned.person.get(decision.same[0], decision.id)
            wanted = {id: person + " rest" * (person == owner) for id, person in wanted.items()}
            wanted |= dict.fromkeys(decision.same, owner)
        elif decision.kind == "split" and len(decision.same) <= len(
            decision.others
        ):  # a tie goes to the rest
            wanted |= dict.fromkeys(decision.same, decision.id)
        redrawing = Redrawing(concerned, said, wanted)
        if decision.about and concerned.people:
            _check_name(decision, redrawing)
        whole = replace(
            decision,
            anchors=decision.anchors | concerned.anchors(),
            before=concerned.person or decision.before,
            cut=redrawing.cut if concerned.people else [],
        )
        save(self.transaction, [whole])
        return self._write(decision, redrawing)

    def undo(self, id: str | None) -> Outcome:
        if id is None:
            if not (standing := self.transaction.run("curation/read_standing", mentions=None)):
                raise NamesakesError("No decision stands, so there is nothing to undo.")
            return self.undo(standing[-1]["id"])
        decision = next(iter(self._read([id])), None)
        if decision is None:
            raise NamesakesError(f"There is no decision {id!r}. `namesakes decisions` lists them.")
        if decision.undone:
            raise NamesakesError(
                f"Decision {id} was undone on {decision.undone[:10]}. Make it anew to have it back."
            )
        save(self.transaction, [replace(decision, undone=_now(), undone_by=self.who)])
        concerned, said = self._concerned(decision.mentions)
        if decision.about:
            return self._write(decision, Redrawing(concerned, said, concerned.person))
        concerned, said = self._concerned([*decision.mentions, *decision.before])
        self._forget(decision, [each.id for each in said.decisions if each.when > decision.when])
        leads = people_of(self.transaction, decision.before.values())
        restored = {id for id, person in leads.items() if id != person and person in concerned.people}
        # Whoever has only come in through a preferred name is left as they are.
        touched = {
            concerned.person[id] for id in (*decision.before, *decision.mentions) if id in concerned.person
        }
        wanted = {
            id: person for id, person in concerned.person.items() if person not in touched
        } | decision.before
        redrawing = Redrawing(concerned, said, wanted, restored, decision.cut)
        return self._write(decision, redrawing, stale=not wanted.keys() >= concerned.person.keys())

    def _forget(self, undone: Decision, later: list[str]) -> None:
        """Undoing a later decision must not bring back the people that this one had made."""
        decisions = self._read(later)
        for decision in decisions:
            decision.before |= {id: person for id, person in undone.before.items() if id in decision.before}
        save(self.transaction, decisions)

    def _read(self, ids: list[str]) -> list[Decision]:
        return [decode(row["data"]) for row in self.transaction.run("curation/read_decisions", ids=ids)]

    def _concerned(self, mentions: Iterable[str]) -> tuple[Concerned, Said]:
        """The people of these mentions, and any that a standing decision ties to them."""
        ids = set(mentions)
        while True:
            concerned = Concerned.read(self.transaction, people_of(self.transaction, ids).values())
            ids |= concerned.person.keys()
            said = Said.around(self.transaction, ids)
            ties = [each.about for each in said.decisions if each.kind == "prefer"]
            ties += [each.same for each in said.decisions]
            reached = {id for tie in ties if not ids.isdisjoint(tie) for id in tie}
            if reached <= ids:
                return concerned, said
            ids |= reached

    def _write(self, decision: Decision, redrawing: Redrawing, *, stale: bool = False) -> Outcome:
        if not redrawing.concerned.people:
            return Outcome(decision.id, decision.summary, None, [])
        people = redrawing.write(self.transaction, stale=stale)
        subject = people_of(self.transaction, decision.mentions[:1])
        brief = [{field: person[field] for field in ("id", "name", "mentions")} for person in people]
        return Outcome(decision.id, decision.summary, next(iter(subject.values()), None), brief)


def _check_name(decision: Decision, redrawing: Redrawing) -> None:
    concerned = redrawing.concerned
    person = next(concerned.person[id] for id in decision.about if id in concerned.person)
    numbers = {id: int(own == person) for id, own in concerned.person.items()}
    wishes = redrawing.said.wishes(numbers)[1]
    preferred = wishes.preferred
    for hidden in wishes.hidden:
        if preferred and decision in (preferred, hidden) and same_name(preferred.name, hidden.name):
            raise contradiction(hidden if preferred is decision else preferred)
    names = [name for name in concerned.people[person]["names"] if name != WITHHELD.shown]
    if decision.kind == "hide" and not preferred and all(reveals(name, decision.name) for name in names):
        raise NamesakesError(f"{person} would have no name left. First run: namesakes prefer {person} NAME")


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
