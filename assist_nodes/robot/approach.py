"""Coming within speaking distance, and stopping where the robot is in nobody's way."""

import math

from assist_nodes.robot.driver import Driver
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.navigator import Progress

SPEAKING_DISTANCE = 1.5  # metres, centre to centre
_POLITE = (0.8, 1.3)
_NEAREST, _CALLING_DISTANCE = 0.7, 3.0  # where there is no polite stand
_MOVED = 0.4  # metres that the person moves before the stand is chosen again
_TRIES = 3


def stands_for(layout: Layout, point: Point, here: Point) -> list[Point]:
    """Where to wait on someone, or on something that they must get at, best first."""
    polite = sorted(layout.stands_by(point, *_POLITE), key=lambda at: layout.seconds(at, here))
    return polite or layout.stands_by(point, _NEAREST, _CALLING_DISTANCE)


class Approach:
    def __init__(self, layout: Layout, driver: Driver) -> None:
        self._layout, self._driver = layout, driver
        self._person: Point | None = None
        self._stands: list[Point] = []
        self._failures = 0

    def is_beside(self, person: Point) -> bool:
        here, reach = self._driver.here, SPEAKING_DISTANCE
        if self._stands and not self._driver.moving and math.dist(here, self._stands[0]) < _MOVED:
            reach = _CALLING_DISTANCE + _MOVED
        return math.dist(here, person) <= reach and self._layout.may_stop(here)

    def step(self, person: Point) -> bool:
        """False once they cannot be reached."""
        if self._person is None or math.dist(self._person, person) > _MOVED:
            self._person, self._stands = person, stands_for(self._layout, person, self._driver.here)
        if self._stands and self._driver.head_for(self._stands[0]) is not Progress.MOVING:
            tried = self._stands[0]
            if self._driver.navigator.progress is Progress.FAILED or not self.is_beside(person):
                self._stands = [at for at in self._stands if math.dist(at, tried) > _MOVED]
                self._failures += 1
        return bool(self._stands) and self._failures < _TRIES
