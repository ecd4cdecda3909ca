"""Turns a path into speed commands: face the next corner, then drive straight at it."""

import math
from collections import deque
from collections.abc import Iterable

from assist_nodes.robot.chassis import Chassis, Speeds
from assist_nodes.robot.geometry import Point, Pose

CONTROL_PERIOD = 0.1  # the most seconds between commands that the gains allow
_REACHED = 0.02  # metres
_ALIGNED = 0.12  # radians; with a larger error the robot turns on the spot, to cut no corner
_FACING = 0.03  # radians, at the end
_TURN_GAIN = 6.0  # 1/s
_FORWARD_GAIN = 5.0  # 1/s


class Follower:
    def __init__(self, chassis: Chassis, path: Iterable[Point], heading: float | None) -> None:
        self._chassis = chassis
        self._heading = heading
        self.corners = deque(path)

    def command(self, pose: Pose) -> Speeds | None:
        """The speeds for the next control period, or None at the end of the path."""
        while self.corners and math.dist(pose.point, self.corners[0]) < _REACHED:
            self.corners.popleft()
        if self.corners:
            error = pose.bearing(self.corners[0])
            ahead = math.dist(pose.point, self.corners[0]) if abs(error) < _ALIGNED else 0.0
        else:
            error, ahead = 0.0 if self._heading is None else pose.turn_to(self._heading), 0.0
            if abs(error) < _FACING:
                return None
        return self._chassis.limit(Speeds(_FORWARD_GAIN * ahead, _TURN_GAIN * error))
