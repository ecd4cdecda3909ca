"""One search for the person: the likely room first, then the nearest that is left."""

import math
from collections.abc import Mapping
from enum import Enum, auto

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.navigator import Navigator, Progress

POLITE_DISTANCE = 1.0  # metres, centre to centre, that an approach aims for
SPEAKING_DISTANCE = 1.5
_MOVED = 0.4  # metres that the person moves before the approach is planned again


class Finding(Enum):
    LOOKING = auto()
    BESIDE = auto()
    NOBODY = auto()
    BLOCKED = auto()  # the person, or a room where they may be, cannot be reached


class Search:
    def __init__(self, navigator: Navigator, rooms: Mapping[str, Point], likely: str) -> None:
        self._navigator = navigator
        self._unsearched = dict(rooms)
        self._likely = likely
        self._goal: str | Point | None = None  # a room, or where the person was last seen
        self._blocked = False

    def step(self, person: Point | None) -> Finding:
        """Carry on, given where the person is seen now, if anywhere."""
        if person is not None:
            return self._approach(person)
        progress = self._navigator.progress
        if self._goal is not None and progress is Progress.MOVING:
            return Finding.LOOKING
        if isinstance(self._goal, str):
            del self._unsearched[self._goal]
            self._blocked |= progress is Progress.FAILED
        if not self._unsearched:
            return Finding.BLOCKED if self._blocked else Finding.NOBODY
        self._goal = min(self._unsearched, key=self._promise)
        self._navigator.go_to(self._unsearched[self._goal])
        return Finding.LOOKING

    def _approach(self, person: Point) -> Finding:
        if math.dist(self._navigator.pose.point, person) <= SPEAKING_DISTANCE:
            self._navigator.stop()
            return Finding.BESIDE
        if not isinstance(self._goal, tuple) or math.dist(self._goal, person) > _MOVED:
            self._goal = person
            self._navigator.go_to(person, within=POLITE_DISTANCE)
        elif self._navigator.progress is not Progress.MOVING:
            return Finding.BLOCKED
        return Finding.LOOKING

    def _promise(self, room: str) -> tuple[bool, float]:
        return room != self._likely, math.dist(self._navigator.pose.point, self._unsearched[room])
