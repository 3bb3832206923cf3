"""The evidence on a SAME_AS, as text that a person and a program can both read: `name +2.1, topic -0.4`."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

ENOUGH = 0.6  # the probability that joins two people; over a half, because each pair gets several tries


def write(headings: Sequence[str], weights: np.ndarray) -> list[str]:
    """A text for each row of weights, which are log-odds. One that rounds to nothing is left out."""
    parts = []
    for heading, column in zip(headings, np.rint(weights.T * 10).astype(np.int64), strict=True):
        tenths, place = np.unique(column, return_inverse=True)
        parts.append(
            pa.array(
                [f", {heading} {value / 10:+.1f}" if value else "" for value in tenths], pa.string()
            ).take(place)
        )
    return pc.utf8_slice_codeunits(pc.binary_join_element_wise(*parts, ""), 2).to_pylist() if parts else []


def read(evidence: str | None) -> dict[str, float]:
    """
    >>> read("name +2.1, same teachers -0.4")
    {'name': 2.1, 'same teachers': -0.4}
    """
    parts = (part.rpartition(" ") for part in (evidence or "").split(", ") if part)
    return {heading: float(weight) for heading, _, weight in parts}
