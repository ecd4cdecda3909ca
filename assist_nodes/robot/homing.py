"""Going back to the dock, and waiting out of the way while that is not possible."""

import math
from collections.abc import Callable

from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.robot.driver import Driver
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.navigator import Progress

_FIRST_WAIT, _LONGEST_WAIT = 2 * MINUTE, 30 * MINUTE
_ASIDE = 3.0  # metres within which to find a stand


class Homing:
    """`by_day` gives the first time from a given one at which the robot may set out."""

    def __init__(self, layout: Layout, driver: Driver, by_day: Callable[[float], float]) -> None:
        self.failures = 0
        self.again_at = -NEVER
        self._layout, self._driver, self._by_day = layout, driver, by_day
        self._aside: Point | None = None

    def step(self, now: float) -> None:
        driver = self._driver
        if now >= self.again_at and driver.dock() is Progress.FAILED:
            wait = min(_FIRST_WAIT * 2 ** min(self.failures, 10), _LONGEST_WAIT)
            self.failures, self.again_at = self.failures + 1, self._by_day(now + wait)
            self._aside = self._way_out(driver.here)
            driver.halt()
        if now < self.again_at and self._aside:
            driver.head_for(self._aside)

    def _way_out(self, here: Point) -> Point | None:
        layout = self._layout
        if layout.may_stop(here):
            return None
        room = layout.room_at(here)
        stands = layout.stands_by(here, 0.0, _ASIDE)
        return min(
            stands, key=lambda at: (layout.room_at(at) != room, math.dist(at, here)), default=None
        )
