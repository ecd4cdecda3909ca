"""Where the robot may be: the map, less the keep-out zones and whatever the lidar has found."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assist_nodes.robot.clutter import Clutter
from assist_nodes.robot.geometry import Point, between
from assist_nodes.robot.grid import Grid, Zone
from assist_nodes.robot.roadmap import Roadmap, Ways

MARGIN = 0.04  # metres beyond the robot's radius on a route, for the follower's error
TIGHT = 0.02  # the same, for the short legs at its ends
BERTH = 0.7  # metres kept from the person, where there is room
_LAY_BY, _LAY_BYS_TRIED = 1.5, 30  # metres, and places
_NEAR = 0.6  # metres from a goal to the nearest node, if the robot does not fit on the goal


class Berth(NamedTuple):
    """A cost and not a wall, so that a route can start inside it, or wait at its edge."""

    centre: Point
    detour: float  # metres that are worth driving, rather than go through its middle


class Surroundings:
    def __init__(self, grid: Grid, radius: float, keep_out: Iterable[Zone]) -> None:
        self.grid, self.radius = grid, radius
        self.floor = grid.without(keep_out)
        self.clutter = Clutter(grid)
        self.roadmap = Roadmap(self.floor, radius + MARGIN)
        self._now = self.clutter.changes, self.roadmap.open, self.roadmap.mapped

    def survey(self, berth: Berth | None = None) -> tuple[Ways, NDArray[np.bool_]]:
        """The roadmap as it is now, and the cells over which a route may cut its corners."""
        if self._now[0] != self.clutter.changes:
            # A mark and the robot may each be half a cell's diagonal from their cells' centres.
            reach = self.radius + TIGHT + math.sqrt(2) * self.grid.resolution
            mask = self._less(self.roadmap.open, self.clutter.marks, reach)
            self._now = self.clutter.changes, mask, self.roadmap.ways(mask)
        _, mask, ways = self._now
        if berth is None:
            return ways, mask
        crowding = (BERTH - self.roadmap.distances(berth.centre)).clip(min=0)
        ways = self.roadmap.ways(mask, berth.detour * crowding / BERTH**2)
        return ways, self._less(mask, berth.centre, BERTH - self.grid.resolution)

    def gaps(self, points: ArrayLike) -> NDArray[np.float64]:
        """Metres between the robot's edge and anything else, with its centre at each point."""
        return np.minimum(self.floor.gaps(points), self.clutter.gaps(points)) - self.radius

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether the robot can drive straight. It may leave a place that is already too tight."""
        return _keeps_off(self.gaps(along([start, end], TIGHT)), TIGHT)

    def is_cluttered(self, corners: Sequence[Point]) -> bool:
        if not self.clutter.marks.size:
            return False
        gaps = self.clutter.gaps(along(corners, self.grid.resolution)) - self.radius
        return not _keeps_off(gaps, TIGHT / 2)

    def ends(self, goal: Point, within: float, usable: NDArray[np.bool_]) -> NDArray[np.intp]:
        """The usable nodes at which a trip to the goal is over."""
        nodes = self.roadmap.near(goal, max(within, _NEAR))
        nodes = nodes[usable[nodes]]
        nodes = nodes[self.grid.lines_within(self.grid.free, goal, self.roadmap.points[nodes])]
        near_enough = nodes[self.roadmap.distances(goal)[nodes] <= within]
        return near_enough if near_enough.size else nodes[:1]

    def lay_by(self, here: Point, person: Point) -> Point | None:
        """A place in a straight line, behind the robot and out of the person's way if it can be."""
        nodes = self.roadmap.near(here, _LAY_BY)
        nodes = nodes[self.survey()[1][self.roadmap.cells][nodes]]
        x, y = np.subtract(here, person) / max(math.dist(here, person), TIGHT)
        back, aside = ((self.roadmap.points[nodes] - here) @ np.array([[x, -y], [y, x]])).T
        merit = np.minimum(np.abs(aside), BERTH) + np.minimum(back, BERTH) / 2
        best = np.argsort(-merit, kind="stable")
        nodes = nodes[best[back[best] > self.radius]]
        ends = self.roadmap.points[nodes]
        nodes = nodes[self.grid.lines_within(self.floor.clearance > self.radius / 2, here, ends)]
        places = (self.roadmap.point(node) for node in nodes[:_LAY_BYS_TRIED])
        return next((place for place in places if self.is_clear(here, place)), None)

    def _less(self, mask: NDArray[np.bool_], points: ArrayLike, radius: float) -> NDArray[np.bool_]:
        reach = radius / self.grid.resolution
        square = np.argwhere(np.ones((2 * int(reach) + 1,) * 2)) - int(reach)
        disc = square[np.hypot(*square.T) <= reach]
        cells = self.grid.locate(points).astype(np.intp)[:, None] + disc
        mask = mask.copy()
        mask.put(np.ravel_multi_index((cells[..., 0], cells[..., 1]), mask.shape, "clip"), False)
        return mask


def along(corners: Sequence[Point], spacing: float) -> list[Point]:
    """The corners, and points between them at most so far apart."""
    points = [corners[0]]
    for start, end in pairwise(corners):
        parts = math.ceil(math.dist(start, end) / spacing)
        points += [between(start, end, (part + 1) / parts) for part in range(parts)]
    return points


def _keeps_off(gaps: NDArray[np.float64], least: float) -> bool:
    return bool(gaps.min() >= min(least, gaps[0] - 0.002))
