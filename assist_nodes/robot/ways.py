"""Distances along the open cells of a map, for estimates. The navigator plans the real paths."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid

Mask = NDArray[np.bool_]
_AXES = ((0, 1), (1, 1), (1, 0), (1, -1))  # rows and columns to a neighbour, one of each pair


class Ways:
    def __init__(self, grid: Grid, open_cells: Mask) -> None:
        self._grid, self._open = grid, open_cells
        rows, columns = np.nonzero(open_cells)
        nodes = np.full(open_cells.shape, -1, np.int32)
        nodes[open_cells] = np.arange(len(rows))
        padded = np.pad(nodes, 1, constant_values=-1)
        beside = np.column_stack([padded[rows + 1 + up, columns + 1 + on] for up, on in _AXES])
        sources, axes = np.nonzero(beside >= 0)
        lengths = np.hypot(*np.transpose(_AXES))[axes] * grid.resolution
        self._graph = csr_matrix((lengths, (sources, beside[sources, axes])), (len(rows),) * 2)
        nearest = distance_transform_edt(~open_cells, return_distances=False, return_indices=True)
        self._nearest = nodes[tuple(nearest)]
        self._field = lru_cache(maxsize=64)(self._metres_from)

    def cell(self, point: Point) -> tuple[int, int]:
        """The cell that holds a point, or the nearest if it is off the map."""
        (row, column), (height, width) = self._grid.in_cells(point), self._open.shape
        return min(max(int(row), 0), height - 1), min(max(int(column), 0), width - 1)

    def metres(self, start: Point, end: Point) -> float:
        """Between the open cells nearest to each. It is quick for an `end` that was used before."""
        if not self._graph.shape[0]:
            return math.inf
        return float(self._field(self._node(end))[self._node(start)])

    def reached_from(self, point: Point) -> Mask:
        reached = self._open.copy()
        if reached.any():
            reached[self._open] = np.isfinite(self._field(self._node(point)))
        return reached

    def spread(self, seeds: NDArray[np.intp]) -> NDArray[np.intp]:
        """Give each open cell the label of the nearest seed. -1 is no label."""
        labels, own = np.full(seeds.shape, -1), seeds[self._open]
        if len(starts := np.flatnonzero(own >= 0)):
            *_, sources = dijkstra(
                self._graph, directed=False, indices=starts, min_only=True, return_predecessors=True
            )
            labels[self._open] = np.where(sources >= 0, own[sources.clip(min=0)], -1)
        return labels

    def _node(self, point: Point) -> int:
        return int(self._nearest[self.cell(point)])

    def _metres_from(self, node: int) -> NDArray[np.float32]:
        return np.asarray(dijkstra(self._graph, directed=False, indices=node), np.float32)
