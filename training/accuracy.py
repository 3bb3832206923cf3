"""The tables of docs/accuracy.md. Every figure is on names that its model was not trained on."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from curriculum import Lesson
from pooling import Pool, by_fold, pooled
from scipy.stats import gmean

from namesakes.resolver.concordance import shares
from namesakes.resolver.features import COLUMNS
from namesakes.resolver.lessons import Examples, fit

# The best B-cubed F1 of Splink, S2AND and the exact name; for ads-astro, the published figure.
BEST = {
    "": {
        "arnetminer": 0.8656,
        "dblp-qian": 0.9102,
        "pubmed-song": 0.9404,
        "pubmed-orcid-kim": 0.8224,
        "ads-astro": 0.95,
        "acl": 0.9735,
        "crossref-mra": 0.9963,
        "joss": 0.9898,
    },
    "initials": {
        "arnetminer": 0.7928,
        "dblp-qian": 0.8920,
        "pubmed-song": 0.8789,
        "pubmed-orcid-kim": 0.8230,
    },
}
KIN = {"arnetminer", "dblp-qian"}  # they share papers, and are left out together
ABLATIONS = {
    "nothing": "",
    "communities": "community team",
    "SIMILAR_TO and communities": "similarity.closest similarity.edges community team",
    "resolved coauthors and theirs": "collaborators circle",
    "all from CO_OCCURS but the vectors": "coauthor collaborators circle community team",
}


def report(corpora: list[Lesson], pool: Pool) -> None:
    models = by_fold(pooled(pool))
    people, met = zip(*(lesson.run(models) for lesson in corpora), strict=True)
    mentions = pd.concat(map(_scored, corpora, people))
    table = _b_cubed(mentions, ["cut", "set"])
    table["set left out"] = _b_cubed(pd.concat(_left_out(corpora, pool)), ["cut", "set"])["F1"]
    table["best peer"] = [BEST.get(cut, {}).get(name, np.nan) for cut, name in table.index]
    for column in ("F1", "set left out"):
        table[f"ratio, {column}"] = (1 - table[column]) / (1 - table["best peer"])
    _show(table)
    _show(table.filter(like="ratio").dropna().groupby("cut").agg(gmean))

    whole = [each for each in zip(corpora, people, met, strict=True) if not each[0].cut]
    _show(pd.DataFrame({lesson.set: _checks(lesson, *rest) for lesson, *rest in whole}).T)
    compared = mentions[(mentions["cut"] == "") & mentions["set"].isin(BEST[""])]
    for column in ("given name", "family name", "affiliation", "byline", "person's works"):
        _show(_b_cubed(compared, [column]))
    small = [each for each in corpora if each.set in BEST.get(each.cut, ()) and len(each.gold) < 100_000]
    _show(
        pd.DataFrame({name: _ablated(small, pool, columns.split()) for name, columns in ABLATIONS.items()}).T
    )


def _scored(lesson: Lesson, people: np.ndarray) -> pd.DataFrame:
    """Each labelled mention's precision and recall, and the slices that it is in."""
    context = lesson.scene.context
    name = context.names.parts.iloc[context.names.of]
    rows = pd.DataFrame(
        {
            "gold": lesson.person,
            "person": people,
            "given name": np.where(name["first"].str.len() > 1, "spelled out", "initials"),
            "family name": np.where(name["syllabic"], "one syllable, as Chinese or Korean", "other"),
            "affiliation": np.where(context.corpus.mentions["affiliation"] != "", "given", "none"),
            "byline": pd.cut(context.byline_size, [0, 1, 9, np.inf], labels=["1", "2 to 9", "10 or more"]),
        }
    ).query("gold >= 0")
    both, gold, found = (
        rows.groupby(by)["gold"].transform("size") for by in (["gold", "person"], "gold", "person")
    )
    rows["person's works"] = pd.cut(gold, [0, 1, 9, np.inf], labels=["1", "2 to 9", "10 or more"])
    return rows.assign(set=lesson.set, cut=lesson.cut, precision=both / found, recall=both / gold)


def _b_cubed(mentions: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    groups = mentions.groupby(by, sort=False)
    table = groups[["precision", "recall"]].mean()
    return table.assign(F1=2 / (1 / table).sum(axis=1), mentions=groups.size())


def _left_out(corpora: list[Lesson], pool: Pool) -> Iterable[pd.DataFrame]:
    """Trained on the other sets, less any name that this one has."""
    for name in BEST[""]:
        own = [lesson for lesson in corpora if lesson.set == name]
        others = pooled(
            {key: found for key, found in pool.items() if key[0] not in (KIN if name in KIN else {name})}
        )
        model = fit(others.where(~np.isin(others.mention, own[0].name[own[0].person >= 0])))
        Path("build").mkdir(exist_ok=True)
        model.save(Path("build", f"without-{name}.safetensors"))
        yield from (_scored(lesson, lesson.run([model])[0]) for lesson in own)


def _checks(lesson: Lesson, people: np.ndarray, met: Examples) -> dict[str, float]:
    names, known = lesson.scene.context.names, lesson.person >= 0
    rows = pd.DataFrame({"authority": lesson.person, "person": people, "form": names.of, "year": 0})[
        known
    ].reset_index()
    pairs = rows.merge(rows, on="authority").query("index_x < index_y")
    return {
        "true pairs that blocking keeps": (names.agreement(pairs["form_x"], pairs["form_y"]) > 0).mean(),
        "calibration error": _calibration_error(met.probability, met.same),
        "of those over .5": _calibration_error(
            *(column[met.probability >= 0.5] for column in (met.probability, met.same))
        ),
        "precision per id": shares(rows, "person", "authority")["share"].mean(),
        "recall per id": shares(rows, "authority", "person")["share"].mean(),
    }


def _calibration_error(probability: np.ndarray, same: np.ndarray) -> float:
    """In ten bins of equal width."""
    return np.abs(np.bincount((probability * 10).astype(int).clip(max=9), probability - same)).sum() / len(
        same
    )


def _ablated(corpora: list[Lesson], pool: Pool, without: Sequence[str]) -> pd.Series:
    examples = pooled(pool)
    examples.table[:, [column.startswith(tuple(without)) for column in COLUMNS]] = 0
    models = by_fold(examples)
    scored = pd.concat(_scored(lesson, lesson.run(models)[0]) for lesson in corpora)
    return _b_cubed(scored, ["cut", "set"])["F1"].groupby("cut").mean()


def _show(table: pd.DataFrame) -> None:
    print(table.round(4).to_string(), end="\n\n", flush=True)
