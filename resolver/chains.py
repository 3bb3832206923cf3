"""The `collective` method for chains of transmission."""

import numpy as np
import pandas as pd
from scipy.sparse import hstack
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from namesakes.resolver.arabic import name_key
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.links import links, links_within
from namesakes.resolver.narrators import P, Chains, beside, tally, weigh

__all__ = ["link_chains", "name_key"]

BARS = (6, 4, 3, 2, 1, 0, 0, 0)


def link_chains(corpus: Corpus) -> pd.DataFrame:
    if not corpus.in_chain.any():
        return links([], []).assign(evidence=None)
    chains = Chains.of(corpus)
    passage = np.column_stack([chains.form, beside(chains.form, chains.teacher), beside(chains.form, chains.student)])
    person = np.unique(passage, axis=0, return_inverse=True)[1]
    seeds = links_within(person).assign(probability=expit(4.6))
    made = [seeds.assign(evidence=[{"same name and neighbours": 4.6} for _ in range(len(seeds))])]
    for bar in BARS:
        a, b = _candidates(chains, person)
        n = person.max() + 1
        size = np.bincount(person)
        swap = size[a] > size[b]
        evidence = weigh(chains, person, np.where(swap, b, a), np.where(swap, a, b))
        score = evidence.sum(axis=1).to_numpy()
        order = np.lexsort((-score, a))
        best = order[np.diff(a[order], prepend=-1) > 0]
        odds = np.exp(score.clip(max=30))
        rivals = (np.bincount(a, odds, n)[a[best]] - odds[best]).clip(min=0)
        keep = (score[best] > bar) & (odds[best] / (odds[best] + rivals) > P["share"] - 0.0) | (score[best] > bar + P["cap"])
        best = best[keep]
        first = np.unique(person, return_index=True)[1]
        made.append(links(first[a[best]], first[b[best]], expit(score[best])).assign(evidence=evidence.iloc[best].round(2).to_dict("records")))
        person = connected_components(tally(a[best], b[best], (n, n)), directed=False)[1][person].astype(np.int64)
    found = pd.concat(made, ignore_index=True)
    rows = np.flatnonzero(corpus.in_chain)
    return found.assign(mention=rows[found["mention"]], antecedent=rows[found["antecedent"]])


def _candidates(chains, person):
    n = person.max() + 1
    forms = tally(person, chains.form, (n, len(chains.names)))
    size = np.bincount(person)
    held = (forms @ chains.keys).tocoo()
    who, key, count = [held.row], [held.col.astype(np.int64)], [held.data]
    single = (chains.parts["ism"] + chains.parts["kunya"])[chains.form].tocoo()
    for side, neighbour in enumerate((chains.teacher, chains.student)):
        other = beside(person, neighbour)[single.row]
        k = other >= 0
        code = pd.factorize(single.col[k].astype(np.int64) * n + other[k])[0]
        t = tally(person[single.row[k]], code, (n, code.max(initial=0) + 1)).tocoo()
        who.append(t.row); key.append(t.col + key[-1].max(initial=0) + 1); count.append(t.data)
    who, key, count = map(np.concatenate, (who, key, count))
    order = np.lexsort((-size[who], -count, key))
    who, key = who[order].astype(np.int64), key[order]
    start = np.searchsorted(key, key)
    head = np.arange(len(key)) - start < P["heads"]
    shape = (n, key.max(initial=0) + 1)
    meet = (tally(who, key, shape) @ tally(who[head], key[head], shape).T).tocoo()
    fullness = sum(np.diff((forms @ chains.parts[part]).indptr) for part in ("kunya", "ism", "family"))
    rank = np.argsort(np.lexsort((size, fullness)))
    x, y = meet.row.astype(np.int64), meet.col.astype(np.int64)
    swap = rank[x] > rank[y]
    return np.divmod(np.unique((np.where(swap, y, x) * n + np.where(swap, x, y))[x != y]), n)
