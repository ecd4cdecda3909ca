"""BEAST (Kiesel, Gu and Ruml, IROS 2017): grow a motion tree where the least effort is left."""

import heapq
import math
from collections import defaultdict
from collections.abc import Generator
from itertools import count
from random import Random

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from assist_nodes.solvers.search.motion import Moment, Motions, Place, Vehicle
from assist_nodes.solvers.search.problem import Search

_NEIGHBOURS = 5
_PRIOR = 10.0  # attempts' worth of faith in what a straight line says of an edge
_UNIFORM = 0.05  # the share of attempts that ignore the abstraction, for completeness
_RETHINK_EVERY = 5  # attempts between runs of Dijkstra's algorithm
_GOAL = 0  # the region around the goal; its edge to itself stands for the last stretch


def beast(
    vehicle: Vehicle[Moment], start: Moment, rng: Random, *, regions: int
) -> Search[list[Moment]]:
    """It never gives up by itself. The cost of the path is ignored."""
    motions, centres = Motions(vehicle, start), [vehicle.goal, vehicle.place(start)]
    while True:
        while len(centres) < regions:
            yield
            centres.append(vehicle.sample(rng))
        index = KDTree(centres)
        edges = yield from _join(vehicle, centres, index)
        if edges.lead_to_the_goal(1):
            break
        regions += regions // 2
    residents: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)  # uses, -number

    def settle(places: list[Place]) -> list[int]:
        found: list[int] = index.query(places)[1].tolist() if places else []
        for number, region in enumerate(found, len(motions.moments) - len(places)):
            heapq.heappush(residents[region], (0, -number))
            edges.population[region] += 1
        return found

    settle(centres[1:2])
    for attempt in count():
        if motions.solution:
            break
        yield
        if attempt % _RETHINK_EVERY == 0:
            edges.rethink()
        edge = edges.easiest()
        if edge is None or rng.random() < _UNIFORM:
            settle(motions.grow(rng.randrange(len(motions.moments)), vehicle.sample(rng), rng))
            continue
        source, end = int(edges.sources[edge]), int(edges.ends[edge])
        uses, newest = residents[source][0]
        heapq.heapreplace(residents[source], (uses + 1, newest))
        reach = math.dist(centres[source], centres[end]) / 2
        entered = settle(motions.grow(-newest, _near(centres[end], reach, rng), rng))
        edges.record(edge, crossed=end in entered and end != source)
    return motions.solution


class _Edges:
    """Each edge has a Beta belief that one attempt crosses it. They are sorted by source."""

    def __init__(self, free: dict[tuple[int, int], bool], regions: int) -> None:
        pairs = sorted(free)
        self.sources, self.ends = np.array(pairs).T
        self.population = np.zeros(regions)
        self._wins = np.array([_PRIOR if free[pair] else 1.0 for pair in pairs])
        self._losses = _PRIOR + 1 - self._wins
        self._crossed = np.zeros(len(pairs), bool)
        self._firsts = np.searchsorted(self.sources, np.arange(regions + 1))
        self._beyond = np.zeros(len(pairs))  # the effort from each edge's end to the goal

    def lead_to_the_goal(self, region: int) -> bool:
        self.rethink()
        return bool(np.isfinite(self._beyond[self._firsts[region]]))

    def record(self, edge: int, *, crossed: bool) -> None:
        (self._wins if crossed else self._losses)[edge] += 1
        self._crossed[edge] |= crossed

    def rethink(self) -> None:
        effort = 1 + self._losses / self._wins
        graph = csr_matrix((effort, self.ends, self._firsts))
        left = dijkstra(graph.T, indices=_GOAL)[self.ends] + effort[0]
        left[0] = 0.0
        # Crossing again is worth only what one more moment there adds to the chances onward.
        bonus = 1 / self.population[self.sources].clip(min=1)
        onward = np.minimum.reduceat(
            1 + self._losses / (self._wins + bonus) + left, self._firsts[:-1]
        )
        self._beyond = np.where(self._crossed, onward[self.ends], left)

    def easiest(self) -> int | None:
        total = self._losses / self._wins + self._beyond
        total[self.population[self.sources] == 0] = np.inf
        edge = int(total.argmin())
        return edge if np.isfinite(total[edge]) else None


def _join(
    vehicle: Vehicle[Moment], centres: list[Place], index: KDTree
) -> Generator[None, None, _Edges]:
    """Edges that collide are kept, since the vehicle may curve round what a line hits."""
    free = {(_GOAL, _GOAL): True}
    for one, others in enumerate(index.query(centres, min(_NEIGHBOURS + 1, len(centres)))[1]):
        yield
        for other in others.tolist():
            if one != other and (one, other) not in free:
                free[one, other] = free[other, one] = vehicle.is_free(centres[one], centres[other])
    return _Edges(free, len(centres))


def _near(centre: Place, radius: float, rng: Random) -> Place:
    distance, angle = radius * math.sqrt(rng.random()), rng.uniform(0, math.tau)
    return centre[0] + distance * math.cos(angle), centre[1] + distance * math.sin(angle)
