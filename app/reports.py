"""An evaluation or an audit as one HTML page, which loads nothing and runs no script."""

from collections.abc import Iterable
from pathlib import Path

import jinja2

from namesakes.auditing import Audit
from namesakes.cypher.errors import NamesakesError
from namesakes.etl.saving import write_file
from namesakes.evaluation import Evaluation

TITLES = {
    "muc": "MUC",
    "b_cubed": "B-cubed",
    "ceaf_e": "CEAF-e",
    "pairwise": "Pairwise",
    "conll": "CoNLL",
    "b_cubed_by_block": "B-cubed, mean of blocks",
    "pairwise_by_block": "Pairwise, mean of blocks",
    "overall": "Overall",
    "surname_frequency": "People with the surname",
    "productivity": "Articles",
    "first_year": "Year of first article",
    "name_origin": "Name origin",
}


def axis(values: Iterable[float]) -> list[float]:
    """Five round ticks that end at 1 and reach down to the lowest value.

    >>> axis([0.93, 0.99])
    [0.92, 0.94, 0.96, 0.98, 1.0]
    """
    span = 1 - min(values)
    step = next(step for step in (0.005, 0.01, 0.02, 0.05, 0.1, 0.25) if 4 * step >= span)
    return [round(1 - step * back, 3) for back in range(4, -1, -1)]


def check_report(path: str | Path | None) -> None:
    """Before the work, and so that a slip cannot write the report over a table of labels."""
    if path and Path(path).suffix.lower() not in (".html", ".htm"):
        raise NamesakesError(f"For the report, name a file that ends in .html, not {path}.")
    if path and not Path(path).parent.is_dir():
        raise NamesakesError(f"Cannot write {path}: there is no such folder. Make it first.")


def write_report(result: Evaluation | Audit, path: Path) -> None:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "data" / "reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(titles=TITLES, axis=axis)
    page = pages.get_template("audit.html" if isinstance(result, Audit) else "evaluation.html")
    write_file(path, page.render(result=result, subject=result.subject).encode(errors="replace"))
