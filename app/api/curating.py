"""Corrections by a curator. A person is named by an id, a former id, or the id of one of their mentions."""

import getpass
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import neo4j

from namesakes.api.session import Session
from namesakes.cypher.graph import Row
from namesakes.cypher.schema import ensure_indexes

if TYPE_CHECKING:
    from namesakes.resolver.corrections import Corrections
    from namesakes.resolver.curation import Outcome
    from namesakes.resolver.review import Question


class Curating(Session):
    def merge(self, *people: str, reason: str = "", who: str | None = None) -> "Outcome":
        """All the mentions of these people are one person."""
        with self._correcting(who, reason) as corrections:
            return corrections.merge(people)

    def split(
        self, person: str, mentions: Sequence[str], reason: str = "", who: str | None = None
    ) -> "Outcome":
        """These mentions, or the person's mentions on these documents, are one other person."""
        with self._correcting(who, reason) as corrections:
            return corrections.split(person, _several(mentions))

    def claim(
        self, person: str, mentions: Sequence[str], reason: str = "", who: str | None = None
    ) -> "Outcome":
        """These mentions or documents are the person's, whoever has them now. Their others are not."""
        with self._correcting(who, reason) as corrections:
            return corrections.claim(person, _several(mentions))

    def prefer(self, person: str, name: str, reason: str = "", who: str | None = None) -> "Outcome":
        """Shows the person under this name."""
        with self._correcting(who, reason) as corrections:
            return corrections.prefer(person, name)

    def hide(self, person: str, name: str, reason: str = "", who: str | None = None) -> "Outcome":
        """Keeps a former name off the person. Mentions keep the names that were printed."""
        with self._correcting(who, reason) as corrections:
            return corrections.hide(person, name)

    def undo(self, decision_id: str | None = None, who: str | None = None) -> "Outcome":
        """Withdraws a decision, by default the latest. People get back the mentions and ids they had."""
        with self._correcting(who) as corrections:
            return corrections.curator.undo(decision_id)

    def decisions(self) -> list[Row]:
        """Every decision, oldest first. One that was undone says when, in `undone`."""
        from namesakes.etl.decisions import ABSENT

        with self._reading():
            return self.graph.read("curation/list_decisions", absent=ABSENT)

    def export_decisions(self, path: str | Path) -> int:
        """Writes the standing decisions as JSON Lines, and returns their number."""
        from namesakes.resolver.decision_files import export_decisions

        with self._reading():
            return export_decisions(self.graph, Path(path))

    def import_decisions(self, path: str | Path) -> int:
        """Applies all of a file's new decisions or none, and counts them. Their documents may come later."""
        from namesakes.resolver.decision_files import import_decisions

        with self._correcting(None) as corrections:
            return import_decisions(self.graph, corrections.curator, Path(path))

    def questions(self, limit: int = 20) -> "list[Question]":
        """The open questions whose answers matter most, in that order."""
        from namesakes.resolver.review import questions

        with self._reading(), self.graph.transaction(neo4j.READ_ACCESS) as transaction:
            return questions(transaction, limit)

    def answer(
        self,
        question: "Question | Mapping[str, Any] | str",
        same: bool,
        reason: str = "",
        who: str | None = None,
    ) -> "Outcome":
        """Says whether the two mentions of a question, or of a question's `id`, are one person."""
        from namesakes.resolver.review import answer

        with self._correcting(who, reason) as corrections:
            return answer(corrections, question, same)

    @contextmanager
    def _correcting(self, who: str | None, reason: str = "") -> Iterator["Corrections"]:
        from namesakes.resolver.corrections import Corrections
        from namesakes.resolver.curation import Curator

        with self._writing() as mark:
            ensure_indexes(self.graph, "people")
            with mark.transaction() as transaction:
                yield Corrections(self.graph, Curator(transaction, who or _user(), reason))


def _several(ids: Sequence[str]) -> Sequence[str]:
    return [ids] if isinstance(ids, str) else ids


def _user() -> str:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return os.environ.get("NAMESAKES_CURATOR") or getpass.getuser()
    return "unknown"
