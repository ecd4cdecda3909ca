"""The built-in navigator: plans a path, follows it, and gives way to the person."""

import math
from itertools import pairwise

from assist_nodes.robot.chassis import STILL, Chassis, Speeds
from assist_nodes.robot.follower import Follower
from assist_nodes.robot.geometry import Point, Pose, distance_to_segment
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.planner import Planner

MARGIN = 0.04  # metres beyond the robot's radius, for the follower's error
HALT = 0.5  # the robot never drives towards a person whose centre is nearer, in metres
PATIENCE = 20.0  # seconds without moving before a goal has failed
_NOTICE = 1.5  # metres at which a person on the path is planned round
_REPLAN_EVERY = 2.0  # seconds


class Pilot:
    """A `Navigator` whose `steer` is called once each control period."""

    def __init__(self, grid: Grid, chassis: Chassis, dock: Pose) -> None:
        self.planner = Planner(grid, chassis.radius + MARGIN)
        self.pose = dock
        self.progress = Progress.STOPPED
        self.battery: float | None = None  # whoever reads the battery sets it
        self._chassis = chassis
        self._dock = dock
        self._goal, self._within, self._docking = dock.point, 0.0, True
        self._follower = Follower(chassis, (), None)
        self._planned_at = -math.inf
        self._still_since: float | None = None

    @property
    def docked(self) -> bool:
        at_dock = math.dist(self.pose.point, self._dock.point) < MARGIN
        return at_dock and self.progress is not Progress.MOVING

    def can_reach(self, goal: Point, seconds: float) -> bool:
        path = self.planner.path(self.pose.point, goal)
        metres = sum(math.dist(*leg) for leg in pairwise(path)) if path else math.inf
        return metres <= seconds * self._chassis.limits.forward

    def go_to(self, goal: Point, *, within: float = 0.0) -> None:
        self._set_out(goal, within, docking=False)

    def dock(self) -> None:
        if math.dist(self.pose.point, self._dock.point) < MARGIN:
            self._follower = Follower(self._chassis, (), self._dock.heading)
            self.progress, self._still_since = Progress.MOVING, None
        else:
            self._set_out(self._dock.point, 0.0, docking=True)

    def stop(self) -> None:
        self.progress = Progress.STOPPED

    def steer(self, now: float, pose: Pose, person: Point | None) -> Speeds:
        """The next command, from where the robot is and where it sees the person, if it does."""
        if pose.point != self.pose.point or self._still_since is None:
            self._still_since = now
        self.pose = pose
        if self.progress is Progress.MOVING and now - self._still_since > PATIENCE:
            self.progress = Progress.FAILED
        if self.progress is not Progress.MOVING:
            return STILL
        if person and now >= self._planned_at + _REPLAN_EVERY and self._in_the_way(person):
            self._planned_at = now
            self._plan(avoid=person)
        speeds = self._follower.command(pose)
        if speeds is None:
            self.stop()
            return STILL
        return STILL if speeds.forward and person and self._close_ahead(person) else speeds

    def _set_out(self, goal: Point, within: float, *, docking: bool) -> None:
        self._goal, self._within, self._docking = goal, within, docking
        self._still_since = None
        self._plan(avoid=None)

    def _plan(self, avoid: Point | None) -> None:
        path = self.planner.path(self.pose.point, self._goal, within=self._within, avoid=avoid)
        self.progress = Progress.MOVING if path else Progress.FAILED
        if path and self._docking:
            self._follower = Follower(self._chassis, [*path, self._goal], self._dock.heading)
        elif path:
            self._follower = Follower(self._chassis, path, None)

    def _close_ahead(self, person: Point) -> bool:
        return math.dist(self.pose.point, person) < HALT and math.cos(self.pose.bearing(person)) > 0

    def _in_the_way(self, person: Point) -> bool:
        legs = pairwise([self.pose.point, *self._follower.corners])
        return math.dist(self.pose.point, person) < _NOTICE and any(
            distance_to_segment(person, *leg) < HALT + MARGIN for leg in legs
        )
