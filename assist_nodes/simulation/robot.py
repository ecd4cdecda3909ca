"""The simulated robot: errands and the built-in navigator, on wheels and with eyes."""

import math
from collections.abc import Callable
from zoneinfo import ZoneInfo

from assist_nodes.careplan.model import Home
from assist_nodes.events.base import NEVER, Event
from assist_nodes.robot.chassis import STILL, TURTLEBOT4
from assist_nodes.robot.errands import SIGHT, Errands
from assist_nodes.robot.follower import CONTROL_PERIOD
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.pilot import MARGIN, Pilot
from assist_nodes.robot.planner import Planner
from assist_nodes.robot.speaking import MaySay, Say
from assist_nodes.simulation.battery import Battery
from assist_nodes.simulation.doors import Doors
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.lidar import scan
from assist_nodes.simulation.wheels import Wheels

_SCAN_EVERY = 0.4  # seconds
_SENSOR_RANGE = 6.0  # metres from a room's `at`, where its motion sensors are taken to be


class SimulatedRobot:
    """`stir` is told each room whose motion sensors see it move."""

    def __init__(
        self,
        home: Home,
        floor: Floor,
        person: Callable[[float], Pose | None],
        say: Say,
        *,
        stir: Callable[[str, float], None] = lambda room, now: None,
        zone: ZoneInfo | None = None,
    ) -> None:
        assert home.robot, "only a home with a robot has one to simulate"
        dock = Pose(*home.robot.dock)
        floor.require_space("the robot's `dock`", dock.point, TURTLEBOT4.radius)
        self.pilot = Pilot(floor.grid, TURTLEBOT4, dock, keep_out=home.keep_out)
        floor.require_ways(
            Planner(floor.grid, TURTLEBOT4.radius + MARGIN), dock.point, "the robot from its dock"
        )
        self.wheels, self.battery = Wheels(floor.grid, TURTLEBOT4, dock), Battery()
        self.errands = Errands(self.pilot, home, floor.grid, say, zone=zone)
        self.doors = Doors(self.errands.layout)
        self._floor, self._person, self._stir = floor, person, stir
        self._clock: float | None = None
        self._last_seen_at = dock
        self._next_scan = NEVER

    def drive_until(self, now: float) -> None:
        """Whole control periods only, so that the course does not depend on when this is called."""
        pilot, wheels = self.pilot, self.wheels
        clock = now if self._clock is None else self._clock
        while clock + CONTROL_PERIOD <= now and pilot.progress is Progress.MOVING:
            if clock >= self._next_scan:
                self._next_scan, here = clock + _SCAN_EVERY, wheels.pose.point
                pilot.sense(scan(self.doors.grid, here), here)
            command = pilot.steer(clock, wheels.pose, self.sighting(clock))
            wheels.roll(command if self.battery.charge else STILL, CONTROL_PERIOD)
            self.battery.drive(CONTROL_PERIOD)
            clock += CONTROL_PERIOD
        pilot.pose = wheels.pose
        if pilot.progress is not Progress.MOVING:
            self.battery.rest(now - clock, docked=pilot.docked)
            clock = now
            if pilot.docked and not self.doors.shut:
                self._next_scan = NEVER  # until a door shuts, the lidar would show only the map
        self._clock, pilot.battery = clock, self.battery.charge

    def step(self, now: float, may_say: MaySay) -> list[Event]:
        self.drive_until(now)
        if (pose := self.wheels.pose) != self._last_seen_at:
            self._last_seen_at, own_room = pose, self._floor.room_at(pose.point)
            for room, sensor in self._floor.places.items():
                if room == own_room or self._in_sight(sensor, _SENSOR_RANGE):
                    self._stir(room, now)
        return self.errands.step(now, self.sighting(now), may_say)

    def sighting(self, now: float) -> Point | None:
        person = self._person(now)
        return person.point if person and self._in_sight(person.point, SIGHT) else None

    def set_door(self, room: str, shut: bool) -> None:
        """Nobody shuts a door on the robot."""
        self.doors.set(room, shut=shut)
        if shut and not self.doors.grid.fits(self.wheels.pose.point, TURTLEBOT4.radius):
            self.doors.set(room, shut=False)
        self.wheels.grid, self._next_scan = self.doors.grid, -NEVER

    def _in_sight(self, point: Point, reach: float) -> bool:
        here = self.wheels.pose.point
        return math.dist(here, point) <= reach and self.doors.grid.sees(here, point)
