"""Sparse rows as a few dense blocks, so that BLAS can work on them.

Where part of the state is observed, such as the robot's place, beliefs fall into groups with no
state in common. The groups are found from the rows themselves; the model need not declare them.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, offsets

Sparse = Any  # scipy ships no types

_NARROW = 100  # so few states are not worth splitting
_LEAST_WIDTH = 32


class Patch(NamedTuple):
    rows: Ints
    columns: Ints | slice
    block: Floats


def patches(matrix: Floats | Sparse) -> list[Patch]:
    """Every row that is not empty lies in exactly one patch."""
    count, width = matrix.shape
    if width <= _NARROW or isinstance(matrix, np.ndarray):
        dense = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
        rows = np.flatnonzero(dense @ np.ones(width, dense.dtype))
        columns = slice(None) if width <= _NARROW else np.flatnonzero(dense.any(axis=0))
        return [Patch(rows, columns, (dense if len(rows) == count else dense[rows])[:, columns])]
    lengths = np.diff(matrix.indptr)
    rows = np.flatnonzero(lengths)
    columns = np.flatnonzero(np.bincount(matrix.indices, minlength=width))
    starts = np.concatenate([np.zeros(width, matrix.indptr.dtype), matrix.indptr])
    graph = csr_array((matrix.data, matrix.indices, starts), shape=(width + count,) * 2)
    component = connected_components(graph, directed=False)[1]
    widths = np.bincount(component[columns])
    label = np.unique((np.cumsum(widths) - widths) // _LEAST_WIDTH, return_inverse=True)[1]
    row_sets = _split(rows, label[component[width + rows]])
    column_sets = _split(columns, label[component[columns]])
    row_place, column_place = np.zeros(count, int), np.zeros(width, int)
    cells = np.zeros(sum(map(np.multiply, map(len, row_sets), map(len, column_sets))), matrix.dtype)
    found, first = [], 0
    for own, used in zip(row_sets, column_sets, strict=True):
        row_place[own] = first + np.arange(len(own)) * len(used)
        column_place[used] = np.arange(len(used))
        block = cells[first : first + len(own) * len(used)].reshape(len(own), len(used))
        first += block.size
        unbroken = used[-1] - used[0] < len(used)  # a slice spares a copy of the vectors
        found.append(Patch(own, slice(used[0], used[-1] + 1) if unbroken else used, block))
    cells[np.repeat(row_place, lengths) + column_place[matrix.indices]] = matrix.data
    return found


def _split(items: Ints, labels: Ints) -> list[Ints]:
    ordered, starts = items[np.argsort(labels, kind="stable")], offsets(labels, 0).tolist()
    return [ordered[first:end] for first, end in pairwise(starts) if end > first]
