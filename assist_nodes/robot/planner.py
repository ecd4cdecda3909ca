"""Shortest paths for a disc: Dijkstra's algorithm on the inflated grid, then pulled straight."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid

SNAP = 0.6  # metres from a start or a goal to the nearest place where the disc fits
_MOVES = [(up, right) for up in (-1, 0, 1) for right in (-1, 0, 1) if up or right]


class Planner:
    def __init__(self, grid: Grid, radius: float) -> None:
        self._grid = grid
        self._open = grid.clearance >= radius
        self._rows, self._columns = np.nonzero(self._open)
        self._points = grid.centres(self._rows, self._columns)
        self._graph = self._join_neighbours()

    def path(self, start: Point, goal: Point, *, within: float = 0.0) -> list[Point] | None:
        """The corners from `start` to the open cell nearest `goal`, or None if there is no way.

        With `within`, the path ends at the first cell that is so near the goal and in sight of it.
        """
        first = self._first_in_sight(start, self._near(start, SNAP))
        if first is None:
            return None
        costs, previous = dijkstra(self._graph, indices=first, return_predecessors=True)
        ends = self._near(goal, within or SNAP)
        ends = ends[np.isfinite(costs[ends])]
        if within:
            ends = ends[np.argsort(costs[ends], kind="stable")]
        last = self._first_in_sight(goal, ends)
        if last is None:
            return None
        nodes = [last]
        while nodes[-1] != first:
            nodes.append(previous[nodes[-1]])
        return self._pull_straight([start, *map(self._point, reversed(nodes))])

    def is_straight(self, start: Point, end: Point) -> bool:
        """Whether the disc can go from one to the other with no turn."""
        return self._grid.line_within(self._open, start, end)

    def places_near(self, point: Point, radius: float) -> list[Point]:
        """The open cells within `radius`, nearest first."""
        return [self._point(node) for node in self._near(point, radius)]

    def _join_neighbours(self) -> csr_matrix:
        count = len(self._rows)
        nodes = np.full(np.add(self._open.shape, 2), -1, np.int32)
        rows, columns = self._rows + 1, self._columns + 1
        nodes[rows, columns] = np.arange(count)
        targets = np.column_stack([nodes[rows + up, columns + right] for up, right in _MOVES])
        sources, moves = np.nonzero(targets >= 0)
        lengths = np.array([math.hypot(*move) for move in _MOVES]) * self._grid.resolution
        return csr_matrix((lengths[moves], (sources, targets[sources, moves])), (count, count))

    def _pull_straight(self, points: list[Point]) -> list[Point]:
        corners = points[:1]
        for here, ahead in pairwise(points[1:]):
            if not self.is_straight(corners[-1], ahead):
                corners.append(here)
        return [*corners, points[-1]]

    def _distances(self, point: Point) -> NDArray[np.float64]:
        return np.asarray(np.hypot(self._points[:, 0] - point[0], self._points[:, 1] - point[1]))

    def _near(self, point: Point, radius: float) -> NDArray[np.intp]:
        distances = self._distances(point)
        nodes = np.flatnonzero(distances <= radius)
        return nodes[np.argsort(distances[nodes], kind="stable")]

    def _first_in_sight(self, point: Point, nodes: NDArray[np.intp]) -> int | None:
        return next((int(n) for n in nodes if self._grid.sees(point, self._point(n))), None)

    def _point(self, node: int) -> Point:
        x, y = self._points[node].tolist()
        return x, y
