"""Sturtevant's Moving AI grids: eight neighbours, no corner cutting, and the octile distance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from assist_nodes.solvers.search.beliefs import LearnedBeliefs

Cell = tuple[int, int]  # x and y
_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Rooms:
    def __init__(self, rows: list[str]) -> None:
        self.free = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "."}
        self.cells = sorted(self.free)
        self.moves = {cell: list(self._moves(*cell)) for cell in self.cells}

    def true_costs(self, goals: list[Cell]) -> np.ndarray:
        """From every cell to each goal, by scipy's Dijkstra."""

        number = {cell: index for index, cell in enumerate(self.cells)}
        edges = [(cost, number[a], number[b]) for a in self.cells for b, cost in self.moves[a]]
        costs, ones, others = zip(*edges, strict=True)
        graph = csr_matrix((costs, (ones, others)), (len(number),) * 2)
        return dijkstra(graph, indices=[number[goal] for goal in goals])

    def learn(self, goals: list[Cell]) -> LearnedBeliefs:
        h = np.array([[Crossing(self, goal).estimate(c)[0] for c in self.cells] for goal in goals])
        costs = self.true_costs(goals)
        return LearnedBeliefs(h[np.isfinite(costs)], costs[np.isfinite(costs)], band=2.0)

    def _moves(self, x: int, y: int) -> Iterator[tuple[Cell, float]]:
        for dx, dy in _STEPS:
            if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= self.free:
                yield (x + dx, y + dy), math.hypot(dx, dy)


@dataclass(frozen=True)
class Crossing:
    rooms: Rooms
    goal: Cell

    def successors(self, state: Cell) -> list[tuple[Cell, float]]:
        return self.rooms.moves[state]

    def is_goal(self, state: Cell) -> bool:
        return state == self.goal

    def estimate(self, state: Cell) -> tuple[float, float]:
        less, more = sorted((abs(state[0] - self.goal[0]), abs(state[1] - self.goal[1])))
        return more + (math.sqrt(2) - 1) * less, more


def read_rooms(path: Path) -> Rooms:
    return Rooms(path.read_text().splitlines()[4:])


def read_scenarios(path: Path) -> list[tuple[Cell, Cell, float]]:
    """Each start, goal and best cost, but for those that start on the goal."""
    rows = [line.split()[4:] for line in path.read_text().splitlines()[1:]]
    found = [((int(a), int(b)), (int(c), int(d)), float(best)) for a, b, c, d, best in rows]
    return [scenario for scenario in found if scenario[2]]
