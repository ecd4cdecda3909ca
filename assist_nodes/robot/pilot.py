"""The built-in navigator: plans a route, follows it, and gives way to whatever is in it."""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from assist_nodes.robot.chassis import STILL, Chassis, Speeds
from assist_nodes.robot.company import HALT, Company
from assist_nodes.robot.follower import Follower
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.grid import Grid, Zone
from assist_nodes.robot.journey import Journey
from assist_nodes.robot.links import Goal, find_links
from assist_nodes.robot.methods import Methods, Reaching
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.planner import Planner
from assist_nodes.robot.roadmap import Trip
from assist_nodes.robot.surroundings import MARGIN, Berth, Surroundings
from assist_nodes.solvers.search.best_first import a_star, xes
from assist_nodes.solvers.search.problem import Run

__all__ = ["HALT", "MARGIN", "PATIENCE", "Pilot"]

PATIENCE = 20.0  # seconds without headway before a goal has failed
MEMORY = 60.0  # seconds after which clutter that is out of sight is forgotten, between goals
_FURTHEST = 1e6  # metres
_STAND_OFF, _ASIDE = 13.0, 10.0  # seconds held up by the person, and then out of their way
_COURTESIES = 3  # times for each goal
_HEADWAY = 0.15  # metres
_RECENT = 5.0  # seconds
_REPLAN_EVERY = 1.0  # seconds
_TURNING = 4.0  # seconds allowed for the turns of a trip
_MANOEUVRING = 10.0  # seconds allowed for getting out of a tight place
_DOOR_MARKS = 8  # when so many are gone, a shorter way may have opened
_REACH_EXPANSIONS = 5000


