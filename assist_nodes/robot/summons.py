"""What the person asks of the robot directly: to get out of the way, or to go to a room."""

import math

from assist_nodes.events.base import MINUTE
from assist_nodes.events.talk import Move, MoveRequest
from assist_nodes.robot.driver import Driver
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.navigator import Progress

_STAYS_AWAY = 30.0  # seconds, in which no errand brings it back
_STAYS = 3 * MINUTE
_ASIDE = (1.5, 4.0)  # metres to move, if the way to the dock is shut


class Summons:
    def __init__(self, request: MoveRequest, layout: Layout, driver: Driver) -> None:
        self.away = request.move is Move.AWAY
        self._layout, self._driver = layout, driver
        self._until = request.time + (_STAYS_AWAY if self.away else _STAYS)
        self._goal = None if self.away else _stand_in(request.room, layout)

    def step(self, now: float, *, busy: bool) -> bool:
        """Whether it goes on. Moving away comes before every errand, and a visit after them."""
        driver = self._driver
        if now >= self._until:
            return False
        if not self.away:
            return not busy and bool(self._goal and driver.head_for(self._goal) != Progress.FAILED)
        if self._goal:
            driver.head_for(self._goal)
        elif not driver.home and driver.dock() is Progress.FAILED:
            self._goal = next(iter(self._layout.stands_by(driver.here, *_ASIDE)), None)
        return True


def _stand_in(name: str, layout: Layout) -> Point | None:
    """None if it is not on the map, or the robot must keep out of it."""
    spot = layout.spots.get(name)
    room = name if name in layout.rooms else layout.room_at(spot) if spot else None
    stands = [(x, y) for x, y in layout.stands.tolist() if layout.room_at((x, y)) == room]
    return min(stands, key=lambda at: math.dist(at, spot or stands[len(stands) // 2]), default=None)
