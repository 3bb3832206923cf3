"""How good the people are: against gold labels, or against an authority."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from namesakes.api.running import Running
from namesakes.cypher.errors import NamesakesError

if TYPE_CHECKING:
    import pandas as pd

    from namesakes.auditing import Audit
    from namesakes.evaluation import Evaluation

Labels: TypeAlias = "str | Path | pd.DataFrame"
"""A table of document_id, position and person."""


class Scoring(Running):
    """Neither verb needs the database when both sides are given."""

    def evaluate(
        self,
        gold: Labels,
        predicted: "Labels | None" = None,
        *,
        singletons: bool = True,
        report: str | Path | None = None,
    ) -> "Evaluation":
        """Scores the graph's people, or those `predicted`. `report` names an HTML page to write."""
        from namesakes.evaluation import evaluate
        from namesakes.reports import check_report, write_report

        check_report(report)
        labels = _table(gold)
        result = evaluate(
            labels, self.export() if predicted is None else _table(predicted), singletons=singletons
        )
        subject = f"{_called(predicted) or 'The people in the graph'} against {_called(gold)}"
        result = replace(result, subject=subject + ", without singletons" * (not singletons))
        if report:
            write_report(result, Path(report))
        return result

    def audit(
        self,
        ids: "Labels | None" = None,
        against: "Labels | None" = None,
        *,
        author_ity: str | Path | None = None,
        vendor: bool = False,
        nih: str | Path | Sequence[str | Path] = (),
        every_grant: bool = False,
        census: str | Path | None = None,
        report: str | Path | None = None,
    ) -> "Audit":
        """Measures author ids against an authority.

        The ids are `ids`, an `author_ity` file, the `vendor`'s on the mentions, or else the graph's people.
        The authority is `against`, the `nih` ExPORTER files, or else the ORCID iDs on the mentions.
        With neither named, the corpus is resolved again with its iDs hidden, and no stored person changes.
        """
        from namesakes import auditing
        from namesakes.etl.audit_files import read_author_ity, read_exporter, read_origins
        from namesakes.reports import check_report, write_report

        chosen = (ids is not None) + bool(author_ity) + vendor
        if chosen > 1 or (against is not None and nih):
            raise NamesakesError(
                "Choose one of --ids, --author-ity and --vendor, and one of --against and --nih."
            )
        if every_grant and not nih:
            raise NamesakesError("--every-grant goes with --nih.")
        check_report(report)
        origins = read_origins(Path(census)) if census else None
        hidden = not chosen and against is None and not nih

        def audited(pmids: "pd.Series") -> "pd.DataFrame":
            if author_ity:
                return read_author_ity(Path(author_ity), set(pmids))
            if ids is not None:
                return _table(ids)
            if vendor:
                return auditing.ids_in(self.export(), "vendor_id")
            return self.resolve_without_orcids() if hidden else self.export()

        if nih:
            investigators, links = read_exporter(map(Path, [nih] if isinstance(nih, str | Path) else nih))
            result = auditing.audit_against_nih(
                audited(links["pmid"]), investigators, links, every_grant=every_grant, origins=origins
            )
        else:
            authority = auditing.ids_in(self.export(), "orcid") if against is None else _table(against)
            if author_ity:
                authority = authority.assign(document_id=auditing.pmids(authority))
            result = auditing.audit(audited(authority["document_id"]), authority, origins=origins)

        whose = (
            "The vendor's ids" if vendor else _called(author_ity or ids) or "The people found by namesakes"
        )
        subject = f"{whose} against {_called(against) or ('NIH investigator ids' if nih else 'ORCID iDs')}"
        result = replace(result, subject=subject + ", resolved with those iDs hidden" * hidden)
        if report:
            write_report(result, Path(report))
        return result


def _table(labels: Labels) -> "pd.DataFrame":
    from namesakes.etl.labels import read_labels, tidy

    return read_labels(Path(labels)) if isinstance(labels, str | Path) else tidy(labels, "A frame of labels")


def _called(labels: "Labels | None") -> str:
    return Path(labels).name if isinstance(labels, str | Path) else "" if labels is None else "a frame"
