"""A real robot as the `Navigator` that errands expect: it undocks, drives, docks and retries."""

import math
from collections.abc import Callable

from assist_nodes.events.base import MINUTE
from assist_nodes.robot.geometry import Point, Pose, direction
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.pilot import Pilot
from assist_nodes.ros.robot.battery import RETRIES, BatteryWatch
from assist_nodes.ros.robot.docks import AT_THE_DOCK, Dock
from assist_nodes.ros.robot.drivers import Driver
from assist_nodes.ros.robot.scripts import Script, advance, guarded, limited, retried
from assist_nodes.ros.robot.senses import Senses

TRIES = 3
_PATIENCE = 30.0  # seconds for the lidar to spin up, or for the way to clear
_GOAL_WITHIN = 10 * MINUTE
_UNDOCKING = 15.0  # seconds, until it can drive
_STAGING = 0.6  # metres from the dock


class RobotNavigator:
    """`tick` is called once each control period. Only a tick sets the wheels going."""

    def __init__(
        self,
        senses: Senses,
        battery: BatteryWatch,
        driver: Driver,
        dock: Dock | None,
        pilot: Pilot,
        *,
        place: Pose,
        staging: Pose,
    ) -> None:
        self.progress = Progress.STOPPED
        self._senses, self._battery, self._driver = senses, battery, driver
        self._dock, self._pilot, self._place, self._staging = dock, pilot, place, staging
        self._script: Script | None = None
        self._undocking: Script | None = None
        self._troubles = {"robot dock": "", "robot drive": ""}

    @property
    def pose(self) -> Pose:
        return self._senses.pose

    @property
    def battery(self) -> float | None:
        return self._battery.charge

    @property
    def docked(self) -> bool:
        """Not while a new seat on the dock might mend the charging."""
        reseat = self._battery.draining and self._battery.reseats < RETRIES
        return self._on_dock() and not reseat and self.progress is not Progress.MOVING

    @property
    def route(self) -> list[Point]:
        return self._driver.route() if self.progress is Progress.MOVING else []

    @property
    def charges(self) -> bool:
        """Whether its dock is a charger that it can use by itself."""
        return self._dock is not None

    def can_reach(self, goal: Point, seconds: float) -> bool:
        self._pilot.pose = self.pose
        delay = _UNDOCKING if self._dock and self._dock.docked else 0.0
        return not self._senses.problem() and self._pilot.can_reach(goal, seconds - delay)

    def go_to(self, goal: Point, *, within: float = 0.0) -> None:
        self._begin(self._trip(lambda: self._driver.approach(goal, within)))

    def dock(self) -> None:
        if not self.docked:
            self._begin(self._homecoming())
        else:
            self.stop()

    def stop(self) -> None:
        for script in filter(None, (self._script, self._undocking)):
            script.close()
        self._script = self._undocking = None
        self.progress = Progress.STOPPED

    def tick(self) -> None:
        self._pilot.pose = self.pose
        self._driver.tick()
        self._battery.review(self._now(), docked=bool(self._dock and self._dock.docked))
        if self._script and (why := advance(self._script)) is not None:
            self.stop()
            self.progress = Progress.FAILED if why else Progress.STOPPED

    def problems(self) -> dict[str, str]:
        if self.docked:
            self._troubles["robot dock"] = ""
        parts = {"robot battery": self._battery.problem(), "robot pose": self._senses.problem()}
        return parts | self._troubles

    def _begin(self, script: Script) -> None:
        """An undocking that is under way goes on, for the new goal."""
        if self._script:
            self._script.close()
        self._script, self.progress = limited(self._now, _GOAL_WITHIN, script), Progress.MOVING

    def _trip(self, drive: Callable[[], Script]) -> Script:
        """A docked TurtleBot 4 has its lidar off, so it undocks before it waits for anything."""
        if why := (yield from self._leave_dock()):
            self._troubles["robot drive"] = f"The robot cannot leave its dock: {why}."
            return why
        why = yield from guarded(self._now, drive, self._obstacle, _PATIENCE)
        fault = why and (self._senses.silent() or self._driver.fault())
        self._troubles["robot drive"] = fault and f"The robot cannot drive: {fault}."
        return why

    def _leave_dock(self) -> Script:
        if self._dock and self._dock.docked and not self._undocking:
            self._undocking = retried(TRIES, self._dock.undock)
        while self._undocking:
            if (why := advance(self._undocking)) is not None:
                self._undocking = None
                return why
            yield
        return ""

    def _homecoming(self) -> Script:
        self._battery.reseats += self._battery.draining
        why = yield from retried(TRIES, self._come_home)
        trouble = f"The robot could not get back to its dock: {why}. Please put it there."
        self._troubles["robot dock"] = trouble if why else ""
        return why

    def _come_home(self) -> Script:
        if not self._dock:
            return (yield from self._trip(self._driver.park))
        if why := (yield from self._trip(lambda: self._driver.arrive(self._staging))):
            return why
        return (yield from guarded(self._now, self._dock.dock, self._crowded, _PATIENCE))

    def _obstacle(self) -> str:
        return self._senses.lacks() or self._driver.obstacle()

    def _crowded(self) -> str:
        """The dock itself may be missing from the map, and is no person."""
        nearest = self._senses.nearest
        apart = nearest is not None and math.dist(nearest, self._place.point) > AT_THE_DOCK
        return "someone is in the way" * (apart and self._senses.person_ahead())

    def _on_dock(self) -> bool:
        if self._dock:
            return self._dock.docked
        return math.dist(self.pose.point, self._place.point) < AT_THE_DOCK

    def _now(self) -> float:
        return self._senses.now


def staging_pose(grid: Grid, dock: Pose, radius: float) -> Pose:
    """Facing the dock from behind its pose or, if that is a wall, from in front."""
    cos, sin = math.cos(dock.heading), math.sin(dock.heading)
    behind, ahead = ((dock.x + way * cos, dock.y + way * sin) for way in (-_STAGING, _STAGING))
    point = behind if grid.fits(behind, radius) and grid.sees(behind, dock.point) else ahead
    return Pose(*point, direction(point, dock.point))
