"""Turns a path into speed commands: face the next corner, then drive straight at it."""

import math
from collections import deque
from collections.abc import Iterable

from assist_nodes.robot.chassis import Chassis, Speeds
from assist_nodes.robot.geometry import Point, Pose, direction

CONTROL_PERIOD = 0.1  # the most seconds between commands that the gains allow
REACHED = 0.02  # metres
# What the wheels are trusted to gain or lose in a second. The follower brakes half as hard.
ACCELERATION = Speeds(forward=0.9, turn=6.0)
_GAINS = Speeds(forward=4.0, turn=4.0)  # 1/s
_ALIGNED = 0.12  # radians; with a larger error the robot turns on the spot, to cut no corner
_FACING = 0.03  # radians, at the end


def stopping_speed(metres: float) -> float:
    """The speed from which the robot comes gently to rest in so far."""
    return _approach(max(metres, 0.0), _GAINS.forward, ACCELERATION.forward)


def with_inertia(speeds: Speeds, command: Speeds, seconds: float) -> Speeds:
    """What the wheels do when asked to change speed."""
    forward, turn = ACCELERATION.forward * seconds, ACCELERATION.turn * seconds
    return Speeds(
        min(max(command.forward, speeds.forward - forward), speeds.forward + forward),
        min(max(command.turn, speeds.turn - turn), speeds.turn + turn),
    )


class Follower:
    def __init__(self, chassis: Chassis, path: Iterable[Point], heading: float | None) -> None:
        self._chassis = chassis
        self._heading = heading
        self.corners = deque(path)

    def command(self, pose: Pose) -> Speeds | None:
        """The speeds for the next control period, or None at the end of the path."""
        corners, here = self.corners, pose.point
        while corners and (ahead := math.dist(here, corners[0])) < REACHED:
            corners.popleft()
        if corners:
            error = pose.bearing(corners[0])
            if abs(error) > _ALIGNED:
                ahead = 0.0
            elif len(corners) > 1 and self._goes_straight_on(pose):
                ahead += math.dist(corners[0], corners[1])
                if math.dist(here, corners[0]) < 2 * REACHED:
                    corners.popleft()
        else:
            error, ahead = 0.0 if self._heading is None else pose.turn_to(self._heading), 0.0
            if abs(error) < _FACING:
                return None
        most = self._chassis.limits
        turn = min(_approach(abs(error), _GAINS.turn, ACCELERATION.turn), most.turn)
        return Speeds(min(stopping_speed(ahead), most.forward), math.copysign(turn, error))

    def _goes_straight_on(self, pose: Pose) -> bool:
        return abs(pose.turn_to(direction(self.corners[0], self.corners[1]))) < _ALIGNED


def _approach(left: float, gain: float, acceleration: float) -> float:
    return min(gain * left, math.sqrt(acceleration * left))
