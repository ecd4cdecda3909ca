"""The simulated robot: errands and the built-in navigator, on wheels and with eyes."""

import math
from collections.abc import Callable

from assist_nodes.careplan.model import Home
from assist_nodes.events.base import Event
from assist_nodes.robot.chassis import TURTLEBOT4
from assist_nodes.robot.errands import Errands
from assist_nodes.robot.follower import CONTROL_PERIOD
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.pilot import Pilot
from assist_nodes.robot.speaking import MaySay, Say
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.wheels import Wheels

SIGHT = 4.0  # metres, in any direction


class SimulatedRobot:
    def __init__(
        self, home: Home, floor: Floor, dock: Pose, person: Callable[[float], Pose | None], say: Say
    ) -> None:
        floor.require_space("the robot's `dock`", dock.point, TURTLEBOT4.radius)
        self._pilot = Pilot(floor.grid, TURTLEBOT4, dock)
        floor.require_ways(self._pilot.planner, dock.point, "the robot from its dock")
        self.wheels = Wheels(floor.grid, TURTLEBOT4, dock)
        self.errands = Errands(self._pilot, home, floor.grid, say)
        self._grid, self._person = floor.grid, person
        self._clock = 0.0

    def drive_until(self, now: float) -> None:
        """Whole control periods only, so that the course does not depend on when this is called."""
        while self._clock + CONTROL_PERIOD <= now and self._pilot.progress is Progress.MOVING:
            command = self._pilot.steer(self._clock, self.wheels.pose, self._sighting(self._clock))
            self.wheels.roll(command, CONTROL_PERIOD)
            self._clock += CONTROL_PERIOD
        self._pilot.pose = self.wheels.pose

    def step(self, now: float, may_say: MaySay) -> list[Event]:
        if self._pilot.progress is not Progress.MOVING:
            self._clock = now
        return self.errands.step(now, self._sighting(now), may_say)

    def _sighting(self, now: float) -> Point | None:
        person, here = self._person(now), self.wheels.pose.point
        if (
            person
            and math.dist(here, person.point) <= SIGHT
            and self._grid.sees(here, person.point)
        ):
            return person.point
        return None
