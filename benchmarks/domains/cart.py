"""A cart with inertia and no steering function, on a Moving AI grid whose cells are 1 wide."""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from assist_nodes.solvers.search.motion import Place
from benchmarks.domains.rooms import Rooms

_TRIES, _STEPS, _SECONDS = 10, 8, 0.2
_TOP_SPEED, _ARRIVED = 1.0, 0.5


class Motion(NamedTuple):
    x: float
    y: float
    heading: float = 0.0
    speed: float = 0.0


@dataclass(frozen=True)
class Cart:
    rooms: Rooms
    goal: Place

    def is_goal(self, moment: Motion) -> bool:
        return math.dist(moment[:2], self.goal) < _ARRIVED

    def place(self, moment: Motion) -> Place:
        return moment.x, moment.y

    def sample(self, rng: Random) -> Place:
        x, y = rng.choice(self.rooms.cells)
        return x + rng.random(), y + rng.random()

    def is_free(self, start: Place, end: Place) -> bool:
        (x, y), parts = start, int(5 * math.dist(start, end)) + 1
        dx, dy = (end[0] - x) / parts, (end[1] - y) / parts
        return all(((x + n * dx) // 1, (y + n * dy) // 1) in self.rooms.free for n in range(parts))

    def steer(self, moment: Motion, target: Place, rng: Random) -> list[Motion]:
        """Of ten random controls, the one that ends nearest without a crash."""
        ends = [end for _ in range(_TRIES) if (end := self._roll(moment, rng))]
        return [min(ends, key=lambda end: math.dist(end[:2], target))] if ends else []

    def _roll(self, moment: Motion, rng: Random) -> Motion | None:
        x, y, heading, speed = moment
        push, turn = rng.uniform(-1, 1), rng.uniform(-1.5, 1.5)
        for _ in range(rng.randint(2, _STEPS)):
            speed = min(max(speed + push * _SECONDS, 0.0), _TOP_SPEED)
            heading += turn * _SECONDS
            x, y = (
                x + speed * _SECONDS * math.cos(heading),
                y + speed * _SECONDS * math.sin(heading),
            )
            if (x // 1, y // 1) not in self.rooms.free:
                return None
        return Motion(x, y, heading, speed)
