"""The text in which an encoder meets a mention: a chain's own words, or a byline with its heading."""

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from namesakes.resolver.corpus import Corpus
from namesakes.resolver.settings import Text

if TYPE_CHECKING:  # cached vectors are found by their passages, without torch
    from namesakes.resolver.pretrained import Pretrained, Window

HEADINGS = {"names": [], "title": ["title"], "venue": ["venue"], "both": ["title", "venue"]}


@dataclass(frozen=True)
class Passage:
    text: str
    spans: dict[int, tuple[int, int]]  # the start and end of each mention, by row


def passages(corpus: Corpus, text: Text, rows: np.ndarray) -> list[Passage]:
    """One passage for each document that has a mention in `rows`, with the spans of those mentions."""
    wanted = set(rows.tolist())
    headings = corpus.documents[HEADINGS[text]].to_numpy()
    own_words = corpus.documents["text"].to_numpy()
    mentions = corpus.mentions[["document", "name", "start", "end"]].astype({"start": float, "end": float})
    mentions = mentions[np.isin(corpus.document, corpus.document[rows])]
    found = []
    for document, group in groupby(mentions.itertuples(), key=lambda mention: mention.document):
        byline = list(group)
        if (words := own_words[document]) and all(mention.start < mention.end for mention in byline):
            spans = [(int(mention.start), int(mention.end)) for mention in byline]
        else:
            heading = "".join(f"{part.rstrip('.')}. " for part in headings[document] if part)
            words = heading + ", ".join(mention.name for mention in byline)
            start, spans = len(heading), []
            for mention in byline:
                spans.append((start, start + len(mention.name)))
                start += len(mention.name) + len(", ")
        by_row = {mention.Index: span for mention, span in zip(byline, spans, strict=True)}
        found.append(Passage(words, {row: span for row, span in by_row.items() if row in wanted}))
    return found


def subwords(
    pretrained: "Pretrained", passages: list[Passage]
) -> list[tuple["Window", dict[int, np.ndarray]]]:
    """The windows that hold mentions, each with the indices of its mentions' tokens, by row.

    A mention goes to the window with most of its tokens and, of those, where it is farthest from an edge.
    One with no token, all its characters being dropped by the tokenizer, is given the first of its passage.
    """
    windows = pretrained.windows([passage.text for passage in passages])
    best: dict[int, tuple[tuple[int, int], int, np.ndarray]] = {}
    for index, window in enumerate(windows):
        reach = window.offsets[:, 1].max(initial=0)
        outset = window.offsets[window.offsets[:, 1] > 0, 0].min(initial=reach)
        for row, (start, end) in passages[window.text].spans.items():
            best.setdefault(row, ((0, 0), index, np.zeros(1, int)))
            if start < reach and end > outset and len(tokens := window.within(start, end)):
                merit = len(tokens), min(tokens[0], len(window.tokens) - tokens[-1])
                if merit > best[row][0]:
                    best[row] = merit, index, tokens
    held: dict[int, dict[int, np.ndarray]] = {}
    for row, (_, index, tokens) in best.items():
        held.setdefault(index, {})[row] = tokens
    return [(windows[index], names) for index, names in held.items()]
