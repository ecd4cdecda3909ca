"""Says which rooms' motion sensors the robot may be setting off."""

import math

import numpy as np
from numpy.typing import NDArray

from assist_nodes.events.robot import RobotMotion
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.sight import rays

SENSOR_RANGE = 8.0  # metres
_AHEAD = 0.6  # metres that the robot can cover before its next report
_REPEAT_AFTER = 0.9  # seconds


def _circle(count: int) -> NDArray[np.float64]:
    angles = np.arange(count) * math.tau / count
    return np.column_stack((np.cos(angles), np.sin(angles)))


_FAR, _NEXT = SENSOR_RANGE * _circle(72), _AHEAD * _circle(6)


class MotionReporter:
    """A plan does not say where a sensor hangs, so every room with a view of the robot counts."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._last: RobotMotion | None = None

    def report(self, now: float, point: Point, *, moving: bool) -> list[RobotMotion]:
        """Call before the wheels turn, and then every second until they have stopped."""
        rooms, last = self.rooms_in_view(point) if moving else (), self._last
        if last and last.rooms == rooms and not (rooms and now >= last.time + _REPEAT_AFTER):
            return []
        self._last = RobotMotion(now, rooms)
        return [self._last]

    def rooms_in_view(self, point: Point) -> tuple[str, ...]:
        """Of the robot here, or anywhere that it can soon be. All, if it is not on open floor."""
        grid, rooms = self._layout.grid, self._layout.rooms
        if not self._layout.room_at(point):
            return tuple(rooms)
        eyes = [point, *((x, y) for x, y in (point + _NEXT).tolist())]
        labels = set().union(*(self._view(eye) for eye in eyes if grid.sees(point, eye)))
        return tuple(room for label, room in enumerate(rooms) if label in labels)

    def _view(self, eye: Point) -> set[int]:
        cells, seen = rays(self._layout.grid, eye, eye + _FAR)
        return set(np.unique(self._layout.labels[cells][seen]).tolist())
