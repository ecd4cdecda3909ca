"""Leading the person to a place or a room, at their pace."""

import math

from assist_nodes.events.base import MINUTE
from assist_nodes.events.prompts import Delivery
from assist_nodes.robot.approach import stands_for
from assist_nodes.robot.driver import Driver
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.navigator import Progress

BEHIND, CAUGHT_UP = 2.5, 1.8  # metres at which the robot waits, and goes on
PATIENCE = 45.0  # seconds of one wait
LONGEST = 5 * MINUTE
_LINGER = 15.0  # seconds at the place, with the person there
_ROUND_A_CORNER = 4.0  # seconds for which a follower may be out of sight
_AS_CLOSE = 0.3  # metres
_LONGEST_STEP = 3.0  # a longer gap between steps was spent on another errand


class Lead:
    def __init__(self, layout: Layout, driver: Driver, delivery: Delivery, now: float) -> None:
        self.delivery = delivery
        self.blocked = False
        self._layout, self._driver = layout, driver
        self._spot = layout.spots.get(delivery.lead_to)
        self._goal = self._spot and _beyond(layout, self._spot, driver.here)
        self._last, self._until = now, now + LONGEST
        self._waited = self._lingered = 0.0
        self._seen: tuple[float, Point] | None = None

    def step(self, now: float, person: Point | None) -> bool:
        """False once it is over."""
        passed, self._last = min(now - self._last, _LONGEST_STEP), now
        if self._goal is None:
            self.blocked = True
            return False
        if person:
            self._seen = now, person
        elif self._seen and now < self._seen[0] + _ROUND_A_CORNER:
            person = self._seen[1]
        if self._must_wait(person, self._goal):
            self._driver.halt()
            self._waited += passed
        else:
            self._waited, progress = 0.0, self._driver.head_for(self._goal)
            self._lingered += passed * (progress is Progress.STOPPED)
            self.blocked = progress is Progress.FAILED
        over = self._waited > PATIENCE or self._lingered > _LINGER or now > self._until
        return not (over or self.blocked)

    def _must_wait(self, person: Point | None, goal: Point) -> bool:
        layout, here = self._layout, self._driver.here
        if not layout.may_stop(here):
            return False
        if person is None:
            return True
        ahead = layout.seconds(person, goal) < layout.seconds(here, goal)
        there = self._spot is not None and math.dist(person, self._spot) < CAUGHT_UP
        gap = CAUGHT_UP if self._waited else BEHIND
        return math.dist(here, person) > gap and not (ahead or there)


def _beyond(layout: Layout, spot: Point, here: Point) -> Point | None:
    """A stand close to the spot that leaves the person their way to it."""
    stands = stands_for(layout, spot, here)
    close = [at for at in stands if math.dist(at, spot) <= math.dist(stands[0], spot) + _AS_CLOSE]
    return close[-1] if close else None
