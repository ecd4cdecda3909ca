"""The resident's body: it runs a script, walks, stays, and breaks off for other things."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import count, pairwise
from random import Random

from assist_nodes.events.base import NEVER
from assist_nodes.robot.geometry import Point, Pose, between, direction
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.sensors import Sensors

Script = Iterator[float]  # acts, and yields the time at which to go on

BUSY, SEATED, ASLEEP = 25.0, 240.0, 3600.0  # mean seconds between movements that a PIR can see
_STRIDE = 0.25  # metres between looks at which room a walk is in


class Person:
    def __init__(
        self, floor: Floor, sensors: Sensors, rng: Random, *, speed: float, start: float
    ) -> None:
        self.now = self.next_wake = start
        self.activity = ""
        self.indoors = True
        self.seats: dict[Point, str] = {}  # the occupancy sensor at a spot
        self._floor, self._sensors, self._rng, self._speed = floor, sensors, rng, speed
        self._spot = next(iter(floor.places.values()))  # where they stand, or are walking to
        self._walk = [(start, self._spot)] * 2  # the time at each corner
        self._script: Script = iter(())
        self._intentions: list[tuple[float, int, Script]] = []
        self._order = count()
        self._staying = False

    def begin(self, spot: Point, script: Script) -> None:
        self._spot, self._walk, self._script = spot, [(self.now, spot)] * 2, script
        self._press_seat(True)

    def advance(self, now: float) -> None:
        self.now = now
        while self.next_wake <= now:
            self.next_wake = next(self._script, NEVER)

    def pose(self, now: float) -> Pose | None:
        """None while out. `now` is no later than `next_wake`."""
        if not self.indoors:
            return None
        now = max(now, self._walk[0][0])
        for (left, start), (arrives, end) in pairwise(self._walk):
            if now < arrives:
                point = between(start, end, (now - left) / (arrives - left))
                return Pose(*point, direction(start, end))
        return Pose(*end, direction(start, end))

    def intend(self, when: float, script: Script) -> None:
        """Break off for `script` at the first pause from `when` on, and then come back."""
        heapq.heappush(self._intentions, (when, next(self._order), script))
        self.rouse(when)

    def rouse(self, when: float) -> None:
        """Have a stay look again at whether it is over."""
        if self._staying:
            self.next_wake = min(self.next_wake, when)

    def move(self) -> None:
        self._stir(self._floor.room_at(self._spot))

    def walk_to(self, spot: Point) -> Script:
        if spot == self._spot:
            return
        self._press_seat(False)
        corners = self._floor.way(self._spot, spot)
        self._spot, self._walk = spot, [(self.now, corners[0])]
        for start, end in pairwise(corners):
            if start != end:
                self._walk.append((self._walk[-1][0] + math.dist(start, end) / self._speed, end))
        room, moment, arrival = "", self.now, self._walk[-1][0]
        while moment < arrival and (pose := self.pose(moment)):
            if room != (room := self._floor.room_at(pose.point)):
                yield moment
                self._stir(room)
            moment += _STRIDE / self._speed
        yield arrival
        self.move()
        self._press_seat(True)

    def pause(self, least: float, most: float) -> Script:
        """A while that nothing breaks into."""
        yield self.now + self._rng.uniform(least, most)

    def stay(
        self, seconds: float, stirs: float = BUSY, until: Callable[[], bool] = lambda: False
    ) -> Script:
        end = self.now + seconds
        while not until():
            if self._next_intention() <= self.now:
                yield from self._break_off()
            elif self.now >= end:
                return
            else:
                stir = self.now + self._rng.expovariate(1 / stirs)
                self._staying = True
                yield min(end, stir, self._next_intention())
                self._staying = False
                if stir <= self.now:
                    self.move()

    def _stir(self, room: str) -> None:
        if self.indoors:
            self._sensors.movement(room, self.now)

    def _press_seat(self, pressed: bool) -> None:
        self._sensors.contact(self.seats.get(self._spot, ""), self.now, opened=pressed)

    def _next_intention(self) -> float:
        return self._intentions[0][0] if self._intentions else NEVER

    def _break_off(self) -> Script:
        spot, activity = self._spot, self.activity
        yield from heapq.heappop(self._intentions)[-1]
        yield from self.walk_to(spot)
        self.activity = activity
