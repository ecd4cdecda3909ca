"""Array types, and the few operations on ragged rows that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


def offsets(keys: Ints, count: int) -> Ints:
    """Where each key's run starts once `keys` is sorted, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(np.bincount(keys, minlength=count))])


def runs(starts: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Every position in the runs of `keys`, after the index in `keys` that asked for it."""
    first = starts[keys]
    lengths = starts[keys + 1] - first
    asker = np.repeat(np.arange(len(keys)), lengths)
    return asker, np.arange(len(asker)) + (first - np.cumsum(lengths) + lengths)[asker]


def totals(keys: Ints, weights: Floats, count: int) -> Floats:
    return np.bincount(keys, weights, count).astype(float, copy=False)


def shares(weights: Floats) -> Floats:
    result: Floats = weights / weights.sum(-1, keepdims=True)
    return result


def draw(beliefs: Floats, rng: np.random.Generator) -> Ints:
    """One state from each belief."""
    sums = np.cumsum(beliefs, axis=1)
    states: Ints = (sums > rng.random((len(sums), 1)) * sums[:, -1:]).argmax(axis=1)
    return states


def distinct(rows: Floats) -> Floats:
    """The rows without repeats, to nine decimal places, in their first order."""
    return rows[np.sort(np.unique(prints(rows), return_index=True)[1])]


def prints(rows: Floats) -> Floats:
    """A number for each row, the same only for rows that are all but equal."""
    numbers: Floats = (rows @ np.cos(np.arange(rows.shape[1]) ** 1.5)).round(9)
    return numbers
