"""Trains the shipped model of the default method, in about five minutes.

    python training/collective.py [--report]

The examples are the pairs that the method's own rounds bring up, when each name is resolved by a model that
has not seen it. `--report` also prints the tables of docs/accuracy.md, which takes as long again, and leaves
in build/ a model without each set, for benchmarks on that set.
"""

import gc
import sys
from collections import defaultdict
from tempfile import TemporaryDirectory

import accuracy
from curriculum import Lesson, lessons
from pooling import Pool, by_fold, pooled
from sets import HELD_OUT

from namesakes.api import Namesakes
from namesakes.resolver.lessons import PASSES, fit
from namesakes.resolver.methods.collective import MODEL
from namesakes.server.managed import Server


def rehearse(corpora: list[Lesson]) -> Pool:
    """The first pass has only a guess to go by, and its examples are not kept."""
    corpora = [each for each in corpora if each.set != HELD_OUT]
    pool = {(each.set, each.cut): [each.run([None])[1]] for each in corpora if len(each.gold) < 100_000}
    kept: Pool = defaultdict(list)
    for _ in range(PASSES - 1):
        models = by_fold(pooled(pool))
        for lesson in corpora:
            kept[lesson.set, lesson.cut].append(lesson.run(models)[1])
        pool = kept
    return pool


def main() -> None:
    gc.disable()  # millions of lasting objects, and no cycles
    with TemporaryDirectory() as folder, Namesakes(folder) as namesakes:
        try:
            corpora = list(lessons(namesakes.graph))
        finally:
            Server(namesakes.workspace).stop()
    pool = rehearse(corpora)
    fit(pooled(pool)).save(MODEL)
    if "--report" in sys.argv:
        accuracy.report(corpora, pool)


if __name__ == "__main__":
    main()
