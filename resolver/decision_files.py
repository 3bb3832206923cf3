"""Decisions in a file of JSON Lines, so that they outlive the database."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from namesakes.cypher.errors import NamesakesError
from namesakes.cypher.graph import Graph
from namesakes.etl.decisions import Bylines, Decision, decode
from namesakes.etl.storing import Shelf
from namesakes.resolver.curation import Curator


def export_decisions(graph: Graph, path: Path) -> int:
    """Writes the standing decisions, whole or not at all, and returns their number."""
    stored = (decode(row["data"]) for row in graph.read("curation/read_decisions", ids=None))
    decisions = [_portable(decision) for decision in stored if not decision.undone]
    if path.exists() and not (path.is_file() and _holds_decisions(path)):
        raise NamesakesError(f"{path} exists, and does not hold decisions. Choose another name.")
    draft = path.with_name(f".{path.name}.partial")
    try:
        draft.write_bytes(msgspec.json.Encoder().encode_lines(decisions))
        draft.replace(path)
    except OSError as error:
        raise NamesakesError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    finally:
        draft.unlink(missing_ok=True)
    return len(decisions)


def import_decisions(graph: Graph, curator: Curator, path: Path) -> int:
    """Applies those that the graph has never held, and returns their number."""
    decisions = {decision.id: decision for decision in _read(path) if not decision.undone}
    for row in graph.read("curation/read_decisions", ids=list(decisions)):
        del decisions[decode(row["data"]).id]
    papers = (anchor.document for decision in decisions.values() for anchor in decision.anchors.values())
    bylines = Bylines(Shelf.near(graph, papers).documents)
    for decision in sorted(decisions.values(), key=lambda decision: decision.when):
        try:
            curator.apply(bylines.bind(decision))
        except NamesakesError as error:
            raise NamesakesError(
                f"Nothing was imported, because of {decision.id} in {path}. {error}"
            ) from error
    return len(decisions)


def _holds_decisions(path: Path) -> bool:
    try:
        _read(path)
    except NamesakesError:
        return False
    return True


def _portable(decision: Decision) -> Decision:
    own = decision.mentions
    before = {id: decision.before[id] for id in own if id in decision.before}
    return replace(decision, anchors={id: decision.anchors[id] for id in own}, before=before, cut=[])


def _read(path: Path) -> list[Decision]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise NamesakesError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    decisions = []
    for number, line in enumerate(lines, 1):
        try:
            decisions += [_checked(decode(line))] if line.strip() else []
        except ValueError as error:
            raise NamesakesError(
                f"{path}, line {number}: {error}. Import a file that `namesakes decisions --export` wrote."
            ) from error
    return decisions


def _checked(decision: Decision) -> Decision:
    naming = decision.kind in ("prefer", "hide")
    if not (decision.about and decision.name if naming else decision.same and not decision.about):
        raise ValueError("the decision says nothing")
    if not set(decision.same).isdisjoint(decision.others):
        raise ValueError("a mention is on both sides")
    if not decision.anchors.keys() >= set(decision.mentions):
        raise ValueError("a mention has no anchor")
    return _portable(decision)
