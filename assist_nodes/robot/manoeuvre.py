"""Short drives through places too tight for the roadmap, planned under the robot's dynamics."""

import math
from functools import partial
from random import Random
from typing import NamedTuple

from assist_nodes.robot.chassis import STILL, Chassis, Speeds
from assist_nodes.robot.follower import CONTROL_PERIOD, Follower, with_inertia
from assist_nodes.robot.geometry import Point, Pose, between
from assist_nodes.robot.methods import Docking
from assist_nodes.robot.surroundings import TIGHT, Surroundings
from assist_nodes.solvers.search.beast import beast
from assist_nodes.solvers.search.motion import rrt
from assist_nodes.solvers.search.problem import Run, Search

_AROUND = 0.6  # metres beyond the start and the goal that a manoeuvre may use
_HOP = 0.35  # metres, the longest single motion
_REGIONS = 80
_AFRESH_AFTER = 1000  # steps of work
_DRAWS = 64
_NARROW = 0.08  # metres to spare
_MOST_PERIODS = 150


class Moment(NamedTuple):
    pose: Pose
    speeds: Speeds
    corner: Point  # what the follower was aiming for


def manoeuvre(
    world: Surroundings, chassis: Chassis, start: Pose, goal: Point, method: Docking
) -> Search[list[Point]]:
    """The corners for the follower. It never gives up by itself."""
    robot, first = _Robot(world, chassis, start.point, goal), Moment(start, STILL, start.point)
    rng = Random(f"{start}{goal}")
    moments = None
    while not moments:  # an unlucky draw is cheaper to throw away than to finish
        search = rrt if method is Docking.RRT else partial(beast, regions=_REGIONS)
        run = Run(search(robot, first, rng))
        while run.work < _AFRESH_AFTER and not (moments := run.advance(1)):
            yield
    # Skip each corner that the rest of the drive can do without.
    corners, kept = [moment.corner for moment in moments[1:]], []
    while corners:
        for last in reversed(range(len(corners))):
            yield
            if arrival := robot.drive(first, corners[last]):
                first = arrival
                break
        else:  # from where the shortcuts led, the next corner is not safe
            return [moment.corner for moment in moments[1:]]
        kept.append(corners[last])
        del corners[: last + 1]
    return kept


class _Robot:
    """A `Vehicle` that is steered by the real follower, on wheels with inertia."""

    def __init__(self, world: Surroundings, chassis: Chassis, start: Point, goal: Point) -> None:
        self.goal = goal
        self._world, self._chassis = world, chassis
        self._box = [
            (min(ends) - _AROUND, max(ends) + _AROUND) for ends in zip(start, goal, strict=True)
        ]
        self._least = min(TIGHT, float(world.gaps([start, goal]).min()) - 0.005)

    def is_goal(self, moment: Moment) -> bool:
        return moment.corner == self.goal

    def place(self, moment: Moment) -> Point:
        return moment.pose.point

    def sample(self, rng: Random) -> Point:
        across, up = self._box
        points = [(rng.uniform(*across), rng.uniform(*up)) for _ in range(_DRAWS)]
        gaps = self._world.gaps(points)
        # Narrow places have little area, so half of the draws prefer them.
        narrow = gaps < (_NARROW if rng.random() < 0.5 else math.inf)
        return points[((gaps >= self._least) * (1 + narrow)).argmax()]

    def is_free(self, start: Point, end: Point) -> bool:
        return self._world.is_clear(start, end)

    def steer(self, moment: Moment, target: Point, rng: Random) -> list[Moment]:
        here = moment.pose.point
        if (distance := math.dist(here, target)) > _HOP:
            target = between(here, target, _HOP / distance)
        arrival = self.drive(moment, target)
        return [arrival] if arrival else []

    def drive(self, moment: Moment, corner: Point) -> Moment | None:
        pose, speeds, _ = moment
        follower, trace = Follower(self._chassis, [corner], None), [pose.point]
        while (command := follower.command(pose)) is not None:
            if len(trace) > _MOST_PERIODS:
                return None
            speeds = with_inertia(speeds, command, CONTROL_PERIOD)
            pose = rolled(pose, speeds, CONTROL_PERIOD)
            trace.append(pose.point)
        safe = self._world.gaps(trace).min() >= max(self._least, 0.0)
        return Moment(pose, speeds, corner) if safe else None


def rolled(pose: Pose, speeds: Speeds, seconds: float) -> Pose:
    """One midpoint step of the unicycle model."""
    course, metres = pose.heading + speeds.turn * seconds / 2, speeds.forward * seconds
    heading = math.remainder(pose.heading + speeds.turn * seconds, math.tau)
    return Pose(pose.x + metres * math.cos(course), pose.y + metres * math.sin(course), heading)
