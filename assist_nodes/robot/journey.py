"""One attempt at one goal: out to the roadmap, along it, and in to the dock."""

from collections import deque
from collections.abc import Iterator

from assist_nodes.robot.chassis import STILL, Chassis, Speeds
from assist_nodes.robot.follower import Follower
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.links import Goal, Links, find_links
from assist_nodes.robot.manoeuvre import manoeuvre
from assist_nodes.robot.methods import Methods
from assist_nodes.robot.roadmap import Trip
from assist_nodes.robot.routing import pull_straight, stretches
from assist_nodes.robot.surroundings import Berth, Surroundings
from assist_nodes.solvers.search.problem import Run


class Journey:
    """Planned for the surroundings as they are at its start. When they change, start another."""

    def __init__(
        self,
        world: Surroundings,
        chassis: Chassis,
        methods: Methods,
        start: Pose,
        goal: Goal,
        berth: Berth | None,
    ) -> None:
        self.berth = berth
        self.has_route = False  # over the roadmap, to its end
        self._world, self._chassis, self._methods = world, chassis, methods
        self.pose, self._goal = start, goal
        self._follower = Follower(chassis, (), None)
        self._ways, self._mask = world.survey(berth)
        self.links = find_links(world, start.point, goal, methods.docking)
        self._commands = self._drive()

    @property
    def route(self) -> list[Point]:
        """What is planned so far, from where the robot is."""
        return [self.pose.point, *self._follower.corners]

    def command(self, pose: Pose) -> Speeds | None:
        """One decision. None at the goal."""
        self.pose = pose
        return next(self._commands, None)

    def _drive(self) -> Iterator[Speeds]:
        if not self._goal.is_met_at(self.pose.point):
            while self.links is None:
                yield STILL
            yield from self._travel(self.links)
        yield from self._follow(Follower(self._chassis, (), self._goal.heading))

    def _travel(self, links: Links) -> Iterator[Speeds]:
        entry, ends, straight_in = links
        roadmap, (goal, within, heading) = self._world.roadmap, self._goal
        if not entry.straight:
            yield from self._manoeuvre(roadmap.point(entry.node))
        trip = Trip(roadmap, self._ways, ends)
        for nodes in stretches(roadmap, trip, entry.node, self._methods):
            points = [roadmap.point(node) for node in nodes]
            self.has_route = bool(nodes) and trip.is_goal(nodes[-1])
            if self.has_route and straight_in and not within:
                points.append(goal)
            if points:
                corners = pull_straight(self._world.grid, self._mask, [*self.route, *points])
                self._follower.corners = deque(corners[1:])
            yield self._follower.command(self.pose) or STILL
        yield from self._follow(self._follower)
        if heading is not None and not straight_in:
            yield from self._manoeuvre(goal)

    def _follow(self, follower: Follower) -> Iterator[Speeds]:
        self._follower = follower
        while (speeds := follower.command(self.pose)) is not None:
            yield speeds

    def _manoeuvre(self, goal: Point) -> Iterator[Speeds]:
        self.has_route = False
        yield STILL
        run = Run(manoeuvre(self._world, self._chassis, self.pose, goal, self._methods.docking))
        while (corners := run.advance(self._methods.attempts)) is None:
            yield STILL
        yield from self._follow(Follower(self._chassis, corners, None))
