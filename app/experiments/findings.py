"""What an experiment finds, as tables and as one page with plots."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.export import write_table
from namesakes.etl.saving import write_file
from namesakes.resolver.metrics import Score, scores

OURS = ".experiment"  # marks a folder whose tables a later experiment may replace


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / OURS).exists() and any(folder.iterdir()):
            raise NamesakesError(f"{folder} holds other files. Choose a new or empty folder.")
        (folder / OURS).touch()
    except OSError as error:
        raise NamesakesError(f"Cannot write in {folder}: {error.strerror}. Try another place.") from None


def scored(gold: pd.DataFrame, people: np.ndarray, *, singletons: bool = True) -> dict[str, Score]:
    """Where every gold person is a singleton, they all stay."""
    recurring = gold["person"].duplicated(keep=False)
    gold = gold if singletons or not recurring.any() else gold[recurring]
    return scores(gold["person"], people[gold.index], gold["block"].fillna("") if "block" in gold else None)


@dataclass
class Findings:
    about: str = ""
    rows: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))

    def table(self, name: str) -> pd.DataFrame:
        """`summary` has a row for each trial, `scores` for each metric, and `plots` for each point."""
        return pd.DataFrame(self.rows[name])

    def score(self, trial: dict[str, Any], gold: pd.DataFrame, people: np.ndarray) -> dict[bool, dict]:
        """Records and returns every metric, with singletons and without."""
        found = {singletons: scored(gold, people, singletons=singletons) for singletons in (True, False)}
        for singletons, metrics in found.items():
            for metric, score in metrics.items():
                self.rows["scores"].append(
                    trial | {"singletons": singletons, "metric": metric} | asdict(score)
                )
        return found

    def point(self, plot: str, series: str, x: float, y: float, *, joined: bool = True) -> None:
        """A plot is called "Y against X"."""
        self.rows["plots"].append({"plot": plot, "series": series, "x": x, "y": y, "joined": joined})

    def write(self, folder: Path) -> None:
        for name in self.rows:
            write_table(self.table(name).round(4), folder / f"{name}.csv")
        pages = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "data" / "reports"), autoescape=True
        )
        plots = [_plot(name, points) for name, points in self.table("plots").groupby("plot", sort=False)]
        tables = {name: _cells(self.table(name)) for name in ("summary", "scores")}
        page = pages.get_template("experiment.html").render(subject=self.about, plots=plots, **tables)
        write_file(folder / "report.html", page.encode(errors="replace"))


def _cells(table: pd.DataFrame) -> list[list[str]]:
    cells = table.map(lambda value: f"{value:.3f}" if isinstance(value, float) else str(value), "ignore")
    return [list(table), *cells.fillna("").to_numpy().tolist()]


def _plot(name: str, points: pd.DataFrame) -> dict[str, Any]:
    """With each point's place as a share of its axis."""
    ticks = {axis: _ticks(points[axis]) for axis in "xy"}
    points = points.assign(
        **{f"{axis}_at": (points[axis] - ends[0]) / (ends[-1] - ends[0]) for axis, ends in ticks.items()}
    )
    series = {
        label: own.sort_values("x").to_dict("records") for label, own in points.groupby("series", sort=False)
    }
    return {"name": name, "ticks": ticks, "series": series}


def _ticks(values: pd.Series) -> list[float]:
    """Round numbers that span the values."""
    rough = max(values.max() - values.min(), 0.01) / 5
    unit = 10 ** np.floor(np.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    low = np.floor(values.min() / step + 1e-9)
    return (np.arange(low, max(np.ceil(values.max() / step - 1e-9), low + 1) + 1) * step).round(6).tolist()
