"""What errands know of the map: its rooms, the ways between them, and where to stand."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt

from assist_nodes.careplan.model import Home
from assist_nodes.robot.chassis import TURTLEBOT4
from assist_nodes.robot.doorways import doorways
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid, Zone
from assist_nodes.robot.ways import Mask, Ways

SPEED = 0.25  # m/s over a whole drive, turns included
_RADIUS = TURTLEBOT4.radius  # the largest of the robots
_ELBOW_ROOM = 0.08  # metres more at a stand, since no drive ends exactly
_OFF_A_DOORWAY = 0.4
_SPACING = 0.25  # metres between stands


class Layout:
    def __init__(self, home: Home, grid: Grid) -> None:
        assert home.robot, "only a home with a robot has errands"
        self.grid = grid
        self.dock: Point = home.robot.dock[:2]
        self.spots = {name: room.at for name, room in home.rooms.items() if room.at}
        self.spots |= {name: place.at for name, place in home.places.items()}
        self.rooms = [name for name, room in home.rooms.items() if room.at or room.area]
        self.labels = self._label_rooms(home)
        banned = _floor_in(grid, *home.keep_out)
        self.private = {room for room in self.rooms if self._mostly(room, banned)}
        to_banned = self._metres_to(banned) - _RADIUS
        spare = np.minimum(to_banned, self._metres_to(doorways(grid)) - _OFF_A_DOORWAY)
        self._may_stop = spare >= 0
        self._ways = Ways(grid, (grid.clearance >= _RADIUS) & (to_banned >= 0))
        roomy = np.minimum(spare, grid.clearance - _RADIUS) >= _ELBOW_ROOM
        self.stands = self.lattice(roomy & self._ways.reached_from(self.dock), _SPACING)

    def room_at(self, point: Point) -> str:
        label = self.labels[self._ways.cell(point)]
        return self.rooms[label] if label >= 0 else ""

    def floor_of(self, room: str) -> Mask:
        return np.asarray(self.labels == self.rooms.index(room))

    def seconds(self, start: Point, end: Point) -> float:
        """A drive's length with every door open. It is infinite if there is no way."""
        return self._ways.metres(start, end) / SPEED

    def may_stop(self, point: Point) -> bool:
        """Whether a robot here is clear of every doorway and keep-out zone."""
        return bool(self._may_stop[self._ways.cell(point)])

    def stands_by(self, point: Point, least: float, most: float) -> list[Point]:
        """The stands in sight of a point and so many metres from it, nearest first."""
        gaps = np.linalg.norm(self.stands - point, axis=1)
        near = [(x, y) for x, y in self.stands[(least <= gaps) & (gaps <= most)].tolist()]
        near.sort(key=lambda stand: math.dist(stand, point))
        return [stand for stand in near if self.grid.sees(stand, point)]

    def lattice(self, mask: Mask, spacing: float) -> NDArray[np.float64]:
        stride = max(round(spacing / self.grid.resolution), 1)
        rows, columns = np.nonzero(mask[::stride, ::stride])
        return self.grid.centres(rows * stride, columns * stride)

    def _mostly(self, room: str, mask: Mask) -> bool:
        floor = self.floor_of(room)
        return bool(2 * mask[floor].sum() > floor.sum())

    def _label_rooms(self, home: Home) -> NDArray[np.intp]:
        """A free cell belongs to the first area that holds it, or else to the nearest on foot."""
        seeds, walks = np.full(self.grid.free.shape, -1), Ways(self.grid, self.grid.free)
        for label, name in reversed(list(enumerate(self.rooms))):
            if area := home.rooms[name].area:
                seeds[_floor_in(self.grid, area)] = label
        for label, name in enumerate(self.rooms):
            if (at := home.rooms[name].at) and self.grid.contains(at):
                seeds[walks.cell(at)] = label
        return walks.spread(seeds)

    def _metres_to(self, mask: Mask) -> NDArray[np.float64]:
        if not mask.any():
            return np.full(mask.shape, math.inf)
        return np.asarray((distance_transform_edt(~mask) - 1) * self.grid.resolution)


def _floor_in(grid: Grid, *zones: Zone) -> Mask:
    return np.asarray(grid.free & ~grid.without(zones).free)
