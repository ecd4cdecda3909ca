"""Places on the map, in metres and radians."""

import math
from typing import NamedTuple

Point = tuple[float, float]


class Pose(NamedTuple):
    x: float
    y: float
    heading: float

    @property
    def point(self) -> Point:
        return self.x, self.y

    def turn_to(self, heading: float) -> float:
        """The shortest turn that gives this heading. Left is positive."""
        return math.remainder(heading - self.heading, math.tau)

    def bearing(self, point: Point) -> float:
        """The shortest turn that faces this point."""
        return self.turn_to(direction(self.point, point))


def direction(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    share = min(max(along / (dx * dx + dy * dy), 0.0), 1.0) if dx or dy else 0.0
    return math.dist(point, between(start, end, share))
