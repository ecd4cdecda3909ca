"""Drives a `Pilot` on wheels with inertia, with a lidar, past a person who walks about."""

import math
from dataclasses import dataclass, field
from random import Random
from time import thread_time

import numpy as np

from assist_nodes.robot.chassis import STILL, TURTLEBOT4
from assist_nodes.robot.follower import CONTROL_PERIOD, with_inertia
from assist_nodes.robot.geometry import Point, Pose, between
from assist_nodes.robot.grid import OCCUPIED, Grid
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.pilot import Pilot
from assist_nodes.simulation.lidar import scan
from assist_nodes.simulation.wheels import Wheels

TOUCH = TURTLEBOT4.radius + 0.2  # metres between the centres of the robot and the person
SIGHT, WALKING_SPEED = 4.0, 0.6


class Walker:
    """Walks to and fro with pauses. They make no room, but turn back rather than kick the robot."""

    def __init__(self, way: list[Point], rng: Random) -> None:
        self.point = way[0]
        self._way, self._rng = way, rng
        self._next, self._onward, self._rests_until = 1, 1, rng.uniform(0, 10)

    def step(self, now: float, robot: Point) -> None:
        if now < self._rests_until:
            return
        corner, stride = self._way[self._next], WALKING_SPEED * CONTROL_PERIOD
        left = math.dist(self.point, corner)
        point = corner if left <= stride else between(self.point, corner, stride / left)
        if math.dist(point, robot) < min(TOUCH + 0.1, math.dist(self.point, robot)):
            self._turn_back(now + self._rng.uniform(1, 3))
            return
        self.point = point
        if point == corner and 0 <= self._next + self._onward < len(self._way):
            self._next += self._onward
        elif point == corner:
            self._turn_back(now + self._rng.uniform(2, 12))

    def _turn_back(self, when: float) -> None:
        self._onward *= -1
        self._next += self._onward
        self._rests_until = when


@dataclass
class Drive:
    poses: list[Pose]
    milliseconds: list[float] = field(default_factory=list)  # of the thread's CPU, each decision
    nearest: float = math.inf  # to the person
    bumps: int = 0
    stopped: bool = False

    @property
    def seconds(self) -> float:
        return len(self.milliseconds) * CONTROL_PERIOD

    @property
    def metres(self) -> float:
        return float(np.hypot(*np.diff(np.array(self.poses)[:, :2], axis=0).T).sum())

    @property
    def collided(self) -> bool:
        return self.bumps > 0 or self.nearest < TOUCH

    def ended_at(self, point: Point, within: float) -> bool:
        return self.stopped and math.dist(self.poses[-1].point, point) <= within


def drive(
    pilot: Pilot,
    truth: Grid,
    goal: Point | None,
    *,
    walker: Walker | None = None,
    lidar: bool = False,
    blind: bool = False,
    start: float = 0.0,
) -> Drive:
    """To the goal, or to the dock if there is none. It gives up after five minutes."""
    wheels, speeds, record = Wheels(truth, TURTLEBOT4, pilot.pose), STILL, Drive([pilot.pose])
    for tick in range(3000):
        now, here, seen = start + tick * CONTROL_PERIOD, wheels.pose.point, None
        if walker:
            walker.step(now, here)
            record.nearest = min(record.nearest, apart := math.dist(here, walker.point))
            if not blind and apart <= SIGHT and truth.sees(here, walker.point):
                seen = walker.point
        hits = scan(truth, here) if lidar and tick % 4 == 1 else None
        began = thread_time()
        if not tick:
            pilot.go_to(goal) if goal else pilot.dock()
        if hits is not None:
            pilot.sense(hits, here)
        command = pilot.steer(now, wheels.pose, seen)
        record.milliseconds.append(1000 * (thread_time() - began))
        speeds = with_inertia(speeds, command, CONTROL_PERIOD)
        wheels.roll(speeds, CONTROL_PERIOD)
        record.poses.append(wheels.pose)
        if pilot.progress is not Progress.MOVING and speeds == STILL:
            break
    pilot.pose = wheels.pose
    record.bumps, record.stopped = wheels.bumps, pilot.progress is Progress.STOPPED
    return record


def alcove(kind: str, width: float) -> tuple[Grid, Pose]:
    """A 4 m by 3 m room, and a dock by the wall, down a straight gap, or round a bend in one."""
    cells, gap = np.zeros((80, 80), np.int8), round(width / 0.05)
    cells[:20] = OCCUPIED
    if kind == "open":
        dock = Pose(2.0, 1.0 + width / 2, math.pi / 2)
    else:
        cells[4:20, 40 : 40 + gap] = 0
        dock = Pose(2.0 + width / 2, 0.2 + width / 2, math.pi / 2)
    if kind == "bend":
        cells[4 : 4 + gap, 28:40] = 0
        dock = Pose(1.4 + width / 2, 0.2 + width / 2, 0.0)
    return Grid(cells, 0.05, Pose(0, 0, 0)), dock