class Pilot:
    """A `Navigator` whose `steer` is called once each control period."""

    def __init__(
        self,
        grid: Grid,
        chassis: Chassis,
        dock: Pose,
        *,
        keep_out: Iterable[Zone] = (),
        methods: Methods | None = None,
    ) -> None:
        self.pose = dock
        self.progress = Progress.STOPPED
        self.battery: float | None = None  # whoever reads the battery sets it
        self._chassis, self._dock, self._methods = chassis, dock, methods or Methods()
        self._world = Surroundings(grid, chassis.radius, keep_out)
        self._company = Company(grid)
        self._goal = Goal(dock.point)
        self._journey: Journey | None = None
        self._now, self._planned_at = 0.0, -math.inf
        self._headway = self._now, dock.point  # when and where it last made some
        self._surveyed = 0  # the clutter's changes when the journey was planned
        self._marks = 0  # how many it had then
        self._may_look_again = True
        self._aside: Follower | None = None
        self._aside_until, self._courtesies = 0.0, _COURTESIES

    @cached_property
    def planner(self) -> Planner:
        """Shortest paths for this robot on the bare map, to check a home's set-up with."""
        return Planner(self._world.grid, self._chassis.radius + MARGIN)

    @property
    def docked(self) -> bool:
        at_dock = math.dist(self.pose.point, self._dock.point) < MARGIN
        return at_dock and self.progress is not Progress.MOVING

    @property
    def route(self) -> list[Point]:
        """The corners ahead, as far as they are planned."""
        moving = self.progress is Progress.MOVING
        return self._journey.route[1:] if self._journey and moving else []

    def can_reach(self, goal: Point, seconds: float) -> bool:
        """The person is left out, since they move. A search that is cut short means no."""
        links = find_links(self._world, self.pose.point, Goal(goal), self._methods.docking)
        if links is None:
            return False
        roadmap, entry = self._world.roadmap, links.entry
        seconds -= _TURNING + (0.0 if entry.straight else _MANOEUVRING)
        metres = seconds * self._chassis.limits.forward
        metres -= math.dist(self.pose.point, roadmap.point(entry.node))
        search = xes if self._methods.reaching is Reaching.XES else a_star
        trip = Trip(roadmap, self._world.survey()[0], links.ends)
        return Run(search(trip, entry.node, bound=metres)).advance(_REACH_EXPANSIONS) is not None

    def go_to(self, goal: Point, *, within: float = 0.0) -> None:
        self._set_out(Goal(goal, within))

    def dock(self) -> None:
        self._set_out(Goal(self._dock.point, heading=self._dock.heading))

    def stop(self) -> None:
        self.progress = Progress.STOPPED

    def sense(self, points: ArrayLike, origin: Point | None = None) -> None:
        """The hits of one whole turn of the lidar, in the map's frame, as seen from `origin`.

        The origin defaults to `pose`. A bearing with no hit counts as open for 3 m.
        """
        hits = np.asarray(points, float).reshape(-1, 2)
        hits = hits[(np.abs(hits) < _FURTHEST).all(axis=1)]  # which NaN is not
        near = self._chassis.radius + MARGIN
        self._world.clutter.scan(
            self._now, origin or self.pose.point, hits, self._company.person, near
        )

    def steer(self, now: float, pose: Pose, person: Point | None) -> Speeds:
        """The next command, from where the robot is and where it sees the person, if it does."""
        self._now, self.pose = now, pose
        self._company.see(now, pose.point, person)
        if self._journey is None or self.progress is not Progress.MOVING:
            # Never on the way, or two shut doors could send it to and fro for ever.
            self._world.clutter.forget(before=now - MEMORY)
        if self.progress is not Progress.MOVING:
            return STILL
        if self._journey is None or math.dist(pose.point, self._headway[1]) > _HEADWAY:
            self._headway = now, pose.point
        held = now - self._headway[0]
        in_the_way = person if person and math.dist(pose.point, person) < 2 * HALT else None
        if in_the_way and held > _STAND_OFF and self._courtesies:
            # The robot may be what keeps the person there.
            self._courtesies -= 1
            self._headway = now, pose.point
            if place := self._world.lay_by(pose.point, in_the_way):
                self._aside, self._aside_until = (
                    Follower(self._chassis, [place], None),
                    now + _ASIDE,
                )
        elif held > PATIENCE:
            self.progress = Progress.FAILED
            return STILL
        speeds = self._stand_aside() or self._go_on()
        if speeds is None:
            self.stop()
            if self._goal.heading is not None:  # nothing may tell it the time while it is docked
                self._world.clutter.forget(before=math.inf)
            return STILL
        return Speeds(min(speeds.forward, self._company.speed_limit(pose)), speeds.turn)

    def _set_out(self, goal: Goal) -> None:
        self._goal, self._journey, self._may_look_again = goal, None, True
        self._aside, self._courtesies = None, _COURTESIES
        self._company.forget()
        hopeless = not self._world.clutter.marks.size and not (
            goal.is_met_at(self.pose.point)
            or find_links(self._world, self.pose.point, goal, self._methods.docking)
        )
        self.progress = Progress.FAILED if hopeless else Progress.MOVING

    def _stand_aside(self) -> Speeds | None:
        if self._aside is None:
            return None
        if self._now >= self._aside_until:
            self._aside = self._journey = None
            return None
        blocked = self._world.is_cluttered([self.pose.point, *self._aside.corners])
        return STILL if blocked else self._aside.command(self.pose) or STILL

    def _go_on(self) -> Speeds | None:
        journey = self._review()
        return journey.command(self.pose) if journey else STILL

    def _review(self) -> Journey | None:
        """The journey to go on with, planned anew if need be. None while its way is blocked."""
        journey, clutter = self._journey, self._world.clutter
        if journey is None:
            return self._plan(None)
        journey.pose = self.pose
        blocked = self._world.is_cluttered(journey.route)
        if self._now < self._planned_at + _REPLAN_EVERY / (4 if blocked else 1):
            return None if blocked else journey
        if journey.links is None and self._may_look_again:
            # A door that was shut a while ago may be open now, and nothing else is left to try.
            self._may_look_again = False
            clutter.forget(before=self._now - _RECENT)
        berth = self._company.berth(journey.route, journey.berth)
        stuck = not journey.has_route and self._now >= self._planned_at + _RECENT
        opened = clutter.changes != self._surveyed and (journey.links is None or stuck)
        shorter = journey.has_route and clutter.marks.shape[0] < self._marks - _DOOR_MARKS
        if blocked or opened or shorter or (journey.has_route and berth != journey.berth):
            return self._plan(berth)
        return journey

    def _plan(self, berth: Berth | None) -> Journey:
        self._planned_at, self._surveyed = self._now, self._world.clutter.changes
        self._marks = self._world.clutter.marks.shape[0]
        self._journey = Journey(
            self._world, self._chassis, self._methods, self.pose, self._goal, berth
        )
        return self._journey
