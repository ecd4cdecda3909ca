"""Walking behind the robot to a place that it shows."""

import math
from collections.abc import Callable
from itertools import pairwise

from assist_nodes.events.base import MINUTE
from assist_nodes.robot.geometry import Point, between
from assist_nodes.simulation.hands import Hands
from assist_nodes.simulation.person import Script

_GAP = 1.2  # metres left to the robot
_RECOGNISES = 2.5  # metres from the robot to the place, when the person sees what is meant
_GIVES_UP = 3 * MINUTE


def follow(hands: Hands, robot: Callable[[], Point], place: Point) -> Script:
    person, floor, until = hands.person, hands.floor, hands.person.now + _GIVES_UP
    hands.tell("follows the robot")
    while person.now < until and (pose := person.pose(person.now)):
        if math.dist(robot(), place) < _RECOGNISES and floor.grid.sees(robot(), place):
            return
        gap = _GAP if floor.grid.sees(pose.point, robot()) else _GAP / 2
        if spot := _short_of_the_end(floor.way(pose.point, robot()), gap):
            yield from person.walk_to(spot)
        yield from person.pause(2, 4)


def _short_of_the_end(corners: list[Point], gap: float) -> Point | None:
    for end, start in pairwise(reversed(corners)):
        if (length := math.dist(start, end)) > gap:
            return between(end, start, gap / length)
        gap -= length
    return None
