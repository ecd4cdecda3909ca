"""The map as a graph that is coarse enough to search in Python, and what is known of its costs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components, dijkstra

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid
from assist_nodes.solvers.search.beliefs import LearnedBeliefs

SPACING = 0.15  # metres between nodes
_ROOMY = 0.15  # metres of spare clearance, past which more is no better
_POCKET = 12  # nodes
_LANDMARKS = 8
_EXAMPLE_GOALS = 24
_BAND = 0.5  # metres of h that share a belief


@dataclass(frozen=True, eq=False)
class Ways:
    """The edges that are open, with their costs."""

    graph: csr_matrix

    @cached_property
    def islands(self) -> NDArray[np.intp]:
        """Two nodes are joined if they have the same number here."""
        return np.asarray(connected_components(self.graph, directed=False)[1])

    @cached_property
    def sizeable(self) -> NDArray[np.bool_]:
        """The nodes that are not in some pocket, such as between a table's legs."""
        sizes = np.bincount(self.islands, minlength=1)
        return np.asarray(sizes[self.islands] >= min(_POCKET, sizes.max()))


class Roadmap:
    """Each block of cells has one node, on its roomiest cell, so nodes line up in a doorway."""

    def __init__(self, grid: Grid, radius: float) -> None:
        self.open = grid.clearance >= radius
        size = max(round(SPACING / grid.resolution), 1)
        self.step = size * grid.resolution
        rows, columns = np.nonzero(self.open)
        width = grid.cells.shape[1] // size + 2  # with an empty column, so that rows do not wrap
        blocks = rows // size * width + columns // size
        off_centre = np.hypot(rows % size - (size - 1) / 2, columns % size - (size - 1) / 2)
        order = np.lexsort((off_centre, -grid.clearance[self.open].clip(max=radius + _ROOMY)))
        blocks, best = np.unique(blocks[order], return_index=True)
        self.cells = rows[order[best]], columns[order[best]]
        self.points = grid.centres(*self.cells)

        beside = blocks[:, None] + (1, width - 1, width, width + 1)
        ones, which = np.nonzero(np.isin(beside, blocks))
        others = np.searchsorted(blocks, beside[ones, which])
        shares = np.linspace(0, 1, 3 * size + 1)
        crossed = [
            np.rint(each[ones, None] + (each[others] - each[ones])[:, None] * shares).astype(int)
            for each in self.cells
        ]
        crossings = crossed[0] * grid.cells.shape[1] + crossed[1]
        clear = self.open.take(crossings).all(axis=1)
        self._ones, self._others, self._crossings = ones[clear], others[clear], crossings[clear]
        self._lengths = np.hypot(*(self.points[self._ones] - self.points[self._others]).T)
        self.mapped = self.ways(self.open)

    def ways(self, mask: NDArray[np.bool_], tolls: NDArray[np.float64] | None = None) -> Ways:
        """The edges that keep to the mask. A toll is the extra cost of a metre at a node."""
        kept = mask.take(self._crossings).all(axis=1)
        ones, others, costs = self._ones[kept], self._others[kept], self._lengths[kept]
        if tolls is not None:
            costs = costs * (1 + (tolls[ones] + tolls[others]) / 2)
        both_ways = np.r_[costs, costs], (np.r_[ones, others], np.r_[others, ones])
        return Ways(csr_matrix(both_ways, (len(self.points),) * 2))

    def distances(self, point: Point) -> NDArray[np.float64]:
        return np.asarray(np.hypot(self.points[:, 0] - point[0], self.points[:, 1] - point[1]))

    def near(self, point: Point, radius: float) -> NDArray[np.intp]:
        """Nearest first."""
        distances = self.distances(point)
        nodes = np.flatnonzero(distances <= radius)
        return nodes[np.argsort(distances[nodes], kind="stable")]

    def point(self, node: int) -> Point:
        x, y = self.points[node].tolist()
        return x, y

    def least_costs(self, goals: NDArray[np.intp]) -> NDArray[np.float64]:
        """A consistent h for every node: the crow's flight, or the triangle rule at a landmark.

        Clutter and tolls only raise costs, so it holds for them too (Goldberg and Harrelson, 2005).
        """
        there = self._landmarks[:, goals]
        low, high = there.min(axis=1)[:, None], there.max(axis=1)[:, None]
        triangle = np.maximum(low - self._landmarks, self._landmarks - high).max(axis=0)
        x, y = self.points[goals].mean(axis=0)
        flight = self.distances((x, y))
        return np.asarray(np.maximum(triangle, flight - flight[goals].max()).clip(min=0))

    @cached_property
    def beliefs(self) -> LearnedBeliefs:
        """How far h falls short on this map, from the true costs to goals spread over it."""
        goals = np.linspace(0, len(self.points) - 1, _EXAMPLE_GOALS).astype(np.intp)
        true_costs = dijkstra(self.mapped.graph, indices=goals)
        h = np.array([self.least_costs(goal) for goal in goals[:, None]])
        joined = np.isfinite(true_costs)
        return LearnedBeliefs(h[joined], true_costs[joined], band=_BAND)

    @cached_property
    def _landmarks(self) -> NDArray[np.float64]:
        """The costs from each of a few nodes on the largest island, each far from the others."""
        islands = self.mapped.islands
        mainland = islands == np.bincount(islands).argmax()
        costs: list[NDArray[np.float64]] = []
        remoteness = mainland.astype(float)
        for _ in range(_LANDMARKS):
            costs.append(dijkstra(self.mapped.graph, indices=remoteness.argmax()))
            costs[-1][~mainland] = 0.0
            remoteness = np.min(costs, axis=0)
        return np.array(costs)


class Trip:
    """The search problem of getting to any of some nodes."""

    def __init__(self, roadmap: Roadmap, ways: Ways, goals: NDArray[np.intp]) -> None:
        self._h: list[float] = roadmap.least_costs(goals).tolist()
        self._goals = set(goals.tolist())
        self._step = roadmap.step
        graph = ways.graph
        self._firsts, self._ends, self._costs = graph.indptr, graph.indices, graph.data

    def successors(self, state: int) -> "zip[tuple[int, float]]":
        edges = slice(*self._firsts[state : state + 2].tolist())
        return zip(self._ends[edges].tolist(), self._costs[edges].tolist(), strict=True)

    def is_goal(self, state: int) -> bool:
        return state in self._goals

    def estimate(self, state: int) -> tuple[float, float]:
        return self._h[state], self._h[state] / self._step
